"""A finished game, looked back on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cribpi.analysis import chances
from cribpi.analysis.known_throws import KnownThrow, known_throws
from cribpi.player.grading import SMALL, Grade, costliest
from cribpi.player.position import Position, follow
from cribpi.player.seats import position_of
from cribpi.player.table_loader import shipped_chances
from cribpi.rules.cards import Cards
from cribpi.rules.deals import PlayedDeal, Throw
from cribpi.rules.game import Game
from cribpi.rules.setup import PERSON, Setup
from cribpi.rules.throws import known_throw, recoverable
from cribpi.storage.matches import StoredMatch
from cribpi.words import sheet
from cribpi.words.language import _
from cribpi.words.names import standing
from cribpi.words.news import step_call
from cribpi_web.drawing.charts import Chart, line_chart
from cribpi_web.drawing.picture import BoardPicture
from cribpi_web.table_page.dealt_screen import DealCards, thirteen


class DealReview(NamedTuple):
    played: PlayedDeal
    title: str
    lines: list[sheet.SheetLine]
    can_coach: bool
    throw: Throw | None
    throws: list[tuple[KnownThrow, Position]]  # both players', if they are known
    dealt: DealCards | None  # against the board


class Review:
    def __init__(self, stored: StoredMatch, game: int, deals: Sequence[PlayedDeal]) -> None:
        self.opening, self.end = deals[0].before, deals[-1].after
        self.deals = [_review_deal(stored, game, deal) for deal in deals]
        self._pegged = [
            step for deal in deals for step in deal.steps if step.after.game.pegs != step.before.game.pegs
        ]
        self.has_deals = len(deals) > 1 or not deals[0].may_span_deals
        has_chances = self.end.setup.is_standard and self.has_deals
        self.swings = chances.swings(shipped_chances(), deals) if has_chances else []
        self.turning_points = chances.turning_points(self.swings)

    def race(self) -> Chart:
        games, target = [self.opening, *(step.after.game for step in self._pegged)], self.end.setup.target
        deal_ends = {step.before.game.deal.number: index for index, step in enumerate(self._pegged, 1)}
        return line_chart(
            [[game.scores[side] for game in games] for side in range(self.end.setup.sides)],
            {score: str(score) for score in (*range(0, target - 14, 30), target)},
            {index: str(deal) for deal, index in deal_ends.items() if self.has_deals},
            stepped=True,
        )

    def chances_chart(self) -> Chart:
        return line_chart(
            [[self.swings[0].before, *(swing.after for swing in self.swings)]],
            {0: "0%", 0.5: "50%", 1: "100%"},
            {index: str(swing.deal) for index, swing in enumerate(self.swings, 1)},
        )

    def replay(self, picture: BoardPicture) -> Iterator[dict[str, Any]]:
        """Yields a frame for each move of a peg."""

        def frame(game: Game, said: str) -> dict[str, Any]:
            pegs = picture.pegs(game.pegs, game.setup.target)
            return {"said": said, "scores": standing(game.setup, game.scores), "pegs": pegs}

        yield frame(self.opening, self.deals[0].title)
        for step in self._pegged:
            said = step_call(step)
            if not step.before.game.may_span_deals and self.has_deals:
                said = _("Deal %(number)s. %(call)s", number=step.before.game.deal.number, call=said)
            yield frame(step.after.game, said)


def _review_deal(stored: StoredMatch, game: int, deal: PlayedDeal) -> DealReview:
    setup = deal.before.setup
    throw = known_throw(stored.throws, game, setup, deal.cards)
    throws = known_throws(deal, throw) if throw else []
    return DealReview(
        deal,
        sheet.deal_title(deal),
        sheet.short_lines(deal, None),
        recoverable(setup, deal.cards) and not setup.opponent,
        throw,
        [(each, position_of(deal.before, each.seat, each.dealt)) for each in throws],
        thirteen(stored, game, deal) if setup.opponent else None,
    )


class CostlyChoice(NamedTuple):
    """A choice that cost something. It holds no answer, so that the player can try it again first."""

    grade: Grade
    cards: Cards  # that it was made from


def lessons(grades: Sequence[Grade], setup: Setup) -> Iterator[CostlyChoice]:
    for grade in costliest(grades, graded_seats(setup)):
        position = grade.position
        yield CostlyChoice(grade, position.hand if position.is_a_throw else follow(position).held)


def graded_seats(setup: Setup) -> Sequence[int]:
    return [PERSON] if setup.opponent else range(setup.seats)


def marks(grades: Sequence[Grade], setup: Setup) -> dict[int, list[Grade]]:
    """Returns every choice that cost something, by its deal and in the order of the play."""
    found = defaultdict(list)
    for grade in grades:
        if grade.seat in graded_seats(setup) and grade.cost >= SMALL:
            found[grade.deal].append(grade)
    return found
