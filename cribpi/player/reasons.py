"""A position, explained: every choice with its figures, and the part of their values that most favours the best."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from cribpi.rules.cards import Card, Cards
from cribpi.rules.scores import Score

ThrowPart = Literal["hand", "crib", "pegs", "gives"]
CardPart = Literal[
    "wins_now", "now", "reply_wins", "reply", "answer_wins", "answer", "go", "we_peg", "they_peg", "net"
]
VISIBLE_MEAN, VISIBLE_CHANCE = 0.1, 0.01  # a smaller difference would be rounded away on the page


class ThrowFigures(Struct, frozen=True, tag="throw"):
    """Each is a mean number of points."""

    cards: Cards
    chance: float  # of winning the game
    hand: float
    crib: float
    pegs: float
    gives: float


class CardFigures(Struct, frozen=True, tag="card"):
    cards: Cards
    chance: float
    points: int  # now
    reply: float  # the mean points of the opponent's next card


class ExampleLine(Struct, frozen=True):
    """A legal way for the play to go on after a card."""

    reply: Card
    given: int
    answer: Card | None = None
    taken: int = 0


class Reason(Struct, frozen=True):
    part: ThrowPart | CardPart
    best: float  # this part's figure for the best choice
    rival: float
    at_least: int | None = None  # with it, the figures are the chances of this many points, and not means
    line: ExampleLine | None = None
    combination: Score | None = None  # that the best throw keeps and its rival breaks


class Explanation(Struct, frozen=True):
    choices: list[ThrowFigures | CardFigures]  # the best first
    rival: int | None  # the choice that the best is compared with
    reason: Reason | None
    ends_early: tuple[float, float] | None = (
        None  # after the best throw: that the hand, and the crib, is never counted
    )

    def figures_of(self, cards: Cards) -> ThrowFigures | CardFigures | None:
        return next((each for each in self.choices if are_the_same(each.cards, cards)), None)


def are_the_same(one: Sequence[Card], other: Sequence[Card]) -> bool:
    return sorted(map(str, one)) == sorted(map(str, other))
