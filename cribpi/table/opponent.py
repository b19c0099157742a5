"""The board as one more hand at the table, which plays at a person's pace."""

import threading
import time
from functools import partial

from cribpi.player import levels
from cribpi.player.reasons import why
from cribpi.rules import actions as do
from cribpi.rules.refusals import Failure, Problem, Refusal
from cribpi.storage import matches
from cribpi.table import against
from cribpi.table.adviser import Adviser
from cribpi.table.faults import Fault
from cribpi.table.judging import Stale, Submission
from cribpi.table.snapshot import Hint, Snapshot
from cribpi.table.table import Table

PACE_SECONDS = 1.2  # for a card or a go, and the other waits are parts of it
RETRY_SECONDS = 2.0


class Opponent:
    def __init__(self, table: Table, adviser: Adviser) -> None:
        self._table, self._adviser, self._stopping = table, adviser, threading.Event()
        self._thread = threading.Thread(target=self._run, name="opponent", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._table.publish()
        self._thread.join()

    def hint(self, revision: int) -> Snapshot:
        """It leaves the game unrated."""
        table = self._table
        now = table.now
        position = now.stored and now.is_against_the_board and against.own_position(now.stored)
        if not position or now.revision != revision:
            raise Stale("stale")
        if not (choices := self._adviser.advise(position).choices):
            raise Refusal("no_such_hand_left")
        best, other = choices[0].cards, choices[1 if position.is_a_throw else -1].cards
        has_a_rival = [each.rank for each in best] != [each.rank for each in other]
        hint = Hint(best, other, why(position, best, other) if has_a_rival else None)
        with table.writing():
            if not table.now.stored or table.now.revision != revision:
                raise Stale("stale")
            with table.database.transaction():
                stored = matches.with_notes(table.database, table.now.stored, None, unrate=True)
            table.publish(stored=stored, hint=hint)
            return table.now

    def _run(self) -> None:
        seen = None
        while not self._stopping.is_set() and not self._table.latest.closed:
            seen = self._table.latest.wait(seen, 3600)
            try:
                self._take_turn(seen)
                self._table.report("opponent", None)
            except Stale:
                pass  # the person moved first, as by Undo
            except Problem as problem:
                if isinstance(problem, Failure) and problem.code == "no_adviser":
                    self._table.report("opponent", Fault("opponent", "no_adviser"))
                self._stopping.wait(RETRY_SECONDS)
                seen = None

    def _take_turn(self, now: Snapshot) -> None:
        if not now.stored or not now.game or not (level := now.game.setup.opponent):
            return
        began = time.monotonic()
        if now.lingers:
            if not self._stopping.wait(1.5 * PACE_SECONDS):
                self._table.publish(lingered_on=now.revision)
        elif move := against.next_move(now.stored, partial(levels.choose, self._adviser.advise, level)):
            pause = PACE_SECONDS * (0.35 if isinstance(move, do.CribCard) else 1)
            if not self._stopping.wait(began + pause - time.monotonic()):
                self._table.submit(Submission(move, "opponent", revision=now.revision))
