"""A finished game, looked back on."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from cribpi.analysis import chances
from cribpi.analysis.coach import Advice, advise
from cribpi.rules.deals import PlayedDeal, Throw
from cribpi.rules.game import Game
from cribpi.rules.throws import known_throw, recoverable
from cribpi.words import sheet
from cribpi.words.language import _
from cribpi.words.names import standing
from cribpi.words.news import step_call
from cribpi_web.drawing.charts import Chart, line_chart
from cribpi_web.drawing.track import Track


class DealReview(NamedTuple):
    played: PlayedDeal
    title: str
    lines: list[sheet.SheetLine]
    can_coach: bool
    throw: Throw | None
    advice: list[Advice]


class Review:
    def __init__(self, game: int, deals: Sequence[PlayedDeal], throws: Sequence[Throw]) -> None:
        self.opening, self.end = deals[0].before, deals[-1].after
        self.deals = [_review_deal(game, deal, throws) for deal in deals]
        self._pegged = [
            step for deal in deals for step in deal.steps if step.after.game.pegs != step.before.game.pegs
        ]
        self.swings = chances.swings(_chance_table(), deals) if self.end.setup.is_standard else []
        self.turning_points = chances.turning_points(self.swings)

    def race(self) -> Chart:
        games, target = [self.opening, *(step.after.game for step in self._pegged)], self.end.setup.target
        deal_ends = {step.before.game.deal.number: index for index, step in enumerate(self._pegged, 1)}
        return line_chart(
            [[game.scores[side] for game in games] for side in range(self.end.setup.sides)],
            {score: str(score) for score in (*range(0, target - 14, 30), target)},
            {index: str(deal) for deal, index in deal_ends.items()},
            stepped=True,
        )

    def chances_chart(self) -> Chart:
        return line_chart(
            [[self.swings[0].before, *(swing.after for swing in self.swings)]],
            {0: "0%", 0.5: "50%", 1: "100%"},
            {index: str(swing.deal) for index, swing in enumerate(self.swings, 1)},
        )

    def replay(self, track: Track) -> Iterator[dict[str, Any]]:
        """A frame for each move of a peg."""

        def frame(game: Game, said: str) -> dict[str, Any]:
            pegs = track.pegs(game.pegs)
            return {"said": said, "scores": standing(game.setup, game.scores), "pegs": pegs}

        yield frame(self.opening, self.deals[0].title)
        for step in self._pegged:
            said = _("Deal %(number)s. %(call)s", number=step.before.game.deal.number, call=step_call(step))
            yield frame(step.after.game, said)

    def coaching(self, seat: int) -> tuple[int, float, float] | None:
        """Over the deals whose throws are known: how many, the points given up, and the luck of the cut."""
        advice = [each for deal in self.deals for each in deal.advice if each.seat == seat]
        if not advice:
            return None
        return len(advice), sum(each.given_up for each in advice), sum(each.luck or 0 for each in advice)


def _review_deal(game: int, deal: PlayedDeal, throws: Sequence[Throw]) -> DealReview:
    setup = deal.before.setup
    throw = known_throw(throws, game, setup, deal.cards)
    lines, can_coach = sheet.short_lines(deal, None), recoverable(setup, deal.cards)
    return DealReview(
        deal, sheet.deal_title(deal), lines, can_coach, throw, advise(deal, throw) if throw else []
    )


@cache
def _chance_table() -> chances.Table:
    return chances.read_table((files("cribpi.analysis") / "chances.txt").read_text())
