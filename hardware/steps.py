"""Draws the build guide's pictures of the steps: python hardware/steps.py"""

from html import escape
from pathlib import Path

from cribpi.config.layouts import load_layout
from cribpi_bridge.settings import StripSettings

POWER, GROUND, DATA, OPTIONAL, FAINT = "#c62828", "#222", "#1b7f3b", "#1f5fbf", "#bbb"
HEADER = {
    2: ("5 V, from the socket", POWER),
    4: ("5 V, to the display", OPTIONAL),
    6: ("Ground, from the socket", GROUND),
    12: ("Display CS", OPTIONAL),
    13: ("Second side’s dial, A", OPTIONAL),
    14: ("Ground for the dials", OPTIONAL),
    15: ("Second side’s dial, B", OPTIONAL),
    16: ("First side’s dial, A", OPTIONAL),
    18: ("First side’s dial, B", OPTIONAL),
    19: ("Strip data", DATA),
    29: ("First side’s button", OPTIONAL),
    31: ("Second side’s button", OPTIONAL),
    32: ("Buzzer", OPTIONAL),
    33: ("Undo button", OPTIONAL),
    34: ("Ground for the buzzer", OPTIONAL),
    38: ("Display DIN", OPTIONAL),
    39: ("Ground for the buttons", OPTIONAL),
    40: ("Display CLK", OPTIONAL),
}
SHIFTER = {
    **dict.fromkeys((1, 4, 7, 10, 13), ("Ground", GROUND)),
    2: ("From Pi pin 19", DATA),
    3: ("330 Ω, then the strip’s DIN", DATA),
    5: ("From Pi pin 38, or ground", OPTIONAL),
    6: ("Display DIN", OPTIONAL),
    8: ("Display CLK", OPTIONAL),
    9: ("From Pi pin 40, or ground", OPTIONAL),
    11: ("Display CS", OPTIONAL),
    12: ("From Pi pin 12, or ground", OPTIONAL),
    14: ("Fused 5 V, and 100 nF to pin 7", POWER),
}


def text(x: float, y: float, words: object, colour: str = GROUND, anchor: str = "middle") -> str:
    return f'<text x="{x:g}" y="{y + 4:g}" fill="{colour}" text-anchor="{anchor}">{escape(str(words))}</text>'


def box(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="2" fill="{fill}" stroke="#888"/>'


def wire(path: str, colour: str) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2.5"/>'


def picture(width: int, height: int, shapes: list[str]) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">'
    )
    return "\n".join([opening, '<rect width="100%" height="100%" fill="#fff"/>', *shapes, "</svg>\n"])


def pin(x: float, y: float, number: int, uses: dict[int, tuple[str, str]], on_left: bool) -> list[str]:
    use, colour = uses.get(number, ("", FAINT))
    circle = f'<circle cx="{x:g}" cy="{y:g}" r="10.5" fill="{colour}"/>'
    name = text(x - 26, y, use, colour, "end") if on_left else text(x + 26, y, use, colour, "start")
    return [circle, text(x, y, number, "#fff"), name]


def header() -> str:
    shapes = [
        box(212, 32, 56, 488, "#f3f3f3"),
        text(240, 16, "Pin 1 is at the SD card’s end. Seen from above"),
    ]
    for number in range(1, 41):
        row, column = divmod(number - 1, 2)
        shapes += pin(227 + 26 * column, 48 + 24 * row, number, HEADER, on_left=not column)
    return picture(480, 550, [*shapes, text(240, 536, "Blue is optional", OPTIONAL)])


def shifter() -> str:
    shapes = [box(240, 34, 80, 204, "#f3f3f3"), wire("M268 34a12 12 0 0 0 24 0", "#888")]
    for row in range(7):
        shapes += pin(236, 52 + 28 * row, row + 1, SHIFTER, on_left=True)
        shapes += pin(324, 52 + 28 * row, 14 - row, SHIFTER, on_left=False)
    heading = text(280, 16, "The 74AHCT125 from above, with its notch at the top")
    return picture(580, 270, [heading, *shapes, text(280, 256, "Blue is for the optional display", OPTIONAL)])


def strip() -> str:
    """A row that is turned round has its 5 V and ground on the other edges, so the wires of a turn nest."""
    holes = sorted(load_layout(StripSettings()).holes)
    rows = [holes[first : first + 30] for first in range(0, len(holes), 30)]
    left, pitch, shapes = 120, 20, []
    right, heights = left + 30 * pitch, [50 + 38 * row[0].y for row in rows]
    for number, (row, y) in enumerate(zip(rows, heights, strict=True)):
        outward = 1 if row[0].x < row[-1].x else -1
        shapes.append(box(left, y - 13, 30 * pitch, 26, "#f3f3f3"))
        shapes += [box(left + hole.x * pitch + 4, y - 6, 12, 12, "#ffe9a8") for hole in row]
        words = f"LEDs {row[0].led} to {row[-1].led}"
        shapes.append(text((left + right) / 2, y - 23, f"{words}  →" if outward > 0 else f"←  {words}"))
        if number + 1 < len(rows):
            end = right if outward > 0 else left
            for colour, edge in ((POWER, -9), (DATA, 0), (GROUND, 9)):
                shift = edge * outward
                turn = f"h{outward * (22 - shift)}V{heights[number + 1] - shift:g}H{end}"
                shapes.append(wire(f"M{end} {y + shift:g}{turn}", colour))
    for name, colour, edge in (("Fused 5 V", POWER, -9), ("DIN", DATA, 0), ("Ground", GROUND, 9)):
        shapes.append(wire(f"M{left} {heights[0] + edge:g}h-20l-14 {edge}", colour))
        shapes.append(text(left - 40, heights[0] + 2 * edge, name, colour, "end"))
    note = text(390, 300, "Go by the names on your strip’s pads: their order varies")
    return picture(780, 320, [*shapes, note])


if __name__ == "__main__":
    folder = Path(__file__).with_name("images")
    folder.mkdir(exist_ok=True)
    for draw in (strip, shifter, header):
        (folder / f"step-{draw.__name__}.svg").write_text(draw(), encoding="utf-8")
