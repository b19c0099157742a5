"""Turns presses and clicks into moves of a peg. Each move is one entry, so that one Undo takes all of it back."""

import threading
import time
from dataclasses import dataclass
from math import inf

from msgspec.structs import replace

from cribpi.health import Health
from cribpi.rules import actions as do
from cribpi.rules import show
from cribpi.rules.game import Game
from cribpi.rules.history import MOST_AMENDMENTS, History
from cribpi.rules.refusals import Refusal
from cribpi.table.error_codes import AGAINST_THE_BOARD
from cribpi.table.submissions import Submission, game_name
from cribpi.table.table import Table
from cribpi_bridge.inputs.failure_reports import failures_reported

ONE_MOVE_SECONDS = 2.0  # presses or clicks this close together are one move
WIN_SECONDS = 2.5  # for which a dial must leave its peg in the game hole
TURNING_SECONDS = 0.5

_Stage = tuple[int, str, int]


@dataclass
class _Move:
    game: str
    start: int  # the side's score before it
    action: do.Peg | do.Show  # but for its points
    stage: _Stage  # of the game, as this move left it
    points: int = 0  # as entered
    entry: int | None = None
    touched_at: float = -inf
    winning: threading.Timer | None = None  # while the dial is at the game hole, and the entry one hole short


class PegMoves:
    def __init__(self, table: Table, health: Health) -> None:
        self._table, self._health = table, health
        self._moves: dict[int, _Move] = {}  # each side's latest
        self._turned_at = -inf
        self._is_submitting = False
        table.before_submission = self._before_submission

    @property
    def is_turning(self) -> bool:
        return time.monotonic() - self._turned_at < TURNING_SECONDS

    @property
    def about_to_win(self) -> list[int]:
        """Returns the sides whose dials are at the game hole, and can still be turned back."""
        return [side for side, move in list(self._moves.items()) if move.winning and self._stands(side, move)]

    def press(self, side: int, points: int) -> None:
        with self._table.writing():
            if move := self._move_for(side, is_a_correction=False):
                wanted = min(move.points + points, self._to_go(move))
                if wanted == self._to_go(move) and not move.winning:
                    self._enter_waiting_wins()
                self._set(side, move, wanted)

    def turn(self, side: int, clicks: int) -> None:
        """Follows a dial.

        Turning back corrects the side's latest move, however long ago it was, and never an earlier one.
        """
        self._turned_at = time.monotonic()
        with failures_reported(self._table, self._health), self._table.writing():
            if not (move := self._move_for(side, is_a_correction=clicks < 0)):
                return
            to_go = self._to_go(move)
            wanted = max((to_go if move.winning else move.points) + clicks, 0)
            wanted = wanted if isinstance(move.action, do.Peg) else min(wanted, show.BEST_HAND)
            if wanted < to_go:
                move.winning = None
            elif not move.winning:
                move.winning = threading.Timer(WIN_SECONDS, self._win, [side, move])
                move.winning.daemon = True
                move.winning.start()
            self._set(side, move, min(wanted, to_go - 1))
            self._table.refresh()  # the lights show a peg that waits in the game hole

    def close(self) -> None:
        for move in self._moves.values():
            if move.winning:
                move.winning.cancel()

    def _before_submission(self, submission: Submission) -> bool:
        """Settles a waiting win before another entry.

        While a win waits, Undo takes that move back, and any other entry comes after the win.
        """
        if self._is_submitting or not (waiting := self.about_to_win):
            return True
        if not isinstance(submission.tap, do.Undo):
            self._enter_waiting_wins()
            return True
        move = self._moves[waiting[-1]]
        move.winning = None
        self._set(waiting[-1], move, 0)
        self._table.refresh()
        return False

    def _enter_waiting_wins(self) -> None:
        for side in self.about_to_win[:1]:
            move = self._moves[side]
            self._set(side, move, self._to_go(move))

    def _win(self, side: int, move: _Move) -> None:
        with failures_reported(self._table, self._health), self._table.writing():
            if move.winning is threading.current_thread():
                move.winning = None
                if self._stands(side, move):
                    self._set(side, move, self._to_go(move))
                self._table.refresh()

    def _move_for(self, side: int, is_a_correction: bool) -> _Move | None:
        """Returns the move that this input continues, or else a new one. Returns None where there is no peg to move."""
        now = self._table.now
        if not now.stored or not now.game or side >= now.game.setup.sides or now.game.phase == "over":
            return None
        if now.game.setup.opponent:
            raise Refusal(AGAINST_THE_BOARD)
        move = self._moves.get(side)
        is_recent = move and (move.winning or time.monotonic() - move.touched_at < ONE_MOVE_SECONDS)
        if not (move and self._stands(side, move) and (is_recent or is_a_correction)):
            move = self._moves[side] = _Move(
                game_name(now.stored), now.game.scores[side], _action_for(now.game, side), _stage(now.game)
            )
        return move

    def _stands(self, side: int, move: _Move) -> bool:
        """Returns whether the move is still the last that this side made, whatever the other sides have done since."""
        now = self._table.now
        if not now.stored or not now.game or now.game.phase == "over" or game_name(now.stored) != move.game:
            return False
        is_entered = move.entry is None or self._is_in_the_line(move)
        return (
            is_entered
            and _stage(now.game) == move.stage
            and now.game.scores[side] == move.start + move.points
        )

    def _to_go(self, move: _Move) -> int:
        return self._history().match.setup.target - move.start

    def _set(self, side: int, move: _Move, points: int) -> None:
        if points != move.points:
            self._submit(self._change(side, move, points))
            move.entry = (
                (move.entry if self._is_in_the_line(move) else self._history().entries[-1].number)
                if points
                else None
            )
            move.points, move.stage = points, _stage(self._history().match.game)
        move.touched_at = time.monotonic()

    def _submit(self, submission: Submission) -> None:
        self._is_submitting = True
        try:
            self._table.submit(submission)
        finally:
            self._is_submitting = False

    def _change(self, side: int, move: _Move, points: int) -> Submission:
        history, peg = self._history(), replace(move.action, points=points)
        if move.entry is None:
            return Submission(peg, "button")
        is_last_command = (
            history.done
            and isinstance(history.done.command, do.Peg | do.Show)
            and history.done.added[0].number == move.entry
        )
        if is_last_command:
            return (
                Submission(peg, "button", replaces_last=True) if points else Submission(do.Undo(), "button")
            )
        # An earlier entry cannot win, since those after it would be lost.
        if points == self._to_go(move) or (history.amendments >= MOST_AMENDMENTS and points > move.points):
            return Submission(do.Peg(side, points - move.points, more=True), "button")
        amend = do.Amend(move.entry, actions=(peg,) if points else ())
        was_last_amended = bool(history.done and [each.number for each in history.done.added] == [move.entry])
        return Submission(amend, "button", replaces_last=was_last_amended)

    def _is_in_the_line(self, move: _Move) -> bool:
        return any(entry.number == move.entry for entry in reversed(self._history().entries))

    def _history(self) -> History:
        stored = self._table.now.stored
        assert stored, "a move is made only in a game"
        return stored.history


def _action_for(game: Game, side: int) -> do.Peg | do.Show:
    """Returns the action for a move.

    While a phone asks for this side's hand or crib by numbers, the move is that total.
    """
    if (
        game.phase == "show"
        and not game.deal.starter
        and game.setup.side_of((due := show.due(game)).seat) == side
    ):
        return do.ShowCrib() if due.crib else do.ShowHand(due.seat)
    return do.Peg(side, 0)


def _stage(game: Game) -> _Stage:
    return game.deal.number, game.phase, game.deal.hands_shown
