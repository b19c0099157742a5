"""Standings by points: 2 for a win, 3 for a win by 31 or more in a game to 121, and none for a loss."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from cribpi.analysis.league import FinishedGame
from cribpi.rules.match import SKUNK_POINTS, WIN_POINTS, Result
from cribpi.rules.setup import HIGHEST_TARGET

Number = int | Fraction  # a fraction only where a game that was sat out counts as an average one


class Totals(NamedTuple):
    games: int = 0
    points: Number = 0
    wins: Number = 0
    skunks: int = 0
    spread: Number = 0
    sat_out: int = 0  # rounds of an evening that count as an average game

    def plus(self, other: "Totals") -> "Totals":
        return Totals(
            self.games + other.games,
            self.points + other.points,
            self.wins + other.wins,
            self.skunks + other.skunks,
            self.spread + other.spread,
        )

    @property
    def rank(self) -> tuple[Number, Number, Number]:
        return self.points, self.wins, self.spread


class StandingsRow(NamedTuple):
    place: int
    player: int
    totals: Totals


def totals_of(result: Result, side: int) -> Totals:
    is_a_win = side == result.winner
    is_a_skunk = is_a_win and result.scores[side] == HIGHEST_TARGET and any(result.skunks)
    points = SKUNK_POINTS if is_a_skunk else WIN_POINTS * is_a_win
    return Totals(1, points, int(is_a_win), int(is_a_skunk), result.spread(side))


def placed(totals: Mapping[int, Totals]) -> list[StandingsRow]:
    """Returns the players, best first. Those who tie on points, wins and spread share a place."""
    places: list[StandingsRow] = []
    for number, (player, own) in enumerate(
        sorted(totals.items(), key=lambda each: each[1].rank, reverse=True), 1
    ):
        is_tied = bool(places) and places[-1].totals.rank == own.rank
        places.append(StandingsRow(places[-1].place if is_tied else number, player, own))
    return places


class DailyTotals:
    """Every player's totals for each day, so that the standings for any dates need no game to be read again."""

    def __init__(self) -> None:
        self._days: dict[str, dict[int, Totals]] = defaultdict(dict)

    def add(self, game: FinishedGame | None) -> None:
        if game and min(game.players) > 0:  # games against the board have no place here
            sides = len(game.result.scores)
            _add(
                self._days[game.day],
                ((player, totals_of(game.result, seat % sides)) for seat, player in enumerate(game.players)),
            )

    def standings(self, first: str = "", last: str = "") -> list[StandingsRow]:
        """Returns the standings between two days.

        Both days are included. A game with no date counts only when neither is given.
        """
        totals: dict[int, Totals] = {}
        for day, of_the_day in self._days.items():
            if (day or not last) and first <= day <= (last or day):
                _add(totals, of_the_day.items())
        return placed(dict(sorted(totals.items())))


def _add(totals: dict[int, Totals], more: Iterable[tuple[int, Totals]]) -> None:
    for player, each in more:
        totals[player] = totals[player].plus(each) if player in totals else each
