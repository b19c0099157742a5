"""What the camera reports, and what it may ask the table."""

from typing import Literal

from msgspec import Struct

from cribpi.rules.cards import Card, Cards

Complaint = Literal["dark", "small", "blurred"]  # about the picture


class Sighting(Struct, frozen=True):
    """A face-up card that lies still."""

    card: Card
    sure: bool
    x: float  # from 0 to 1 across the picture
    y: float
    others: Cards = ()  # the next likeliest cards

    def lies_at(self, other: "Sighting") -> bool:
        return abs(self.x - other.x) < 0.01 and abs(self.y - other.y) < 0.018


class Answer(Struct, frozen=True):
    """What a sighting really is. Without a card, it is no card of this deal."""

    about: Card
    card: Card | None = None
    seat: int | None = None
    first: bool = False  # of several that arrived together
    deal: Literal["same", "again", "next"] | None = None  # that it belongs to, after the table was cleared
    instead_of: Card | None = None  # a card that was tapped by mistake for it


class Question(Struct, frozen=True):
    kind: Literal["which_card", "which_first", "whose", "does_not_fit", "tapped_already", "new_deal"]
    about: Sighting
    answers: tuple[Answer, ...]


def could_be(seen: Card, entry: Card) -> bool:
    """An entry that was tapped may have no suit."""
    return seen.rank == entry.rank and entry.suit in ("", seen.suit)
