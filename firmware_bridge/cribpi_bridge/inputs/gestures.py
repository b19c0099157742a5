"""The first two buttons held together: a new game, or back from one; or, held longer, switching off.

The lights show what is on offer, and letting go is what does it.
"""

import threading
import time
from collections.abc import Callable

from msgspec.structs import replace

from cribpi.board.signs import Sign
from cribpi.health import Health
from cribpi.rules import actions as do
from cribpi.rules.match import next_dealer
from cribpi.rules.setup import Setup
from cribpi.table.submissions import Submission
from cribpi.table.table import Table
from cribpi.words.names import NAMELESS
from cribpi_bridge.inputs.failure_reports import failures_reported

# What is on offer after each further wait. A book left on the buttons outlasts them all, and does nothing.
STAGES: tuple[tuple[float, Sign | None], ...] = ((1.2, "new_game"), (4, "switch_off"), (6, None))
CONFIRM_SECONDS = 10


class Gestures:
    def __init__(
        self, table: Table, health: Health, switch_off: Callable[[], None] | None, sides: int = 2
    ) -> None:
        """Takes in `sides` how many the buttons can peg for."""
        self._table, self._switch_off, self._sides = table, switch_off, sides
        self._health = health
        self._offered: Sign | None = None
        self._asked: tuple[int, float] | None = None  # at which revision, and when

    @property
    def sign(self) -> Sign | None:
        return self._offered or ("confirm" if self._is_asking() else None)

    def follow(self, let_go: threading.Event) -> None:
        """Returns when the hold is over."""
        confirming = self._is_asking()
        for seconds, sign in STAGES:
            if let_go.wait(seconds):
                break
            self._offer(self._available(sign))
        chosen, self._asked = self._offered, None
        with failures_reported(self._table, self._health):
            if chosen == "new_game":
                self._new_game(confirming)
            elif chosen == "go_back":
                self._go_back()
            elif chosen == "switch_off" and self._switch_off:
                self._switch_off()
        self._offer(None)

    def _available(self, sign: Sign | None) -> Sign | None:
        """Returns what this hold would do now.

        In a game that is new already, the same hold goes back to the game before it.
        """
        if sign == "new_game" and self._table.now.match_to_go_back_to:
            return "go_back"
        return None if sign == "switch_off" and not self._switch_off else sign

    def _go_back(self) -> None:
        now = self._table.now
        if match := now.match_to_go_back_to:
            self._table.resume(match, revision=now.revision)

    def _new_game(self, confirmed: bool) -> None:
        table = self._table
        with table.writing():
            now = table.now
            nameless = Setup(NAMELESS[: self._sides])
            if not now.stored or not now.game:
                self._table.start(nameless)
            elif now.is_live and now.game.phase == "over":
                table.submit(Submission(do.NextGame(), "button"))
            elif now.is_live and not confirmed:
                self._asked = now.revision, time.monotonic()
            # The buttons could not score it.
            elif now.game.setup.sides > self._sides or now.game.setup.opponent:
                self._table.start(nameless)
            elif now.stored.history.entries:  # otherwise the game on the table is new already
                self._table.start(replace(now.game.setup, dealer=next_dealer(now.game)))

    def _is_asking(self) -> bool:
        """Returns whether the board is waiting for a confirmation. Any move at the table answers no."""
        asked = self._asked
        if not asked:
            return False
        return asked[0] == self._table.now.revision and time.monotonic() - asked[1] < CONFIRM_SECONDS

    def _offer(self, sign: Sign | None) -> None:
        self._offered = sign
        self._table.refresh()  # wakes the lights
