"""Hands and piles as bare ranks, which is all that the play depends on. Each exists once, so a search can be quick."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from cribpi.rules.cards import ACE, KING, Card, card
from cribpi.rules.pile import LIMIT

Ranks = tuple[int, ...]  # of a hand, in rising order

RANKS = range(ACE, KING + 1)
MOST_PILES = 4000  # that are kept from one decision to the next
LONGEST_RUN = 7  # in the play: an eighth card would pass 31
VALUES = [0, *(card(rank).value for rank in RANKS)]


@cache
def hands_of(size: int) -> list[Ranks]:
    return list(combinations_with_replacement(RANKS, size))


@cache
def numbered(size: int) -> dict[Ranks, int]:
    """Returns where each hand is in the tables."""
    return {hand: number for number, hand in enumerate(hands_of(size))}


def ranks_of(cards: Iterable[Card]) -> Ranks:
    return tuple(sorted(each.rank for each in cards))


def joined(hand: Sequence[int], more: Sequence[int]) -> Ranks:
    return tuple(sorted((*hand, *more)))


@cache
def choices_in(hand: Ranks) -> list[tuple[int, int, Ranks]]:
    """Returns each rank once, with its value and the rest of the hand."""
    return [
        (rank, VALUES[rank], hand[: (at := hand.index(rank))] + hand[at + 1 :])
        for rank in dict.fromkeys(hand)
    ]


def left_in_the_deck(seen: Iterable[int]) -> list[int]:
    """Returns how many cards of each rank are unseen."""
    gone = Counter(seen)
    return [0, *(4 - gone[rank] for rank in RANKS)]


def ways(hand: Ranks, left: Sequence[int]) -> int:
    return prod([comb(left[rank], hand.count(rank)) for rank, _, _ in choices_in(hand)])


class Pile(dict[int, tuple[int, "Pile"]]):
    """The count, and those cards on top that could still be part of a pair or a run.

    `pile[rank]` gives what that card scores, and the pile that it makes.
    """

    __slots__ = ("count", "likings", "mean_reply", "room", "top")
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __init__(self, count: int, top: tuple[int, ...]) -> None:
        self.count, self.room, self.top = count, LIMIT - count, top
        # `Habits` keeps its figures for a pile here, so that they are forgotten with it.
        self.likings: tuple[object, Sequence[float]] | None = None
        self.mean_reply: float | None = None

    def __missing__(self, rank: int) -> tuple[int, "Pile"]:
        after = self[rank] = self.points_for(rank), _pile(self.count + VALUES[rank], (*self.top, rank))
        return after

    def points_for(self, rank: int) -> int:
        """Returns what `rules.pile` would, but quickly, and without making the pile that follows."""
        points, alike, run = 2 * (self.count + VALUES[rank] in (15, LIMIT)), 1, 0
        seen, low, high = {rank}, rank, rank
        for other in reversed(self.top):
            if other == rank and len(seen) == 1:
                alike += 1
            elif other in seen or alike > 1:
                break
            else:
                seen.add(other)
                low, high = min(low, other), max(high, other)
                run = len(seen) if len(seen) == high - low + 1 >= 3 else run
        return points + alike * (alike - 1) + run


EMPTY = Pile(0, ())
_piles: dict[bytes, Pile] = {}


def limit_piles() -> None:
    """Forgets the piles once there are many, so that the engine stays small however long it runs."""
    if len(_piles) > MOST_PILES:
        for pile in (EMPTY, *_piles.values()):
            pile.clear()
        _piles.clear()


def _pile(count: int, top: tuple[int, ...]) -> Pile:
    """Piles that would score alike from here on are one, which keeps the engine small enough for a Pi."""
    if count == LIMIT:
        return EMPTY
    live = [top[start:] for start in range(len(top) - 1) if _may_score(top[start:], LIMIT - count)]
    live.append(top[-1:])
    key = bytes([count, *(rank for part in live for rank in (0, *sorted(part)))])
    if key not in _piles:
        _piles[key] = Pile(count, live[0])
    return _piles[key]


def _may_score(part: tuple[int, ...], room: int) -> bool:
    """Returns whether all of these could be in one pair or run, with cards still to come."""
    if len(set(part)) < len(part):
        return len(set(part)) == 1
    low, high = min(part), max(part)
    needed = [rank for rank in range(low, high) if rank not in part] or [low - 1 if low > ACE else high + 1]
    return sum(VALUES[rank] for rank in needed) <= room and len(part) + len(needed) <= LONGEST_RUN
