"""Peg colours, as the LEDs are told them. The first three stay apart for colour-blind players."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

Colour = Literal["amber", "blue", "white", "green", "red", "violet"]
# Per cent. Below 10 the fainter lights would round to nothing.
Brightness = Annotated[int, Meta(ge=10, le=100)]

USUAL: tuple[Colour, Colour, Colour] = ("amber", "blue", "white")
RGB: dict[Colour, tuple[int, int, int]] = {
    "amber": (255, 130, 0),
    "blue": (0, 100, 255),
    "white": (255, 255, 255),
    "green": (0, 255, 50),
    "red": (255, 0, 0),
    "violet": (170, 0, 255),
}


def are_distinct(colours: Sequence[Colour]) -> bool:
    return len(set(colours)) == len(colours)


def with_colour(colours: Sequence[Colour], side: int, colour: Colour) -> tuple[Colour, ...]:
    """Returns the colours with one side's changed. A side that already has this colour takes the one that is given up."""
    swapped = {colour: colours[side], colours[side]: colour}
    return tuple(swapped.get(each, each) for each in colours)
