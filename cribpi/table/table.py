"""The game that is being played. Every change is checked, then committed, and only then published."""

import dataclasses
import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any

import msgspec
from msgspec.structs import replace

from cribpi.health import Fault
from cribpi.rules.refusals import Conflict, Problem, Refusal
from cribpi.rules.setup import Setup, checked, checked_wins
from cribpi.storage import match_log, matches, results, state, wood_tallies
from cribpi.storage.matches import StoredMatch
from cribpi.storage.store import Store
from cribpi.table.error_codes import NO_GAME, STALE
from cribpi.table.latest import Latest
from cribpi.table.modes.base import Mode, Verdict
from cribpi.table.modes.camera import CameraMode
from cribpi.table.modes.dealt import DealtMode
from cribpi.table.modes.tapped import TappedMode
from cribpi.table.notices import Notice
from cribpi.table.preferences import Preferences
from cribpi.table.snapshot import Snapshot, TableGame
from cribpi.table.submissions import Submission, is_still_true


class Table:
    def __init__(self, store: Store, has_camera: bool = False) -> None:
        self.store, self._database, self._has_camera = store, store.database, has_camera
        self._health, self._preferences, self._is_demo = store.health, Preferences(), False
        self.writing = store.writing
        # A dial's win that is still waiting must come first. It returns False for a submission that it has used up.
        self.before_submission: Callable[[Submission], bool] = lambda _: True
        # An Undo can bring a score back, and a late copy of a tap that was shown as not entered must not then count.
        self._not_entered: deque[str] = deque(maxlen=100)
        self.latest = Latest(Snapshot(TableGame(), TappedMode(), None, self._preferences, (), False, 0))
        with self._database.lock:
            store.on_change, store.health.on_change = self._reload, self.refresh
            self._reload()

    @property
    def now(self) -> Snapshot:
        return self.latest.value

    def close(self) -> None:
        self.latest.close()

    def was_taken(self, request: str | None) -> bool:
        return state.was_taken(self._database, request)

    def submit(self, submission: Submission) -> Snapshot:
        """Enters a tap, or raises a `Problem`. A request that was already taken changes nothing."""
        with self.writing():
            if not self.was_taken(submission.id) and self.before_submission(submission):
                self._enter(self._judge(submission), submission)
            return self.now

    def start(
        self,
        setup: Setup,
        request: str | None = None,
        revision: int | None = None,
        earlier_wins: tuple[int, ...] | None = None,
        seed: str = "",
    ) -> Snapshot:
        """Starts a match.

        Whatever was on the table stays stored, and can be resumed. Without `earlier_wins`, their tally stands.
        A game with a given `seed` is not fairly dealt, and so is not rated.
        """
        database = self._database
        with self.writing():
            if not self.was_taken(request):
                setup = checked(setup)
                self._check_revision(revision)
                with database.transaction():
                    match = matches.add_match(database, setup, secrets.token_hex(8), date.today().isoformat())
                    if seed:
                        matches.save_seed(database, match, seed)
                        matches.leave_out(database, match, 1, True)
                    stored = matches.load_match(database, match)
                    if earlier_wins is not None:
                        wood_tallies.set_wins(database, stored.players, checked_wins(setup, earlier_wins))
                    on_table = self._save_replacement(stored, request)
                    state.forget_recovery(database)
                self.store.note_ids()
                self._publish_replacement(on_table)
                self._health.report("storage", None)  # news of a recovery was about the game that has left
            return self.now

    def resume(self, match: int, request: str | None = None, revision: int | None = None) -> Snapshot:
        with self.writing():
            if not self.was_taken(request):
                self._check_revision(revision)
                stored = matches.load_match(self._database, match)
                with self._database.transaction():
                    on_table = self._save_replacement(stored, request)
                self._publish_replacement(on_table)
            return self.now

    def prefer(self, **changes: Any) -> Snapshot:
        with self.writing():
            preferences = replace(self._preferences, **changes)
            with self._database.transaction():
                state.save_preferences(self._database, matches.text(preferences))
            self._preferences = preferences
            self.refresh()
            return self.now

    def update_mode(self, revision: int, mode: Mode) -> None:
        """Changes the mode's state without a move, unless the game has moved on from this revision."""
        with self._database.lock:
            now = self.now
            if now.revision == revision and type(mode) is type(now.mode) and mode != now.mode:
                self._publish(now.on_table, mode, now.notice)

    def tell(self, notice: Notice) -> None:
        """Shows the phones a notice, which lasts until the next move."""
        with self._database.lock:
            self._publish(self.now.on_table, self.now.mode, notice)

    def refresh(self) -> None:
        """Wakes every reader, after a change to something other than the game."""
        with self._database.lock:
            self._publish(self.now.on_table, self.now.mode, self.now.notice)

    def begin_demo(self) -> None:
        self._is_demo = True
        self.refresh()

    def end_demo(self) -> None:
        """Sends the demo's simulated players away, with their camera."""
        with self.writing():
            if self._is_demo:
                self._is_demo = False
                self.prefer(camera=False)

    def _judge(self, submission: Submission) -> Verdict:
        now = self.now
        stored = now.stored
        if stored and not now.is_demo and (repeat := now.mode.already_entered(stored, submission)):
            return repeat
        is_true = is_still_true(submission, now.revision, now.on_table.last_request, stored)
        if not is_true or submission.id in self._not_entered:
            if submission.source == "phone" and submission.id:
                self._not_entered.append(submission.id)
            raise Conflict(STALE)
        if not stored:
            raise Refusal(NO_GAME)
        return now.mode.judge(stored, submission)

    def _enter(self, verdict: Verdict, submission: Submission) -> None:
        """Commits all of the commands or none, as one revision."""
        old, database = self.now, self._database
        assert old.stored
        before, on_table = old.stored.history.match, old.on_table
        with database.transaction():
            noted = matches.with_notes(database, old.stored, verdict.throw, verdict.unrates)
            stored = match_log.append(database, noted, verdict.commands)
            if results_changed := stored.history.match.results is not before.results:
                results.place_last(database, stored.id, is_just_won=True)
            if verdict.commands or submission.source == "phone":  # a phone's next tap may be queued behind it
                on_table = TableGame(old.revision + 1, submission.id, stored, on_table.previous)
                state.advance(database, on_table.revision, submission.id, stored.id)
        mode = verdict.mode or old.mode.after(submission, before.game, stored.history.match.game)
        # Publishing comes after all writing: the listeners that it wakes would otherwise be served before this tap's reply.
        self.store.note_commit(on_table.revision)
        self._publish(dataclasses.replace(on_table, stored=stored), mode, verdict.notice)
        if results_changed:
            self.store.backups.request()

    def _check_revision(self, revision: int | None) -> None:
        if revision not in (None, self.now.revision):
            raise Conflict(STALE)

    def _save_replacement(self, stored: StoredMatch, request: str | None) -> TableGame:
        leaving, previous = self.now.stored, self.now.on_table.previous
        if leaving and leaving.id != stored.id:
            results.give_up_places(self._database, leaving.id)
            # An untouched game is not worth going back to.
            previous = leaving.id if leaving.logged else previous
        previous = None if previous == stored.id else previous
        state.advance(self._database, self.now.revision + 1, request, stored.id)
        state.note_previous(self._database, previous)
        return TableGame(self.now.revision + 1, request, stored, previous)

    def _publish_replacement(self, on_table: TableGame) -> None:
        old, notice = self.now, None
        if old.is_live and old.stored and on_table.stored and on_table.stored.id != old.stored.id:
            notice = Notice("replaced", old.standing)
        self.store.note_commit(on_table.revision)
        self._publish(on_table, None, notice)

    def _reload(self) -> None:
        """Catches up with the database, which the archive, a restore or a recovery has changed."""
        saved, stored = state.load(self._database), None
        self._preferences = Preferences()
        with suppress(msgspec.DecodeError, TypeError):
            self._preferences = msgspec.json.decode(saved.preferences, type=Preferences)
        try:
            stored = matches.load_match(self._database, saved.match) if saved.match else None
        except Problem:
            if not self._health.fault_of("storage"):
                self._health.report("storage", Fault("storage", "unreadable_match"))
        revision = max(saved.revision, self.store.folder.revision.read())
        on_table = TableGame(revision, saved.last_request, stored, saved.previous)
        if revision == self.now.revision:
            self._publish(on_table, self.now.mode, self.now.notice)
        else:
            self._publish(on_table, None, None)

    def _publish(self, on_table: TableGame, mode: Mode | None, notice: Notice | None) -> None:
        """Publishes a snapshot. A mode starts afresh if none is given, or if the cards now come from somewhere else."""
        kind = self._kind_of_mode(on_table.stored)
        mode = mode if mode is not None and type(mode) is kind else kind()
        faults, serial = self._health.faults, self.now.serial + 1
        self.latest.publish(
            Snapshot(on_table, mode, notice, self._preferences, faults, self._is_demo, serial)
        )

    def _kind_of_mode(self, stored: StoredMatch | None) -> type[Mode]:
        if stored and stored.history.match.setup.opponent:
            return DealtMode
        is_wanted = self._preferences.camera and self._preferences.scoring != "numbers"
        return (
            CameraMode
            if self._has_camera and is_wanted and not self._health.fault_of("camera")
            else TappedMode
        )
