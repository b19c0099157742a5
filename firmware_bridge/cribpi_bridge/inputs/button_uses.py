"""What a button does at the table."""

import time
from collections.abc import Callable
from math import inf

from cribpi.health import Health
from cribpi.rules import actions as do
from cribpi.table.submissions import Submission
from cribpi.table.table import Table
from cribpi_bridge.inputs.failure_reports import failures_reported
from cribpi_bridge.inputs.gestures import Gestures
from cribpi_bridge.inputs.peg_moves import PegMoves
from cribpi_bridge.settings import SIDE_USES, Use

IN_USE_SECONDS = 60

_TAPS: dict[Use, do.Tap] = {"undo": do.Undo(), "redo": do.Redo(), "go": do.Go(), "next_deal": do.NextDeal()}


class ButtonUses:
    def __init__(self, table: Table, health: Health, admit: Callable[[], bool], gestures: Gestures) -> None:
        """Takes `admit`, which lets in a phone that is asking alone, and says whether it did.

        Such a press does nothing else.
        """
        self._table, self._admit, self.gestures = table, admit, gestures
        self._health = health
        self.moves = PegMoves(table, health)
        self._pressed_at = -inf

    def __call__(self, use: Use) -> None:
        were_in_use, self._pressed_at = self.are_in_use(), time.monotonic()
        with failures_reported(self._table, self._health):
            if not were_in_use and self._admit():
                return
            if use in _TAPS:
                self._table.submit(Submission(_TAPS[use], "button"))
            elif use != "nothing":
                side, _, points = use.partition("+")
                self.moves.press(SIDE_USES.index(side), int(points or 1))

    def are_in_use(self) -> bool:
        """Returns whether the buttons are scoring.

        A press then lets nobody in, so a stranger who keeps asking cannot take the players' presses.
        """
        now = self._table.now
        last = now.stored and now.stored.history.last
        if now.is_live and last and isinstance(last.action, do.Peg) and now.on_table.last_request is None:
            return True  # only a button or a dial pegs without a request's id
        return bool(now.stored) and time.monotonic() - self._pressed_at < IN_USE_SECONDS
