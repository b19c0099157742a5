"""A match of one game or more, and its card."""

from collections.abc import Sequence

from msgspec import Struct

from cribpi.rules import engine
from cribpi.rules.actions import Action, NextGame
from cribpi.rules.game import Game, new_game
from cribpi.rules.pegs import skunk
from cribpi.rules.refusals import Refusal
from cribpi.rules.scores import Move
from cribpi.rules.setup import Setup

WIN_POINTS, SKUNK_POINTS = 2, 3


class Result(Struct, frozen=True):
    winner: int
    scores: tuple[int, ...]

    @property
    def skunks(self) -> tuple[int, ...]:
        return tuple(skunk(score, self.scores[self.winner]) for score in self.scores)

    def club_points(self, side: int) -> int:
        if side != self.winner:
            return 0
        return SKUNK_POINTS if any(self.skunks) else WIN_POINTS

    def spread(self, side: int) -> int:
        margins = [self.scores[self.winner] - score for score in self.scores]
        return sum(margins) if side == self.winner else -margins[side]


class Standing(Struct, frozen=True, order=True):
    wins: int
    points: int
    spread: int


class Match(Struct, frozen=True):
    game: Game
    number: int = 1  # of the game
    results: tuple[Result, ...] = ()

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def games_left(self) -> int:
        return self.setup.games - len(self.results)

    @property
    def standings(self) -> list[Standing]:
        return standings(self.results, self.setup.sides)

    @property
    def winner(self) -> int | None:
        """Returns the side that can no longer be caught. Three sides can tie on wins: then points, then spread."""
        if not self.results:
            return None
        table = self.standings
        second, first = sorted(table)[-2:]
        decided = first.wins > second.wins + self.games_left if self.games_left else first > second
        return table.index(first) if decided else None

    @property
    def finished(self) -> bool:
        return self.game.phase == "over" and (self.winner is not None or not self.games_left)


def standings(results: Sequence[Result], sides: int) -> list[Standing]:
    return [
        Standing(
            sum(result.winner == side for result in results),
            sum(result.club_points(side) for result in results),
            sum(result.spread(side) for result in results),
        )
        for side in range(sides)
    ]


def new_match(setup: Setup) -> Match:
    return Match(new_game(setup, setup.dealer))


def next_dealer(game: Game) -> int:
    if game.winner is not None and game.setup.seats == 2 and game.setup.next_dealer == "loser":
        return 1 - game.winner
    return game.setup.round_from(game.first_dealer)[0]


def apply(match: Match, action: Action) -> tuple[Match, tuple[Move, ...]]:
    if isinstance(action, NextGame):
        if match.game.phase != "over":
            raise Refusal("game_unfinished")
        if not match.games_left:
            raise Refusal("match_over")
        return Match(new_game(match.setup, next_dealer(match.game)), match.number + 1, match.results), ()
    game, moves = engine.apply(match.game, action)
    results = match.results if game.winner is None else (*match.results, Result(game.winner, game.scores))
    return Match(game, match.number, results), moves
