"""The chance of winning after each of the fifteen throws.

It sums over the starter, the crib, what the kept hand pegs and gives away, and the opponent's show.
The last three are taken to be independent of each other and of the starter.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from operator import mul

from cribpi.player.cribs import MOST, crib_spread, mean_extras, one_more, their_throws
from cribpi.player.endings import after_the_deal
from cribpi.player.position import KEPT, THROWN, Choice, Position, without
from cribpi.player.ranks import RANKS, left_in_the_deck, numbered, ranks_of
from cribpi.player.tables import Spread, Tables, spread_of
from cribpi.rules.cards import JACK, SUITS, Cards, card

UNSEEN = 46
MOST_PEGGED = 16  # that the tables tell apart
HEELS = 2


def value_throws(tables: Tables, position: Position) -> list[Choice]:
    deal = _Deal(tables, position)
    choices = [Choice(thrown, deal.chance(thrown)) for thrown in combinations(position.hand, THROWN)]
    return sorted(choices, key=lambda choice: -choice.chance)


def own_shows(tables: Tables, position: Position, kept: Cards) -> Iterator[tuple[int, int, float]]:
    """Each starter's rank with the points that the hand then has, and how likely that is."""
    left, points = (
        left_in_the_deck(each.rank for each in position.hand),
        tables.points[numbered(KEPT)[ranks_of(kept)]],
    )
    is_a_flush = position.flush and len({each.suit for each in kept}) == 1 and bool(kept[0].suit)
    jacks = [each.suit for each in kept if each.rank == JACK and position.nobs]
    for rank in filter(left.__getitem__, RANKS):
        suits = [suit for suit in SUITS if card(rank, suit) not in position.hand]
        for place, suit in enumerate(suits):
            nobs = rank != JACK and (suit in jacks or place < jacks.count(""))
            flush = is_a_flush * (4 + (suit == kept[0].suit))
            yield rank, points[rank] + flush + nobs, left[rank] / len(suits) / UNSEEN


class _Deal:
    def __init__(self, tables: Tables, position: Position) -> None:
        self._tables, self._position = tables, position
        self._their_throws = their_throws(tables, position)
        self._left = left_in_the_deck(each.rank for each in position.hand)
        self._row, self._plain_row = cache(self._chances_by_the_dealers_gain), cache(self._without_the_show)

    def chance(self, thrown: Cards) -> float:
        tables, position = self._tables, self._position
        kept, extras = without(position.hand, thrown), mean_extras(position, thrown)
        seat, number = tables.seat(position.dealer), numbered(KEPT)[ranks_of(kept)]
        pegs, gives = spread_of(seat.pegs[number]), spread_of(seat.gives[number])
        starters: dict[tuple[int, int], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for rank, points, likely in own_shows(tables, position, kept):
            starters[points, HEELS * (rank == JACK)][rank] += likely
        crib_with = cache(
            lambda rank: crib_spread(tables, self._their_throws, ranks_of(thrown), rank, self._left[rank])
        )
        chance = 0.0
        for (points, heels), ranks in starters.items():
            cribs = zip(*map(crib_with, ranks), strict=True)
            crib = one_more([sum(map(mul, ranks.values(), parts)) for parts in cribs], extras)
            chance += self._with_the_starter(points, heels, crib, pegs, gives)
        return chance

    def _with_the_starter(self, hand: int, heels: int, crib: Spread, pegs: Spread, gives: Spread) -> float:
        """Weighted as `crib` is."""
        position, weight = self._position, sum(crib)
        we_need, they_need = position.needs
        we_need, they_need = (we_need - heels, they_need) if position.dealer else (we_need, they_need - heels)
        if min(we_need, they_need) <= 0:
            return weight * position.dealer
        we_peg_out, they_peg_out = sum(pegs[we_need:]), sum(gives[they_need:])
        chance = weight * we_peg_out * (1 - they_peg_out * (1 - self._first_out(we_need, they_need)))
        pegs, gives = pegs[:we_need], gives[:they_need]
        dealers, others = (pegs, gives) if position.dealer else (gives, pegs)
        gains = _convolved(crib, dealers)
        start, base = (heels + hand, 0) if position.dealer else (heels, hand)
        for pegged, likely in enumerate(others):
            if likely:
                chance += likely * sum(map(mul, gains, self._row(base + pegged)[start:]))
        return chance

    def _first_out(self, we_need: int, they_need: int) -> float:
        """When both would peg enough. The dealer has the first chance to score."""
        ours, theirs = (we_need, they_need + 1) if self._position.dealer else (we_need + 1, they_need)
        return theirs**2 / (ours**2 + theirs**2)

    def _chances_by_the_dealers_gain(self, other: int) -> list[float]:
        """With the other player gaining `other`. Neither gain includes the opponent's show, which is averaged here."""
        shows = self._tables.seat(not self._position.dealer).shows
        if self._position.dealer:
            columns = zip(*map(self._plain_row, range(other, other + len(shows))), strict=True)
            return [sum(map(mul, shows, column)) for column in columns]
        row = self._plain_row(other)
        return [sum(map(mul, shows, row[gain : gain + len(shows)])) for gain in range(len(row) - len(shows))]

    def _without_the_show(self, other: int) -> list[float]:
        tables, position = self._tables, self._position
        gains = (
            (gain, other) if position.dealer else (other, gain)
            for gain in range(HEELS + 2 * MOST + MOST_PEGGED)
        )
        return [after_the_deal(tables, position, *each) for each in gains]


def _convolved(one: Spread, other: Spread) -> list[float]:
    padded, backwards = [*[0.0] * (len(other) - 1), *one], other[::-1]
    return [sum(map(mul, backwards, padded[at : at + len(other)])) for at in range(len(padded))]
