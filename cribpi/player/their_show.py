"""What the opponent's hand may score in the show, with the flush and nobs that the suits seen so far allow."""

from functools import lru_cache
from math import prod

from cribpi.player.position import Position
from cribpi.player.ranks import Ranks
from cribpi.rules.cards import JACK, SUITS, Cards, card

FLUSH_LIKING = 8  # about how many times as often the engine keeps four ranks when they are of one suit


class ShowTotals:
    """The chance of each total. Equal shows are one object, so that a search can look one up quickly."""

    __slots__ = ("totals",)

    def __init__(self, totals: tuple[tuple[int, float], ...]) -> None:
        self.totals = totals


class TheirSuits:
    def __init__(self, position: Position, played: Cards, left: list[int]) -> None:
        """Takes in `left` how many cards of each rank are unseen."""
        assert position.starter
        self._position, self._played, self._left, self._starter = position, played, left, position.starter
        self._seen = {*position.hand, position.starter, *played}
        suits = {each.suit for each in played}
        self._flush_suit = next(iter(suits)) if position.flush and len(suits) == 1 else ""

    def show(self, points: int, rest: Ranks) -> tuple[float, ShowTotals]:
        """Returns how much likelier the suits make these unplayed ranks, and their show. `points` are those of the ranks."""
        flush, nobs = self._flush_chance(rest), self._nobs_chance(rest)
        weight = 1 + flush * (FLUSH_LIKING - 1)
        matches_the_starter = self._flush_suit == self._starter.suit
        has_a_jack = JACK in rest or any(each.rank == JACK for each in self._played)
        with_a_flush = 4 + matches_the_starter * (1 + (has_a_jack and self._position.nobs))
        return weight, _show(points, nobs, flush * FLUSH_LIKING / weight, with_a_flush)

    def _flush_chance(self, rest: Ranks) -> float:
        suit = self._flush_suit
        if not suit or len(set(rest)) < len(rest) or any(card(rank, suit) in self._seen for rank in rest):
            return 0
        return prod(1 / self._left[rank] for rank in rest)

    def _nobs_chance(self, rest: Ranks) -> float:
        suit, jacks = self._starter.suit, [each for each in self._played if each.rank == JACK]
        if not self._position.nobs or self._starter.rank == JACK:
            return 0
        if suit and card(JACK, suit) in self._seen:
            return card(JACK, suit) in jacks
        if not suit:
            return (len(jacks) + rest.count(JACK)) / len(SUITS)
        unknown = sum(not each.suit for each in jacks) + rest.count(JACK)
        return unknown / sum(card(JACK, each) not in self._seen for each in SUITS) if unknown else 0


@lru_cache(maxsize=1024)
def _show(points: int, nobs: float, flush: float, with_a_flush: int) -> ShowTotals:
    totals = (
        (points, (1 - flush) * (1 - nobs)),
        (points + 1, (1 - flush) * nobs),
        (points + with_a_flush, flush),
    )
    return ShowTotals(tuple((total, chance) for total, chance in totals if chance))
