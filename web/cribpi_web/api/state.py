"""The state as the API gives it."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from cribpi.rules.actions import Action
from cribpi.rules.history import History
from cribpi.rules.match import Standing
from cribpi.rules.setup import Setup
from cribpi.rules.taps import seat_due
from cribpi.table.preferences import Scoring
from cribpi.table.snapshot import Snapshot
from cribpi.words import calls
from cribpi.words.names import players_of
from cribpi.words.news import news


class Side(Struct):
    score: int
    back: int
    skunk: int


class Entry(Struct):
    entry: int
    action: Action


class MatchState(Struct):
    wins: list[int]
    winner: int | None = None
    id: int | None = None
    game: int = 0
    games: int = 0
    standings: tuple[Standing, ...] = ()


class RenegeWarning(Struct):
    code: Literal["renege"]
    message: str
    seat: int


class FaultState(Struct):
    code: str
    message: str
    part: str


class Page(Struct):
    """For the phone's own use; it may change in any release."""

    html: str
    run: str
    serial: int
    by: str | None


class State(Struct, kw_only=True):
    revision: int
    phase: Literal["setup", "starter", "play", "show", "over"] = "setup"
    dealer: int | None = None
    turn: int | None = None
    count: int = 0
    winner: int | None = None
    sides: tuple[Side, ...] = ()
    entries: tuple[Entry, ...] = ()
    match: MatchState
    warnings: tuple[RenegeWarning, ...] = ()
    faults: list[FaultState]
    setup: Setup | None = None
    call: str = ""
    scoring: Scoring
    own_count: list[int]
    page: Page | UnsetType = UNSET


def state_of(snapshot: Snapshot) -> State:
    state = State(
        revision=snapshot.revision,
        match=MatchState([]),
        faults=[FaultState(fault.code, fault.text, fault.part) for fault in snapshot.faults],
        scoring=snapshot.preferences.scoring,
        own_count=snapshot.own_count,
    )
    if snapshot.stored:
        _add_match(state, snapshot.stored.id, snapshot.stored.history)
    return state


def _add_match(state: State, match_id: int, history: History) -> None:
    match = history.match
    game, standings = match.game, tuple(match.standings)
    skunks = match.results[-1].skunks if game.phase == "over" else (0,) * game.setup.sides
    state.phase, state.winner, state.setup = game.phase, game.winner, game.setup
    state.dealer, state.turn, state.count = game.deal.dealer, seat_due(game), game.deal.count
    state.sides = tuple(
        Side(pegs.front, pegs.back, skunk) for pegs, skunk in zip(game.pegs, skunks, strict=True)
    )
    state.entries = tuple(Entry(step.entry, step.action) for step in history.deal_steps())
    wins = [standing.wins for standing in standings]
    state.match = MatchState(wins, match.winner, match_id, match.number, game.setup.games, standings)
    state.warnings = tuple(
        RenegeWarning("renege", calls.renege(slip, players_of(game.setup)), slip.seat)
        for slip in game.deal.reneges
    )
    state.call = news(history).shown
