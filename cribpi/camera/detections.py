"""What the camera reports: detections at places, with the evidence for what each one is."""

from math import dist
from typing import Literal

from msgspec import Struct

from cribpi.rules.cards import Card

Complaint = Literal["dark", "small", "blurred", "coarse"]  # about the picture
Point = tuple[float, float]  # from 0 to 1 across the picture, and down it

SURE = 5.5  # the least cost of every other candidate, and of being no card
SHAPE = 9 / 16  # of the usual picture, for comparing distances across it and down it


class Candidate(Struct, frozen=True, array_like=True):
    card: Card
    cost: float  # log odds against it, beside the likeliest


class Detection(Struct, frozen=True):
    """Something that came to rest on the table. With no candidates, it was the size of a card and could not be read."""

    id: int
    place: Point
    arrived: float
    candidates: tuple[Candidate, ...] = ()  # the likeliest first
    card_log_odds: float = 0  # log odds that it is a card at all
    left: float | None = None
    taken: bool = False  # the table is as it was before, so it is not merely covered
    found: bool = False  # it was already there when the camera started

    @property
    def card(self) -> Card | None:
        return self.candidates[0].card if self.candidates else None

    @property
    def is_a_card(self) -> bool:
        """Returns whether it is surely a card, and not a pattern in the table."""
        return self.card_log_odds >= SURE

    @property
    def sure(self) -> bool:
        return self.is_a_card and all(name.cost >= SURE for name in self.candidates[1:])


class Sighting(Struct, frozen=True):
    """A card in a photo."""

    card: Card
    sure: bool
    x: float
    y: float


def distance(one: Point, other: Point) -> float:
    """Returns the distance between two places, in widths of the picture."""
    return dist((one[0], one[1] * SHAPE), (other[0], other[1] * SHAPE))


def could_be(seen: Card, entry: Card) -> bool:
    """Returns whether a card that was seen could be this entry, which may have no suit."""
    return seen.rank == entry.rank and entry.suit in ("", seen.suit)
