"""Counts a hand that somebody has typed, outside any game."""

from msgspec import Struct

from cribpi.rules.cards import Card, Cards
from cribpi.rules.counting import count_hand, split_starter
from cribpi.rules.near_misses import NearMiss, in_hand
from cribpi.rules.scores import Score, total
from cribpi.rules.suits import possible_extras


class TypedHand(Struct, frozen=True):
    hand: Cards
    starter: Card
    scores: tuple[Score, ...]
    exact: bool  # no suit that was left out could add a flush or nobs
    misses: tuple[NearMiss, ...]

    @property
    def total(self) -> int:
        return total(self.scores)


def count_typed(cards: Cards, crib: bool) -> TypedHand:
    """Counts a hand whose last card is the starter."""
    hand, starter = split_starter(cards, crib)
    certain, *uncertain = possible_extras(hand, starter, crib)
    scores = count_hand(hand, starter, certain)
    return TypedHand(hand, starter, scores, not uncertain, tuple(in_hand(hand, starter, crib)))
