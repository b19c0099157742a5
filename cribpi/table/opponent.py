"""The board as one more player at the table, which plays at a person's pace."""

import threading
import time
from functools import partial

from msgspec.structs import replace

from cribpi.health import Fault, Health
from cribpi.player import levels
from cribpi.rules import actions as do
from cribpi.rules.refusals import Conflict, Problem, Refusal
from cribpi.storage.database import StorageFailure
from cribpi.table import dealt_game
from cribpi.table.adviser import Adviser
from cribpi.table.error_codes import NO_HINT, STALE
from cribpi.table.first_game import is_a_first_game
from cribpi.table.modes.dealt import DealtMode
from cribpi.table.snapshot import Snapshot
from cribpi.table.submissions import Hint, Seen, Submission
from cribpi.table.table import Table

PACE_SECONDS = 1.2  # for a card or a go, and the other waits are parts of it
RETRY_SECONDS = 2.0


class Opponent:
    def __init__(self, table: Table, health: Health, adviser: Adviser) -> None:
        self._table, self._health, self._adviser = table, health, adviser
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="opponent", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._table.refresh()
        self._thread.join()

    def hint(self, revision: int) -> Snapshot:
        """Shows the person their best choice, which leaves the game unrated."""
        now = self._table.now
        if now.revision != revision:
            raise Conflict(STALE)
        if not (
            now.stored
            and isinstance(now.mode, DealtMode)
            and (position := dealt_game.own_position(now.stored))
        ):
            raise Refusal(NO_HINT)
        hint = Hint(position, self._adviser.explain(position))
        return self._table.submit(Submission(hint, "opponent", Seen(revision)))

    def _run(self) -> None:
        seen = None
        while not self._stopping.is_set() and not self._table.latest.closed:
            seen = self._table.latest.wait(seen, 3600)
            try:
                self._take_turn(seen)
                self._health.report("opponent", None)
            except Conflict:
                pass  # the person moved first, as by Undo
            except Problem as problem:
                self._health.report("opponent", _fault_for(problem))
                self._stopping.wait(RETRY_SECONDS)
                seen = None

    def _take_turn(self, now: Snapshot) -> None:
        if not now.stored or not now.game or not (level := now.game.setup.opponent):
            return
        began = time.monotonic()
        if isinstance(now.mode, DealtMode) and now.mode.shows_last_card(now.stored):
            if not self._stopping.wait(1.5 * PACE_SECONDS):
                self._table.update_mode(now.revision, replace(now.mode, has_paused=True))
        elif move := dealt_game.next_move(now.stored, partial(levels.choose, self._adviser.advise, level)):
            pause = PACE_SECONDS * (
                0.35 if isinstance(move, do.CribCard) else 2 if is_a_first_game(now.stored) else 1
            )
            if not self._stopping.wait(began + pause - time.monotonic()):
                self._table.submit(Submission(move, "opponent", Seen(now.revision)))


def _fault_for(problem: Problem) -> Fault:
    """Returns the fault to show on the phones, since the board's own move has nobody to answer to."""
    if isinstance(problem, StorageFailure):
        return Fault("opponent", "disk_full", problem.facts.get("detail", ""))
    return Fault("opponent", "no_adviser")
