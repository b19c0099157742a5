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

from cribpi.faults import Fault, Part
from cribpi.latest import Latest
from cribpi.rules import history as histories
from cribpi.rules import keys
from cribpi.rules.actions import Tap
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.setup import Setup, checked
from cribpi.table import store
from cribpi.table.backups import Backups
from cribpi.table.database import Database, StorageFailure, stand_in
from cribpi.table.folder import Folder
from cribpi.table.opening import open_database
from cribpi.table.preferences import Preferences
from cribpi.table.snapshot import Snapshot
from cribpi.table.store import StoredMatch
from cribpi.words.faults import fault_text

_UNTIL_THE_NEXT_TAP = ("disk_full", "admitted")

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
            if not self._taken(request):
                setup = checked(setup)
                with self.database.transaction():
                    match = store.add_match(
                        self.database, setup, secrets.token_hex(8), date.today().isoformat()
                    )
                    stored = store.load_match(self.database, match)
                    self._advance(match, request)
                    self.database.rows("UPDATE state SET recovery = NULL")
                self._announce(stored, request)
                if any(fault.code != "damaged" for fault in self.now.faults if fault.part == "storage"):
                    self.report("storage", None)  # news of a recovery was about the game that has just left
            return self.now

    def resume(self, match: int, request: str | None = None) -> Snapshot:
        with self.writing():
            if not self._taken(request):
                stored = store.load_match(self.database, match)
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
            if self._taken(request):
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
                self.database.rows("UPDATE state SET preferences = ?", store.text(preferences))
            self.publish(preferences=preferences)
            return self.now

    def report(self, part: Part, fault: Fault | None) -> None:
        if fault in self.now.faults:  # without the lock: a failing strip says so again and again
            return
        with self.database.lock:
            faults = {each.part: each for each in self.now.faults}
            if faults.get(part) != fault:
                log.warning("%s", fault_text(fault) if fault else f"The {part} fault has cleared.")
                self.publish(faults=tuple(filter(None, {**faults, part: fault}.values())))

    def publish(self, **changes: Any) -> None:
        with self.database.lock:
            self.latest.publish(dataclasses.replace(self.now, serial=self.now.serial + 1, **changes))

    def reload(self) -> None:
        """After names or notes of the match on the table may have changed."""
        with self.database.lock:
            self.publish(stored=self.now.stored and store.load_match(self.database, self.now.stored.id))

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self.database.lock:
            if not self._opened and (fault := self._open()):
                raise StorageFailure("not_saved", detail=fault.detail)
            yield

    def require_open(self) -> None:
        """A copy of the stand-in would pass for a backup with no games."""
        with self.writing():
            pass

    def close(self) -> None:
        self.latest.close()
        self.backups.close()
        self.database.close()
        self.folder.release()

    def _open(self) -> Fault | None:
        """The fault that keeps it shut, if any."""
        connection, shut = open_database(self.folder)
        self.database.connection.close()
        self.database.connection, self._opened = connection, not shut
        self.rewrites += 1
        [(revision, request, match, saved, recovery)] = self.database.rows(
            "SELECT revision, last_request, match, preferences, recovery FROM state"
        )
        stored, preferences, fault = None, Preferences(), shut
        with suppress(msgspec.DecodeError, TypeError):
            preferences = msgspec.json.decode(saved, type=Preferences)
        with suppress(msgspec.DecodeError, TypeError):
            fault = msgspec.json.decode(recovery, type=Fault)
        try:
            stored = store.load_match(self.database, match) if match else None
        except Problem:
            fault = fault or Fault("storage", "unreadable_match")
        revision = max(revision, self.folder.highest_revision())
        self.publish(revision=revision, last_request=request, stored=stored, preferences=preferences)
        self.report("storage", fault)
        return shut

    def _apply(self, stored: StoredMatch, tap: Tap, request: str | None) -> None:
        before = stored.history.match
        command = keys.resolve(before.game, tap)
        history = histories.apply(stored.history, command)
        results_changed = history.match.results is not before.results
        with self.database.transaction():
            store.log_commands(self.database, stored.id, stored.logged, [command])
            if results_changed:
                store.save_results(self.database, stored.id, store.result_rows(history, before.results))
            if history.match.finished != before.finished:
                store.mark_finished(self.database, stored.id, history.match.finished)
            self._advance(stored.id, request)
        if results_changed:
            kept = sum(map(operator.is_, before.results, history.match.results))
            self.rewrites += kept < len(before.results)
        self._announce(stored._replace(history=history, logged=stored.logged + 1), request)
        if results_changed:
            self.backups.request()

    def _taken(self, request: str | None) -> bool:
        return request is not None and bool(
            self.database.rows("SELECT 1 FROM requests WHERE id = ?", request)
        )

    def _advance(self, match: int, request: str | None) -> None:
        if request is not None:
            self.database.rows("INSERT INTO requests VALUES (?)", request)
        self.database.rows(
            "UPDATE state SET revision = ?, last_request = ?, match = ?",
            self.now.revision + 1,
            request,
            match,
        )

    def _announce(self, stored: StoredMatch, request: str | None) -> None:
        revision = self.now.revision + 1
        faults = tuple(fault for fault in self.now.faults if fault.code not in _UNTIL_THE_NEXT_TAP)
        self.folder.note_revision(revision)
        self.publish(revision=revision, last_request=request, stored=stored, faults=faults)
