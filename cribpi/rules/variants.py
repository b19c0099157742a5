"""How one form of the game differs from another. The rules ask these values, and never a variant's name."""

from typing import Literal

from msgspec import Struct

VariantName = Literal["six-card", "five-card"]


class Variant(Struct, frozen=True):
    hand_size: int
    usual_target: int
    most_seats: int
    hand_totals: frozenset[int]  # that a hand can make with the starter
    # Points for each seat. About one play in ten makes more than the first, and hardly a whole deal less.
    usual_play: int
    large_play: int  # about one play in a hundred makes more than this
    one_count: bool = False  # the play ends with its first count, and the cards left over go to the show
    opening_points: int = 0  # pegged at the start by the player who does not deal


CRIB_TOTALS = frozenset(range(30)) - {19, 25, 26, 27}

VARIANTS: dict[VariantName, Variant] = {
    "six-card": Variant(
        hand_size=4, usual_target=121, most_seats=4, hand_totals=CRIB_TOTALS, usual_play=5, large_play=9
    ),
    "five-card": Variant(
        hand_size=3,
        usual_target=61,
        most_seats=2,
        hand_totals=frozenset({*range(16), 20}),
        usual_play=2,
        large_play=5,
        one_count=True,
        opening_points=3,
    ),
}
