"""What the self-test of the lights shows, and what it concludes from what a person sees."""

from collections.abc import Mapping
from typing import Literal, get_args

from cribpi.board.layout import Layout
from cribpi.board.parts import ColourOrder

LEVEL = 24  # of 255
WHITE = bytes([LEVEL] * 3)
ColourChannel = Literal["R", "G", "B"]
Pattern = Literal[ColourChannel, "both_ends", "start", "other_end", "fives"]


def frame(layout: Layout, lit: Mapping[int, bytes]) -> bytes:
    return b"".join(lit.get(led, bytes(3)) for led in range(layout.leds))


def pattern_frame(layout: Layout, pattern: Pattern) -> bytes:
    """Returns a test pattern's pixels.

    Only the colour patterns use colour, so the others look right whatever the colour order is.
    """
    start = [hole.led for hole in layout.lanes[0][:3]]
    reversed_start = [layout.leds - 1 - led for led in start]
    if pattern in get_args(ColourChannel):
        return frame(
            layout,
            dict.fromkeys(range(5), bytes(LEVEL * (each == pattern) for each in get_args(ColourChannel))),
        )
    leds = {
        "both_ends": [*start, reversed_start[0]],
        "start": start,
        "other_end": reversed_start,
        "fives": [hole.led for lane in layout.lanes for hole in lane[4::5]],
    }[pattern]
    return frame(layout, dict.fromkeys(leds, WHITE))


def wired_order(assumed: str, seen: Mapping[str, str]) -> ColourOrder | None:
    """Returns the strip's real order, from the colour that each channel gave. None if they are not three different ones."""
    real = "".join(seen[channel] for channel in assumed)
    return next((order for order in get_args(ColourOrder) if order == real), None)


def start_corner(layout: Layout) -> tuple[bool, bool]:
    """Returns whether the first lane starts in the top half of the board, and whether in the left half."""
    start, holes = layout.lanes[0][0], list(layout.holes)
    return start.y <= max(hole.y for hole in holes) / 2, start.x <= max(hole.x for hole in holes) / 2
