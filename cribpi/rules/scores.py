"""Itemised points."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from cribpi.rules.cards import Cards

Kind = Literal[
    "fifteen", "pair", "run", "flush", "nobs",
    "heels", "thirty_one", "go", "last_card",
    "number", "claim", "muggins", "penalty",
]  # fmt: skip


class Score(Struct, frozen=True):
    kind: Kind
    points: int
    cards: Cards = ()


class Move(Struct, frozen=True):
    """One move of a peg, and what it was for."""

    seat: int
    scores: tuple[Score, ...]

    @property
    def points(self) -> int:
        return total(self.scores)


def total(scores: Iterable[Score]) -> int:
    return sum(score.points for score in scores)


def of_a_kind(cards: Cards) -> Score:
    """Scores two points for each pair among the cards: 2, 6 or 12."""
    return Score("pair", len(cards) * (len(cards) - 1), cards)
