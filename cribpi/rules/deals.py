"""A line of steps, gathered into games and deals for score sheets and statistics."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from cribpi.rules import show
from cribpi.rules.actions import NextDeal, Show, VoidDeal
from cribpi.rules.cards import Cards
from cribpi.rules.game import Counted, Deal, Game
from cribpi.rules.steps import Step


class Throw(Struct, frozen=True, forbid_unknown_fields=True):
    """The two cards that a seat gave to the crib of a two-player deal."""

    game: int
    deal: int
    seat: int
    cards: Cards


class ShownHand(Struct, frozen=True):
    """A hand or crib in the show, whether it was counted from its cards or given as a number."""

    seat: int
    crib: bool
    total: int
    counted: Counted | None


class PlayedDeal(Struct, frozen=True):
    steps: list[Step]

    @property
    def before(self) -> Game:
        return self.steps[0].before.game

    @property
    def after(self) -> Game:
        return self.steps[-1].after.game

    @property
    def number(self) -> int:
        return self.before.deal.number

    @property
    def cards(self) -> Deal:
        """Returns the deal with all of its cards that were entered."""
        games = (game for step in reversed(self.steps) for game in (step.after.game, step.before.game))
        return next(game.deal for game in games if game.deal.number == self.number)

    @property
    def void(self) -> bool:
        return isinstance(self.steps[-1].action, VoidDeal)

    @property
    def may_span_deals(self) -> bool:
        """Returns whether its points were pegged with no word of where a deal ended."""
        last = self.steps[-1]
        if isinstance(last.action, NextDeal):
            return False
        return (last.after if last.after.game.deal.number == self.number else last.before).game.may_span_deals

    def shown_hands(self) -> Iterator[ShownHand]:
        """Leaves out a total that no hand can make, which the table pegged although it was questioned."""
        for step in self.steps:
            if isinstance(action := step.action, Show):
                due, counted = show.due(step.before.game), step.after.game.counted
                total = counted.total if counted else action.points
                if total is not None and total in show.possible_totals(step.after.setup, due.crib):
                    yield ShownHand(due.seat, due.crib, total, counted)

    def counts(self) -> Iterator[Counted]:
        for step in self.steps:
            if isinstance(step.action, Show) and step.after.game.counted:
                yield step.after.game.counted


def games_of(steps: Sequence[Step]) -> dict[int, list[PlayedDeal]]:
    """Returns the deals of each game, by its number in the match."""
    games: dict[int, list[PlayedDeal]] = {}
    for (game, _), group in groupby((step for step in steps if not step.starts_game), key=game_and_deal):
        games.setdefault(game, []).append(PlayedDeal(list(group)))
    return games


def game_and_deal(step: Step) -> tuple[int, int]:
    game = step.before.game
    about_last_crib = bool(game.counted and game.counted.crib and game.counted.open_to_muggins) and (
        step.after.game.counted is not None
    )
    return step.before.number, game.deal.number - 1 if about_last_crib else game.deal.number
