"""The chance of winning after each of the fifteen throws.

It sums over the starter, the crib, what the kept hand pegs and gives away, and the opponent's show.
The last three are taken to be independent of each other and of the starter.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from operator import mul
from typing import NamedTuple

from cribpi.player.cribs import MOST, crib_spread, mean_extras, one_more, their_throws
from cribpi.player.endings import after_the_deal
from cribpi.player.position import KEPT, THROWN, Choice, Position, without
from cribpi.player.ranks import RANKS, Ranks, left_in_the_deck, numbered, ranks_of
from cribpi.player.tables import Spread, Tables, spread_of
from cribpi.rules.cards import JACK, SUITS, Cards, card

UNSEEN = 46
MOST_PEGGED = 16  # that the tables tell apart
HEELS = 2


class ThrowParts(NamedTuple):
    """What a throw decides. The chance of winning is worked out from these alone, so any of them can be swapped for another throw's."""

    hand: Cards  # that are kept
    crib: Cards  # that are thrown
    pegs: Spread
    gives: Spread


def own_shows(tables: Tables, position: Position, kept: Cards) -> Iterator[tuple[int, int, float]]:
    """Yields each starter's rank with the points that the hand then has, and how likely that is."""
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


class ThrowValues:
    def __init__(self, tables: Tables, position: Position) -> None:
        self._tables, self._position = tables, position
        self._their_throws = their_throws(tables, position)
        self._left = left_in_the_deck(each.rank for each in position.hand)
        self._rows: dict[int, list[float]] = {}
        self._plain_rows: dict[int, list[float]] = {}
        self._cribs: dict[tuple[Ranks, int], list[float]] = {}

    def choices(self) -> list[Choice]:
        throws = combinations(self._position.hand, THROWN)
        choices = [Choice(thrown, self.chance(self.parts(thrown))) for thrown in throws]
        return sorted(choices, key=lambda choice: -choice.chance)

    def parts(self, thrown: Cards) -> ThrowParts:
        kept = without(self._position.hand, thrown)
        seat, number = self._tables.seat(self._position.dealer), numbered(KEPT)[ranks_of(kept)]
        return ThrowParts(kept, thrown, spread_of(seat.pegs[number]), spread_of(seat.gives[number]))

    def hand_spread(self, kept: Cards) -> Spread:
        spread = [0.0] * MOST
        for _, points, likely in own_shows(self._tables, self._position, kept):
            spread[points] += likely
        return spread

    def crib_spread(self, thrown: Cards) -> Spread:
        ranks = [rank for rank in RANKS if self._left[rank]]
        weights = [self._left[rank] / UNSEEN for rank in ranks]
        cribs = zip(*(self._crib_with(ranks_of(thrown), rank) for rank in ranks), strict=True)
        return one_more(
            [sum(map(mul, weights, parts)) for parts in cribs], mean_extras(self._position, thrown)
        )

    def chance(self, parts: ThrowParts) -> float:
        tables, position = self._tables, self._position
        kept, thrown, pegs, gives = parts
        extras = mean_extras(position, thrown)
        starters: dict[tuple[int, int], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        is_in_the_stinkhole = position.stinkhole and position.needs[not position.dealer] == 1
        for rank, points, likely in own_shows(tables, position, kept):
            starters[points, HEELS * (rank == JACK and not is_in_the_stinkhole)][rank] += likely
        crib_with = partial(self._crib_with, ranks_of(thrown))
        chance = 0.0
        for (points, heels), ranks in starters.items():
            cribs = zip(*map(crib_with, ranks), strict=True)
            crib = one_more([sum(map(mul, ranks.values(), parts)) for parts in cribs], extras)
            chance += self._with_the_starter(points, heels, crib, pegs, gives)
        return chance

    def _crib_with(self, thrown: Ranks, starter: int) -> list[float]:
        if (key := (thrown, starter)) not in self._cribs:
            self._cribs[key] = crib_spread(
                self._tables, self._their_throws, thrown, starter, self._left[starter]
            )
        return self._cribs[key]

    def _row(self, other: int) -> list[float]:
        return self._rows.get(other) or self._rows.setdefault(other, self._chances_by_the_dealers_gain(other))

    def _plain_row(self, other: int) -> list[float]:
        return self._plain_rows.get(other) or self._plain_rows.setdefault(
            other, self._without_the_show(other)
        )

    def _with_the_starter(self, hand: int, heels: int, crib: Spread, pegs: Spread, gives: Spread) -> float:
        """Returns the chance of winning with one kind of starter, weighted as `crib` is."""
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
        """Returns the chance of going out first when both would peg enough. The dealer has the first chance to score."""
        ours, theirs = (we_need, they_need + 1) if self._position.dealer else (we_need + 1, they_need)
        return theirs**2 / (ours**2 + theirs**2)

    def _chances_by_the_dealers_gain(self, other: int) -> list[float]:
        """Returns the chance of winning for each gain of the dealer's, with the other player gaining `other`.

        Neither gain includes the opponent's show, which is averaged here.
        """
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
