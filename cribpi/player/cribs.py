"""What a crib may be worth, given the two cards that one player put in it."""

from collections.abc import Sequence
from functools import cache

from cribpi.player.position import KEPT, THROWN, Position
from cribpi.player.ranks import Ranks, hands_of, joined, left_in_the_deck, numbered, ways
from cribpi.player.tables import Spread, Tables
from cribpi.rules.cards import JACK, Card

MOST = 30  # one more than any hand is worth
_THEIR_NOBS = 0.03  # about how often the other two cards hold it


def their_throws(tables: Tables, position: Position) -> list[float]:
    """Returns how likely each of their throws is, before the starter is known."""
    left = left_in_the_deck(each.rank for each in position.hand)
    liked = tables.seat(not position.dealer).throws
    return [often * ways(throw, left) for throw, often in zip(hands_of(THROWN), liked, strict=True)]


def crib_spread(tables: Tables, theirs: Sequence[float], ours: Ranks, starter: int, left: int) -> list[float]:
    """Fifteens, pairs and runs. `left` is how many of the starter's rank were unseen before it was cut."""
    weights = list(theirs)
    for number, copies in _throws_with(starter):
        weights[number] *= max(left - copies, 0) / left
    spread, points = [0.0] * MOST, tables.points
    for weight, crib in zip(weights, _cribs_with(ours), strict=True):
        spread[points[crib][starter]] += weight
    whole = sum(weights)
    return [part / whole for part in spread]


def crib_in_the_play(tables: Tables, position: Position, starter: Card) -> Spread:
    theirs = their_throws(tables, position)
    left = 4 - sum(each.rank == starter.rank for each in position.hand)
    if thrown := position.thrown:
        nobs = any(each.rank == JACK and each.suit == starter.suit != "" for each in thrown)
        spread = crib_spread(tables, theirs, joined((), [each.rank for each in thrown]), starter.rank, left)
        return one_more(spread, position.nobs * (1 if nobs else _THEIR_NOBS))
    often = tables.seat(position.dealer).throws
    usual = sorted(zip(often, hands_of(THROWN), strict=True), reverse=True)[:20]
    spreads = [crib_spread(tables, theirs, throw, starter.rank, left) for _, throw in usual]
    return [sum(parts) / len(parts) for parts in zip(*spreads, strict=True)]


def mean_extras(position: Position, thrown: Sequence[Card]) -> float:
    """Returns what nobs and a flush add to a crib before the cut, on average."""
    nobs = _THEIR_NOBS + sum(each.rank == JACK for each in thrown) / 4
    flush = 0.05 * (thrown[0].suit == thrown[1].suit != "")
    return position.nobs * nobs + position.flush * flush


def one_more(spread: Spread, chance: float) -> list[float]:
    return [(1 - chance) * same + chance * below for same, below in zip(spread, [0, *spread], strict=False)]


@cache
def _cribs_with(ours: Ranks) -> list[int]:
    return [numbered(KEPT)[joined(ours, theirs)] for theirs in hands_of(THROWN)]


@cache
def _throws_with(rank: int) -> list[tuple[int, int]]:
    return [(number, throw.count(rank)) for number, throw in enumerate(hands_of(THROWN)) if rank in throw]
