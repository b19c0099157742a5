"""How an opponent is expected to choose a card: a softmax over the ranks that fit."""

from array import array
from collections.abc import Iterator, Sequence
from math import exp

from cribpi.player.ranks import EMPTY, RANKS, VALUES, Pile, Ranks, choices_in
from cribpi.rules.pile import LIMIT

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


def _mean_reply(pile: Pile) -> float:
    """Returns what a card of any rank would score on it, on average."""
    if pile.mean_reply is None:
        # Only a rank near the last card's can pair or run, and the others can only make 15 or 31.
        last, reach = pile.top[-1] if pile.top else 0, len(pile.top) if len(pile.top) > 1 else 0
        pile.mean_reply = sum(
            [
                pile.points_for(rank)
                for rank in RANKS
                if VALUES[rank] <= pile.room
                and (abs(rank - last) <= reach or pile.count + VALUES[rank] in (15, LIMIT))
            ]
        ) / len(RANKS)
    return pile.mean_reply


def in_the_hand(is_a_lead: bool, rank: int, rest: Ranks) -> Features:
    return (((_LEADING if is_a_lead else _FOLLOWING) + 14 * rank + other, 1) for other in rest)


class Habits:
    def __init__(self, weights: Sequence[float]) -> None:
        self._weights = weights
        self._hands: tuple[dict[Ranks, list[tuple[int, int, Ranks, float]]], ...] = ({}, {})

    def likings(self, pile: Pile) -> Sequence[float]:
        """Returns the odds by rank, with 0 for one that does not fit."""
        if not pile.likings or pile.likings[0] is not self:
            fitting = (
                self._odds(on_the_pile(pile, rank)) if VALUES[rank] <= pile.room else 0 for rank in RANKS
            )
            pile.likings = self, array("d", [0, *fitting])
        return pile.likings[1]

    def options(self, is_a_lead: bool, hand: Ranks) -> list[tuple[int, int, Ranks, float]]:
        """Returns the same as `choices_in`, with a factor for how much each card is liked."""
        if (found := self._hands[is_a_lead].get(hand)) is None:
            found = self._hands[is_a_lead][hand] = [
                (rank, value, rest, self._odds(in_the_hand(is_a_lead, rank, rest)))
                for rank, value, rest in choices_in(hand)
            ]
        return found

    def odds(self, pile: Pile, hand: Ranks) -> dict[int, float]:
        """Returns the odds of playing each rank that fits."""
        likings = self.likings(pile)
        return {
            rank: likings[rank] * factor
            for rank, _, _, factor in self.options(pile is EMPTY, hand)
            if likings[rank]
        }

    def _odds(self, features: Features) -> float:
        weights, total = self._weights, 0.0
        for number, amount in features:
            total += weights[number] * amount
        return exp(total)
