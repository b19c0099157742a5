"""Check, commit, publish."""

import dataclasses
import logging
import operator
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from typing import Any

import msgspec
from msgspec.structs import replace

from cribpi.rules import history as histories
from cribpi.rules import taps
from cribpi.rules.actions import Tap
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.setup import Setup, checked
from cribpi.storage import matches, results, state
from cribpi.storage.backups import Backups
from cribpi.storage.database import Database, StorageFailure, stand_in
from cribpi.storage.folder import Folder
from cribpi.storage.matches import StoredMatch
from cribpi.storage.opening import open_database
from cribpi.table.faults import Fault
from cribpi.table.latest import Latest
from cribpi.table.preferences import Preferences
from cribpi.table.snapshot import Snapshot
from cribpi.words.faults import Part

log = logging.getLogger(__name__)


class Stale(Problem):
    pass


class Table:
    def __init__(self, folder: Folder) -> None:
        folder.hold()
        self.folder = folder
        self.latest = Latest(Snapshot())
        self.database = Database(stand_in())
        self.rewrites = 0  # how often stored results have changed other than by one being added
        self._opened = False
        try:
            self._open()
        except BaseException:
            folder.release()
            raise
        self.backups = Backups(
            folder, self.database, lambda: self.report("storage", Fault("storage", "damaged"))
        )

    @property
    def now(self) -> Snapshot:
        return self.latest.value

    def start(self, setup: Setup, request: str | None = None) -> Snapshot:
        """Whatever was on the table stays stored, and can be resumed."""
        with self.writing():
            if not state.was_taken(self.database, request):
                setup = checked(setup)
                with self.database.transaction():
                    match = matches.add_match(
                        self.database, setup, secrets.token_hex(8), date.today().isoformat()
                    )
                    stored = matches.load_match(self.database, match)
                    self._advance(match, request)
                    state.forget_recovery(self.database)
                self._announce(stored, request)
                if any(fault.code != "damaged" for fault in self.now.faults if fault.part == "storage"):
                    self.report("storage", None)  # news of a recovery was about the game that has just left
            return self.now

    def resume(self, match: int, request: str | None = None) -> Snapshot:
        with self.writing():
            if not state.was_taken(self.database, request):
                stored = matches.load_match(self.database, match)
                with self.database.transaction():
                    self._advance(match, request)
                self._announce(stored, request)
            return self.now

    def submit(
        self, tap: Tap, request: str | None = None, revision: int | None = None, after: str | None = None
    ) -> Snapshot:
        """A request that was already taken changes nothing. A button gives no request, and is never stale."""
        with self.writing():
            now = self.now
            if state.was_taken(self.database, request):
                return now
            if revision not in (None, now.revision) or after not in (None, now.last_request):
                raise Stale("stale")
            if not now.stored:
                raise Refusal("no_game")
            self._apply(now.stored, tap, request)
            return self.now

    def prefer(self, **changes: Any) -> Snapshot:
        with self.writing():
            preferences = replace(self.now.preferences, **changes)
            with self.database.transaction():
                state.save_preferences(self.database, matches.text(preferences))
            self.publish(preferences=preferences)
            return self.now

    def report(self, part: Part, fault: Fault | None) -> None:
        if fault in self.now.faults:  # without the lock: a failing strip says so again and again
            return
        with self.database.lock:
            faults = {each.part: each for each in self.now.faults}
            if faults.get(part) != fault:
                log.warning("%s", fault.text if fault else f"The {part} fault has cleared.")
                self.publish(faults=tuple(filter(None, {**faults, part: fault}.values())))

    def publish(self, **changes: Any) -> None:
        with self.database.lock:
            self.latest.publish(dataclasses.replace(self.now, serial=self.now.serial + 1, **changes))

    def reload(self) -> None:
        """After names or notes of the match on the table may have changed."""
        with self.database.lock:
            self.publish(stored=self.now.stored and matches.load_match(self.database, self.now.stored.id))

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self.database.lock:
            if not self._opened and (fault := self._open()):
                raise StorageFailure("not_saved", detail=fault.detail)
            yield

    def require_open(self) -> None:
        """Raises unless the real database is open, so that a copy of the empty stand-in never passes for a backup."""
        with self.writing():
            pass

    def close(self) -> None:
        self.latest.close()
        self.backups.close()
        self.database.close()
        self.folder.release()

    def _open(self) -> state.Recovery | None:
        """Returns what keeps it shut, if any."""
        connection, shut = open_database(self.folder)
        self.database.connection.close()
        self.database.connection, self._opened = connection, not shut
        self.rewrites += 1
        revision, request, match, saved, recovery = state.load(self.database)
        stored, preferences, trouble = None, Preferences(), shut or recovery
        fault = Fault("storage", trouble.code, trouble.detail) if trouble else None
        with suppress(msgspec.DecodeError, TypeError):
            preferences = msgspec.json.decode(saved, type=Preferences)
        try:
            stored = matches.load_match(self.database, match) if match else None
        except Problem:
            fault = fault or Fault("storage", "unreadable_match")
        revision = max(revision, self.folder.highest_revision())
        self.publish(revision=revision, last_request=request, stored=stored, preferences=preferences)
        self.report("storage", fault)
        return shut

    def _apply(self, stored: StoredMatch, tap: Tap, request: str | None) -> None:
        before = stored.history.match
        command = taps.resolve(before.game, tap)
        history = histories.apply(stored.history, command)
        results_changed = history.match.results is not before.results
        with self.database.transaction():
            matches.log_commands(self.database, stored.id, stored.logged, [command])
            if results_changed:
                results.save_results(self.database, stored.id, results.result_rows(history, before.results))
            if history.match.finished != before.finished:
                matches.mark_finished(self.database, stored.id, history.match.finished)
            self._advance(stored.id, request)
        if results_changed:
            kept = sum(map(operator.is_, before.results, history.match.results))
            self.rewrites += kept < len(before.results)
        self._announce(stored._replace(history=history, logged=stored.logged + 1), request)
        if results_changed:
            self.backups.request()

    def _advance(self, match: int, request: str | None) -> None:
        state.advance(self.database, self.now.revision + 1, request, match)

    def _announce(self, stored: StoredMatch, request: str | None) -> None:
        revision = self.now.revision + 1
        faults = tuple(fault for fault in self.now.faults if fault.code != "disk_full")
        self.folder.note_revision(revision)
        self.publish(revision=revision, last_request=request, stored=stored, faults=faults, notice=None)
