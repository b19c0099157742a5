"""What the judge needs to know of a sitting: what was true and when, and what people did on their phones."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cribpi.rules import actions as do
from cribpi.rules.cards import Card
from cribpi.rules.game import Game
from cribpi.rules.setup import Setup

NO_MISHAP, HELD_OUT = "none", "held_out"


class Tap(NamedTuple):
    at: float
    card: Card  # without its suit
    seat: int | None


class Landing(NamedTuple):
    at: float
    let_go: float


@dataclass
class Deal:
    """It runs from the dealing to the sweeping up."""

    number: int  # in the sitting, from 1
    kind: str
    began: float
    outcome: Game
    new_match: Setup | None = None  # which is started as it begins
    truth: list[tuple[float, do.GameAction]] = field(default_factory=list)
    landings: dict[do.Play, Landing] = field(default_factory=dict)
    taps: list[Tap] = field(default_factory=list)  # that are its mishap
    totals: list[tuple[float, do.Show]] = field(default_factory=list)  # that people give for themselves
    winning_go: float | None = None  # when it is tapped
    starter_due: float = 0  # when a hand is about to turn the starter
    ended: float = 0
    checked: float = 0  # when somebody looks at the board, and puts it right

    def actions(self, by=float("inf")) -> list[do.GameAction]:
        return [action for at, action in self.truth if at <= by]
