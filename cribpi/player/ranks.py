"""Hands and piles as bare ranks, which is all that the play depends on. Each exists once, so a search can be quick."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from cribpi.rules.cards import ACE, KING, Card, card
from cribpi.rules.pile import LIMIT, score_pile

Ranks = tuple[int, ...]  # of a hand, in rising order

RANKS = range(ACE, KING + 1)
VALUES = [0, *(card(rank).value for rank in RANKS)]


@cache
def hands_of(size: int) -> list[Ranks]:
    return list(combinations_with_replacement(RANKS, size))


@cache
def numbered(size: int) -> dict[Ranks, int]:
    """Where each hand is in the tables."""
    return {hand: number for number, hand in enumerate(hands_of(size))}


def ranks_of(cards: Iterable[Card]) -> Ranks:
    return tuple(sorted(each.rank for each in cards))


def joined(hand: Sequence[int], more: Sequence[int]) -> Ranks:
    return tuple(sorted((*hand, *more)))


@cache
def choices_in(hand: Ranks) -> list[tuple[int, int, Ranks]]:
    """Each rank once, with its value and the rest of the hand."""
    return [
        (rank, VALUES[rank], hand[: (at := hand.index(rank))] + hand[at + 1 :])
        for rank in dict.fromkeys(hand)
    ]


def left_in_the_deck(seen: Iterable[int]) -> list[int]:
    """By rank."""
    gone = Counter(seen)
    return [0, *(4 - gone[rank] for rank in RANKS)]


def ways(hand: Ranks, left: Sequence[int]) -> int:
    return prod([comb(left[rank], hand.count(rank)) for rank, _, _ in choices_in(hand)])


class Pile(dict[int, tuple[int, "Pile"]]):
    """The count, and those cards on top that could still be part of a pair or a run.

    `pile[rank]` gives what that card scores, and the pile that it makes.
    """

    __slots__ = ("count", "room", "top")
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __init__(self, count: int, top: tuple[int, ...]) -> None:
        self.count, self.room, self.top = count, LIMIT - count, top

    def __missing__(self, rank: int) -> tuple[int, "Pile"]:
        count, top = self.count + VALUES[rank], (*self.top, rank)
        scores = score_pile(tuple(map(card, top)))
        points = sum(score.points for score in scores if score.kind in ("pair", "run")) + 2 * (
            count in (15, LIMIT)
        )
        after = self[rank] = points, EMPTY if count == LIMIT else _pile(count, _live_part(top, LIMIT - count))
        return after


_pile = cache(Pile)
EMPTY = _pile(0, ())


def _live_part(top: tuple[int, ...], room: int) -> tuple[int, ...]:
    for start in range(len(top) - 1):
        part = top[start:]
        gaps = [VALUES[rank] for rank in range(min(part), max(part)) if rank not in part]
        could_run = len(set(part)) == len(part) and sum(gaps) <= room and len(part) + len(gaps) <= 7
        if could_run or len(set(part)) == 1:
            return part
    return top[-1:]


def mean_reply(pile: Pile, left: Sequence[int]) -> float:
    """What one card from the rest of the deck would score on it."""
    return sum(left[rank] * pile[rank][0] for rank in RANKS if VALUES[rank] <= pile.room) / sum(left)
