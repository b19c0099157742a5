"""Turns presses and clicks into moves of a peg. Each move is one entry, so that one Undo takes all of it back."""

import threading
import time
from dataclasses import dataclass
from math import inf

from cribpi.health import Health
from cribpi.rules import actions as do
from cribpi.rules.history import History
from cribpi.table.submissions import Submission, game_name
from cribpi.table.table import Table
from cribpi_bridge.inputs.reporting import failures_reported

ONE_MOVE_SECONDS = 2.0  # presses or clicks this close together are one move
WIN_SECONDS = 2.5  # for which a dial must leave its peg in the game hole
TURNING_SECONDS = 0.5


@dataclass
class _Move:
    game: str
    start: int  # the side's score before it
    points: int = 0  # as entered
    entry: int | None = None
    touched_at: float = -inf
    winning: threading.Timer | None = None  # while the dial is at the game hole, and the entry one hole short


class PegMoves:
    def __init__(self, table: Table, health: Health) -> None:
        self._table, self._health = table, health
        self._moves: dict[int, _Move] = {}  # each side's latest
        self._turned_at = -inf

    @property
    def is_turning(self) -> bool:
        return time.monotonic() - self._turned_at < TURNING_SECONDS

    @property
    def about_to_win(self) -> list[int]:
        """The sides whose dials are at the game hole, and can still be turned back."""
        return [side for side, move in list(self._moves.items()) if move.winning and self._stands(side, move)]

    def press(self, side: int, points: int) -> None:
        with self._table.writing():
            if move := self._move_for(side, is_a_correction=False):
                self._set(side, move, min(move.points + points, self._to_go(move)))

    def turn(self, side: int, clicks: int) -> None:
        """Turning back corrects the side's latest move, however long ago it was, and never an earlier one."""
        self._turned_at = time.monotonic()
        with failures_reported(self._table, self._health), self._table.writing():
            if not (move := self._move_for(side, is_a_correction=clicks < 0)):
                return
            to_go = self._to_go(move)
            wanted = max((to_go if move.winning else move.points) + clicks, 0)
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
        move = self._moves.get(side)
        is_recent = move and (move.winning or time.monotonic() - move.touched_at < ONE_MOVE_SECONDS)
        if not (move and self._stands(side, move) and (is_recent or is_a_correction)):
            move = self._moves[side] = _Move(game_name(now.stored), now.game.scores[side])
        return move

    def _stands(self, side: int, move: _Move) -> bool:
        """Whether the move is still the last that this side made, whatever the other sides have done since."""
        now = self._table.now
        if not now.stored or not now.game or now.game.phase == "over" or game_name(now.stored) != move.game:
            return False
        is_entered = move.entry is None or any(
            step.entry == move.entry for step in now.stored.history.deal_steps()
        )
        return is_entered and now.game.scores[side] == move.start + move.points

    def _to_go(self, move: _Move) -> int:
        return self._history().match.setup.target - move.start

    def _set(self, side: int, move: _Move, points: int) -> None:
        if points != move.points:
            self._table.submit(self._change(side, move, points))
            move.entry = (
                (move.entry if self._is_in_the_line(move) else self._history().entries[-1].number)
                if points
                else None
            )
            move.points = points
        move.touched_at = time.monotonic()

    def _change(self, side: int, move: _Move, points: int) -> Submission:
        history, peg = self._history(), do.Peg(side, points)
        if move.entry is None:
            return Submission(peg, "button")
        is_last_command = (
            history.done
            and isinstance(history.done.command, do.Peg)
            and history.done.added[0].number == move.entry
        )
        if is_last_command:
            return (
                Submission(peg, "button", replaces_last=True) if points else Submission(do.Undo(), "button")
            )
        if points == self._to_go(move):  # an earlier entry cannot win, since those after it would be lost
            return Submission(do.Peg(side, points - move.points, more=True), "button")
        return Submission(do.Amend(move.entry, actions=(peg,) if points else ()), "button")

    def _is_in_the_line(self, move: _Move) -> bool:
        return any(entry.number == move.entry for entry in reversed(self._history().entries))

    def _history(self) -> History:
        stored = self._table.now.stored
        assert stored, "a move is made only in a game"
        return stored.history
