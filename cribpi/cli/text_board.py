"""The simulated board in a terminal, for the self-test."""

import click

from cribpi.board.layout import Layout

DARK = "·"
KEY = f"R, G, B and W are red, green, blue and white; a small letter is dimmer; {DARK} is dark."
WIDEST = 78  # characters
# The bit that lights each place in a digit, row by row.
_SEGMENTS = ((None, 6, None, None), (1, 0, 5, None), (2, 3, 4, 7))
_STROKES = "|_|."


def lights_as_text(layout: Layout, pixels: bytes) -> list[str]:
    """A line for each row of holes. The letters tell the colours where the terminal has none."""
    holes = list(layout.holes)
    column_of = {x: column for column, x in enumerate(sorted({hole.x for hole in holes}))}
    rows = {y: [" "] * len(column_of) for y in sorted({hole.y for hole in holes})}
    brightest = max(pixels)
    for hole in holes:
        rows[hole.y][column_of[hole.x]] = _light(pixels[3 * hole.led : 3 * hole.led + 3], brightest)
    gap = " " if 2 * len(column_of) <= WIDEST else ""
    return [gap.join(row) for row in rows.values()]


def digits_as_text(segments: bytes) -> list[str]:
    return [
        "".join(
            stroke if bit is not None and digit >> bit & 1 else " "
            for digit in segments
            for bit, stroke in zip(row, _STROKES, strict=True)
        )
        for row in _SEGMENTS
    ]


def _light(pixel: bytes, brightest: int) -> str:
    if not any(pixel):
        return DARK
    if all(pixel):
        letter, colour = "W", None
    else:
        letter, colour = (("R", "red"), ("G", "green"), ("B", "blue"))[pixel.index(max(pixel))]
    return click.style(letter if max(pixel) == brightest else letter.lower(), fg=colour, bold=True)
