"""What the lights say besides the score. A sign is steady, and the pegs are drawn over it."""

from collections.abc import Sequence
from typing import Literal

from cribpi.board.colours import Colour
from cribpi.board.layout import Hole, Layout

# "confirm" asks whether a game that is under way should really give way to a new one.
Sign = Literal["hotspot", "new_game", "go_back", "confirm", "switch_off"]

_HOLES: dict[Sign, slice] = {
    "hotspot": slice(5),
    "new_game": slice(30),
    "go_back": slice(15),
    "confirm": slice(0, 30, 2),
    "switch_off": slice(None),
}
_SPARE_COLOURS: tuple[Colour, ...] = ("violet", "green", "red", "white")


def sign_holes(layout: Layout, sign: Sign) -> list[Hole]:
    return [hole for lane in layout.lanes for hole in lane[_HOLES[sign]]]


def sign_colour(sides: Sequence[Colour]) -> Colour:
    """Returns a colour that no side has, so that a sign is never taken for a peg."""
    return next(colour for colour in _SPARE_COLOURS if colour not in sides)
