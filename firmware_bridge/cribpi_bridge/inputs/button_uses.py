"""What a button does at the table."""

import logging
import time
from collections.abc import Callable

from cribpi.rules import actions as do
from cribpi.rules.refusals import Problem
from cribpi.rules.setup import HIGHEST_TARGET
from cribpi.storage.database import StorageFailure
from cribpi.table.faults import Fault
from cribpi.table.notices import Notice
from cribpi.table.table import Table
from cribpi.words.problems import explain
from cribpi_bridge.inputs.gestures import Gestures
from cribpi_bridge.settings import Use

ONE_MOVE_SECONDS = 2.0  # presses this close together are one move of the peg

_SIDES = ("first", "second", "third")
_TAPS: dict[Use, do.Tap] = {"undo": do.Undo(), "redo": do.Redo(), "go": do.Go(), "next_deal": do.NextDeal()}

log = logging.getLogger(__name__)


class ButtonUses:
    def __init__(self, table: Table, admit: Callable[[], bool], gestures: Gestures) -> None:
        """`admit` lets in a phone that is asking to join, if there is one; that press then does nothing else."""
        self._table, self._admit, self.gestures = table, admit, gestures
        self._move: tuple[do.Peg, int, float] | None = (
            None  # the last peg, the revision that it made, and when
        )

    def __call__(self, use: Use) -> None:
        try:
            if self._admit():
                self._table.publish(notice=Notice("admitted"))
            elif use == "undo" and self.gestures.take_back():
                return
            elif use in _TAPS:
                self._table.submit(_TAPS[use])
            elif use != "nothing":
                self._peg(*use.split("+"))
        except StorageFailure as failure:  # a button gets no reply, so the phones are told instead
            self._table.report("storage", Fault("storage", "disk_full", failure.facts["detail"]))
        except Problem as problem:
            log.info("A button did nothing: %s", explain(problem, self._table.now.names))

    def _peg(self, which: str, points: str = "1") -> None:
        """A press that continues a move replaces it with a longer one, so that one Undo takes it all back."""
        side = _SIDES.index(which)
        with self._table.writing():
            now = self._table.now
            if not now.game or side >= now.game.setup.sides:
                return
            commands: list[do.Command] = [do.Peg(side, int(points))]
            if self._move and now.game.phase != "over":
                peg, revision, pressed_at = self._move
                if (peg.seat, revision) == (
                    side,
                    now.revision,
                ) and time.monotonic() - pressed_at < ONE_MOVE_SECONDS:
                    commands = [do.Undo(), do.Peg(side, min(peg.points + int(points), HIGHEST_TARGET))]
            assert isinstance(commands[-1], do.Peg)
            self._move = commands[-1], self._table.enter(commands).revision, time.monotonic()
