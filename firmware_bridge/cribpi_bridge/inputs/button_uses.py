"""What a button does at the table."""

import time
from collections.abc import Callable
from typing import NamedTuple

from cribpi.rules import actions as do
from cribpi.rules.setup import HIGHEST_TARGET
from cribpi.table.moments import Seen
from cribpi.table.notices import Notice
from cribpi.table.table import Table
from cribpi_bridge.inputs.gestures import Gestures
from cribpi_bridge.inputs.reporting import failures_reported
from cribpi_bridge.settings import Use

ONE_MOVE_SECONDS = 2.0  # presses this close together are one move of the peg

_SIDES = ("first", "second", "third")
_TAPS: dict[Use, do.Tap] = {"undo": do.Undo(), "redo": do.Redo(), "go": do.Go()}


class _Move(NamedTuple):
    peg: do.Peg
    revision: int  # the one that it made
    pressed_at: float


class ButtonUses:
    def __init__(self, table: Table, admit: Callable[[], bool], gestures: Gestures) -> None:
        """`admit` lets in a phone that is asking to join, if there is one; that press then does nothing else."""
        self._table, self._admit, self.gestures = table, admit, gestures
        self._move: _Move | None = None

    def __call__(self, use: Use) -> None:
        with failures_reported(self._table):
            if self._admit():
                self._table.publish(notice=Notice("admitted"))
            elif use == "undo" and self.gestures.take_back():
                return
            elif use == "next_deal":  # as on a phone, a second press does not pass the deal again
                self._table.submit(do.NextDeal(), seen=Seen())
            elif use in _TAPS:
                self._table.submit(_TAPS[use])
            elif use != "nothing":
                self._peg(*use.split("+"))

    def _peg(self, which: str, points: str = "1") -> None:
        """A press that continues a move replaces it with a longer one, so that one Undo takes it all back."""
        side = _SIDES.index(which)
        with self._table.writing():
            now = self._table.now
            if not now.game or side >= now.game.setup.sides:
                return
            last, peg = self._move, do.Peg(side, int(points))
            commands: list[do.Command] = [peg]
            is_next = (
                last and (last.peg.seat, last.revision) == (side, now.revision) and now.game.phase != "over"
            )
            if last and is_next and time.monotonic() - last.pressed_at < ONE_MOVE_SECONDS:
                peg = do.Peg(side, min(last.peg.points + peg.points, HIGHEST_TARGET))
                commands = [do.Undo(), peg]
            self._move = _Move(peg, self._table.enter(commands).revision, time.monotonic())
