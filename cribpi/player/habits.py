"""How an opponent is expected to choose a card: a softmax over the ranks that fit."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import exp

from cribpi.player.ranks import EMPTY, RANKS, VALUES, Pile, Ranks, choices_in

# Where each kind of weight starts. A pair of ranks takes 14 x 14.
_POINTS, _REPLY, _COUNT = 0, 1, 2
_LAST = _COUNT + 31 * 14
_LEADING = _LAST + 14 * 14
_FOLLOWING = _LEADING + 14 * 14
WEIGHTS = _FOLLOWING + 14 * 14

Features = Iterator[tuple[int, float]]  # which weight, and how much of it


def on_the_pile(pile: Pile, rank: int) -> Features:
    points, after = pile[rank]
    yield _POINTS, min(points, 6)
    yield _REPLY, 4 * _mean_reply(after)
    yield _COUNT + 14 * pile.count + rank, 1
    if pile.top:
        yield _LAST + 14 * pile.top[-1] + rank, 1


@cache
def _mean_reply(pile: Pile) -> float:
    """What a card of any rank would score on it."""
    return sum(pile.points_for(rank) for rank in RANKS if VALUES[rank] <= pile.room) / len(RANKS)


def in_the_hand(is_a_lead: bool, rank: int, rest: Ranks) -> Features:
    return (((_LEADING if is_a_lead else _FOLLOWING) + 14 * rank + other, 1) for other in rest)


class Habits:
    def __init__(self, weights: Sequence[float]) -> None:
        self._weights = weights
        self._piles: dict[Pile, list[float]] = {}
        self._hands: tuple[dict[Ranks, list[tuple[int, int, Ranks, float]]], ...] = ({}, {})

    def likings(self, pile: Pile) -> list[float]:
        """By rank, and 0 for one that does not fit."""
        if not (found := self._piles.get(pile)):
            fitting = (
                self._odds(on_the_pile(pile, rank)) if VALUES[rank] <= pile.room else 0 for rank in RANKS
            )
            found = self._piles[pile] = [0, *fitting]
        return found

    def options(self, is_a_lead: bool, hand: Ranks) -> list[tuple[int, int, Ranks, float]]:
        """As `choices_in`, each with a factor for its liking."""
        if (found := self._hands[is_a_lead].get(hand)) is None:
            found = self._hands[is_a_lead][hand] = [
                (rank, value, rest, self._odds(in_the_hand(is_a_lead, rank, rest)))
                for rank, value, rest in choices_in(hand)
            ]
        return found

    def odds(self, pile: Pile, hand: Ranks) -> dict[int, float]:
        """By rank, of those that fit."""
        likings = self.likings(pile)
        return {
            rank: likings[rank] * factor
            for rank, _, _, factor in self.options(pile is EMPTY, hand)
            if likings[rank]
        }

    def _odds(self, features: Features) -> float:
        return exp(sum(self._weights[number] * amount for number, amount in features))
