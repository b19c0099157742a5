"""Peg colours, as the LEDs are told them. The first three stay apart for colour-blind players."""

from typing import Annotated, Literal

from msgspec import Meta

Colour = Literal["amber", "blue", "white", "green", "red", "violet"]
Brightness = Annotated[
    int, Meta(ge=10, le=100)
]  # per cent; below 10 the fainter lights would round to nothing

USUAL: tuple[Colour, Colour, Colour] = ("amber", "blue", "white")
RGB: dict[Colour, tuple[int, int, int]] = {
    "amber": (255, 130, 0),
    "blue": (0, 100, 255),
    "white": (255, 255, 255),
    "green": (0, 255, 50),
    "red": (255, 0, 0),
    "violet": (170, 0, 255),
}
