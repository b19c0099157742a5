"""Ratings and statistics over all games, added one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cribpi.analysis.tallies import BestHand, Tally
from cribpi.rules.match import Result
from cribpi.rules.setup import BOARD, LEVELS, PERSON, Level

BEST_HANDS_KEPT = 3

# Skilled play. Colvert gives 16.2 a deal for the dealer and 10.2 for the other; the play is part of that.
PUBLISHED = {"dealer": 16.2, "pone": 10.2, "dealer_play": 3.5, "pone_play": 2.1}


class FinishedGame(NamedTuple):
    match: int
    game: int
    players: Sequence[int]  # by seat; the board's strengths are -1, -2 and -3
    result: Result
    tallies: Sequence[Tally]
    day: str  # of the evening on which it was won, or empty if that is not known


@dataclass
class Career:
    mu: float
    sigma: float
    ratings: list[int] = field(default_factory=list)  # after each game
    wins: int = 0
    spread: int = 0
    skunks_given: int = 0
    skunks_taken: int = 0
    against: dict[int, tuple[int, int]] = field(default_factory=dict)  # wins and losses, by opponent
    best: list[tuple[BestHand, int, int]] = field(default_factory=list)  # each with its match and game
    totals: Tally = field(default_factory=Tally)

    @property
    def games(self) -> int:
        return len(self.ratings)

    @property
    def rating(self) -> int:
        """Returns the estimated skill less some of its uncertainty, so that one lucky win does not top the list.

        Everyone starts on 1000.
        """
        return round(1000 + 20 * (self.mu - 25) - 10 * (self.sigma - 25 / 3))


class League:
    def __init__(self) -> None:
        from openskill.models import PlackettLuce  # kept off the start-up path

        self._model = PlackettLuce()
        self.unreadable = 0  # games that were left out because their results are damaged
        self.careers: dict[int, Career] = {}
        self.totals_against_the_board: dict[int, Tally] = {}  # by player
        self.against_the_board: dict[int, dict[Level, tuple[int, int]]] = {}  # wins and losses, by player

    def ranking(self) -> list[tuple[int, Career]]:
        """Returns the players by their wins, and then by their spread."""
        return sorted(self.careers.items(), key=lambda item: (-item[1].wins, -item[1].spread))

    def add(self, game: FinishedGame | None) -> None:
        if not game:
            self.unreadable += 1
        elif game.players[BOARD] < 0:
            self._add_against_the_board(game)
        else:
            self._add_to_careers(game)

    def _add_against_the_board(self, game: FinishedGame) -> None:
        record = self.against_the_board.setdefault(game.players[PERSON], {})
        level, won = LEVELS[-1 - game.players[BOARD]], game.result.winner == PERSON
        wins, losses = record.get(level, (0, 0))
        record[level] = wins + won, losses + (not won)
        self.totals_against_the_board.setdefault(game.players[PERSON], Tally()).include(game.tallies[PERSON])

    def _add_to_careers(self, game: FinishedGame) -> None:
        sides, result = len(game.result.scores), game.result
        for player in game.players:
            self.careers.setdefault(player, Career(self._model.mu, self._model.sigma))
        self._rate(
            [[self.careers[player] for player in game.players[side::sides]] for side in range(sides)], result
        )
        for seat, player in enumerate(game.players):
            career, won = self.careers[player], seat % sides == result.winner
            career.wins += won
            career.spread += result.spread(seat % sides)
            career.skunks_given += won and any(result.skunks)
            career.skunks_taken += bool(result.skunks[seat % sides])
            for other_seat, other in enumerate(game.players):
                if won != (other_seat % sides == result.winner):
                    wins, losses = career.against.get(other, (0, 0))
                    career.against[other] = wins + won, losses + (not won)
            _add_tally(career, game.tallies[seat], game)

    def _rate(self, teams: list[list[Career]], result: Result) -> None:
        before = [[self._model.rating(career.mu, career.sigma) for career in team] for team in teams]
        after = self._model.rate(before, ranks=[float(side != result.winner) for side in range(len(teams))])
        for team, ratings in zip(teams, after, strict=True):
            for career, rating in zip(team, ratings, strict=True):
                career.mu, career.sigma = rating.mu, rating.sigma
                career.ratings.append(career.rating)


def _add_tally(career: Career, tally: Tally, game: FinishedGame) -> None:
    career.totals.include(tally)
    if tally.best:
        best = [*career.best, (tally.best, game.match, game.game)]
        career.best = sorted(best, key=lambda each: -each[0].points)[:BEST_HANDS_KEPT]
