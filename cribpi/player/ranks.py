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
LONGEST_RUN = 7  # in the play: an eighth card would pass 31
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
        after = self[rank] = _step(self.points_for(rank), _pile(self.count + VALUES[rank], (*self.top, rank)))
        return after

    def points_for(self, rank: int) -> int:
        """Without making the pile that follows, which would be kept for good."""
        scores = score_pile(tuple(map(card, (*self.top, rank))))
        in_a_row = sum(score.points for score in scores if score.kind in ("pair", "run"))
        return in_a_row + 2 * (self.count + VALUES[rank] in (15, LIMIT))


EMPTY = Pile(0, ())
_piles: dict[bytes, Pile] = {}


@cache
def _step(points: int, pile: Pile) -> tuple[int, Pile]:
    """Many piles lead to the same one, and so share this tuple."""
    return points, pile


def _pile(count: int, top: tuple[int, ...]) -> Pile:
    """Piles that would score alike from here on are one, which keeps the engine small enough for a Pi."""
    if count == LIMIT:
        return EMPTY
    live = [top[start:] for start in range(len(top) - 1) if _may_score(top[start:], LIMIT - count)]
    live.append(top[-1:])
    key = bytes([count, *(rank for part in live for rank in (0, *sorted(part)))])
    return _piles.setdefault(key, Pile(count, live[0]))


def _may_score(part: tuple[int, ...], room: int) -> bool:
    """Whether all of these could be in one pair or run, with cards still to come."""
    if len(set(part)) < len(part):
        return len(set(part)) == 1
    low, high = min(part), max(part)
    needed = [rank for rank in range(low, high) if rank not in part] or [low - 1 if low > ACE else high + 1]
    return sum(VALUES[rank] for rank in needed) <= room and len(part) + len(needed) <= LONGEST_RUN
