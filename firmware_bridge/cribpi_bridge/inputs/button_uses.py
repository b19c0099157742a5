"""What a button does at the table."""

import time
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from cribpi.health import Health
from cribpi.rules import actions as do
from cribpi.rules.setup import HIGHEST_TARGET
from cribpi.table.snapshot import Snapshot
from cribpi.table.submissions import Submission
from cribpi.table.table import Table
from cribpi_bridge.inputs.gestures import Gestures
from cribpi_bridge.inputs.reporting import failures_reported
from cribpi_bridge.settings import Use

ONE_MOVE_SECONDS = 2.0  # presses this close together are one move of the peg
IN_USE_SECONDS = 60

_SIDES = ("first", "second", "third")
_TAPS: dict[Use, do.Tap] = {"undo": do.Undo(), "redo": do.Redo(), "go": do.Go(), "next_deal": do.NextDeal()}


class _Move(NamedTuple):
    peg: do.Peg
    revision: int  # the one that it made
    pressed_at: float


class ButtonUses:
    def __init__(self, table: Table, health: Health, admit: Callable[[], bool], gestures: Gestures) -> None:
        """`admit` lets in a phone that is asking alone, and says whether it did. Such a press does nothing else."""
        self._table, self._admit, self.gestures = table, admit, gestures
        self._health = health
        self._move: _Move | None = None
        self._pressed_at = -inf

    def __call__(self, use: Use) -> None:
        were_in_use, self._pressed_at = self.are_in_use(), time.monotonic()
        with failures_reported(self._table, self._health):
            if not were_in_use and self._admit():
                return
            if use in _TAPS:
                self._table.submit(Submission(_TAPS[use], "button"))
            elif use != "nothing":
                self._peg(*use.split("+"))

    def are_in_use(self) -> bool:
        """While they are, a press lets nobody in, so a stranger who keeps asking cannot take the players' presses."""
        now = self._table.now
        last = now.stored and now.stored.history.last
        if now.is_live and last and isinstance(last.action, do.Peg) and now.on_table.last_request is None:
            return True  # only a button pegs without a request's id
        return bool(now.stored) and time.monotonic() - self._pressed_at < IN_USE_SECONDS

    def _peg(self, which: str, points: str = "1") -> None:
        """A press that continues a move replaces it with a longer one, so that one Undo takes it all back."""
        side = _SIDES.index(which)
        with self._table.writing():
            now = self._table.now
            if not now.game or side >= now.game.setup.sides:
                return
            so_far = self._points_so_far(side, now)
            peg = do.Peg(side, min(so_far + int(points), HIGHEST_TARGET))
            after = self._table.submit(Submission(peg, "button", replaces_last=so_far > 0))
            self._move = _Move(peg, after.revision, time.monotonic())

    def _points_so_far(self, side: int, now: Snapshot) -> int:
        """Of the move that this press continues, if it does."""
        last = self._move
        if not last or (last.peg.seat, last.revision) != (side, now.revision):
            return 0
        has_won = now.game is not None and now.game.phase == "over"
        return 0 if has_won or time.monotonic() - last.pressed_at >= ONE_MOVE_SECONDS else last.peg.points
