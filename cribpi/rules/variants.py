"""How one form of the game differs from another. The rules ask these values, and never a variant's name."""

from typing import Literal

from msgspec import Struct

VariantName = Literal["six-card", "five-card"]


class Variant(Struct, frozen=True):
    hand_size: int
    usual_target: int
    most_seats: int
    one_count: bool = False  # the play ends with its first count, and the cards left over go to the show
    opening_points: int = 0  # pegged at the start by the player who does not deal


VARIANTS: dict[VariantName, Variant] = {
    "six-card": Variant(hand_size=4, usual_target=121, most_seats=4),
    "five-card": Variant(hand_size=3, usual_target=61, most_seats=2, one_count=True, opening_points=3),
}
