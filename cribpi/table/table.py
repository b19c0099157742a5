"""Check, commit, publish."""

import dataclasses
import logging
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from cribpi.rules import history as histories
from cribpi.rules.actions import Command
from cribpi.rules.notation.writer import write_body
from cribpi.rules.refusals import Problem
from cribpi.rules.setup import Setup, checked, checked_wins
from cribpi.storage import imports, matches, opening, restoring, results, state, texts, wood
from cribpi.storage.backups import Backups
from cribpi.storage.database import CannotCopy, Database, StorageFailure, not_saved, serialise, stand_in
from cribpi.storage.folder import Folder
from cribpi.storage.matches import StoredMatch
from cribpi.table.faults import Fault
from cribpi.table.judging import Stale, Submission, Verdict, judge, undos_after, untapped_after
from cribpi.table.latest import Latest
from cribpi.table.notices import Notice
from cribpi.table.preferences import Preferences
from cribpi.table.snapshot import Snapshot
from cribpi.words.faults import Part

log = logging.getLogger(__name__)


class Table:
    def __init__(self, folder: Folder) -> None:
        folder.hold()
        self.folder = folder
        self.latest = Latest(Snapshot())
        self.database = Database(stand_in())
        self._opened, self._bulk_work = False, threading.Lock()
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

    def was_taken(self, request: str | None) -> bool:
        return state.was_taken(self.database, request)

    def start(
        self,
        setup: Setup,
        request: str | None = None,
        revision: int | None = None,
        earlier_wins: tuple[int, ...] | None = None,
    ) -> Snapshot:
        """Whatever was on the table stays stored, and can be resumed. Without `earlier_wins`, their tally stands."""
        with self.writing():
            if not self.was_taken(request):
                setup = checked(setup)
                self._check_revision(revision)
                with self.database.transaction():
                    uid, today = secrets.token_hex(8), date.today().isoformat()
                    match = matches.add_match(self.database, setup, uid, today)
                    stored = matches.load_match(self.database, match)
                    if earlier_wins is not None:
                        wood.set_wins(self.database, stored.players, checked_wins(setup, earlier_wins))
                    self._store_replacement(match, request)
                    state.forget_recovery(self.database)
                self._note_ids()
                self._announce_replacement(stored, request)
                if any(fault.code != "damaged" for fault in self.now.faults if fault.part == "storage"):
                    self.report("storage", None)  # news of a recovery was about the game that has just left
            return self.now

    def resume(self, match: int | None, request: str | None = None, revision: int | None = None) -> Snapshot:
        """None clears the table."""
        with self.writing():
            if not self.was_taken(request):
                self._check_revision(revision)
                self._swap(match, request)
            return self.now

    def submit(self, submission: Submission) -> Snapshot:
        """A request that was already taken changes nothing."""
        with self.writing():
            if not self.was_taken(submission.id):
                verdict = judge(self.now, submission)
                if verdict.swaps:
                    self._swap(self.now.previous, submission.id, 0 if verdict.swaps == "back" else None)
                else:
                    self._enter(verdict, submission)
            return self.now

    def extend(self, stored: StoredMatch, commands: Sequence[Command]) -> StoredMatch:
        """Adds to a match's log, with all that follows from it. The caller holds the transaction."""
        database, history, logged = self.database, stored.history, []
        for command in commands:
            history = histories.apply(history, command)
            logged.append(matches.text(history.last_command))
        matches.log_commands(database, stored.id, stored.logged, logged)
        before, match = stored.history.match, history.match
        stored = stored._replace(history=history, logged=stored.logged + len(logged))
        if match.results is not before.results:
            results.save_results(database, stored.id, results.result_rows(history, before.results))
        if match.finished != before.finished:
            matches.mark_finished(database, stored.id, match.finished)
            texts.save(database, stored.id, write_body(texts.record_of(database, stored), history))
        return stored

    def prefer(self, **changes: Any) -> Snapshot:
        with self.writing():
            preferences = replace(self.now.preferences, **changes)
            with self.database.transaction():
                state.save_preferences(self.database, matches.text(preferences))
            self.publish(preferences=preferences)
            return self.now

    def end_demo(self) -> None:
        """Its simulated players leave the table."""
        with self.writing():
            if self.now.is_demo:
                self.publish(is_demo=False, question=None)
                self.prefer(camera=False)

    def restore(self, copy: Path) -> Path:
        """Goes back to a backup, of which this copy is used up. Returns where the games that were here are kept."""
        with self.alone():
            unreadable = restoring.prepare(copy)
            with self.writing():
                self._note_ids()
                kept = restoring.restore_live(self.folder, self.database, copy, unreadable)
                self._load(None)
                self.publish(notice=Notice("restored"))
        self.backups.request()
        return kept

    @contextmanager
    def alone(self) -> Iterator[None]:
        """For an import or a restore. Taps go on meanwhile, but another of those would undo part of it."""
        self.require_open()
        if not self._bulk_work.acquire(blocking=False):
            raise Stale("importing")
        try:
            yield
        except CannotCopy as error:
            raise not_saved(error) from None
        finally:
            self._bulk_work.release()

    def back_up_to(self, path: Path) -> None:
        self.require_open()
        self.database.copy_to(path)

    def backup_in_memory(self) -> bytes:
        """For a disk that has no room for one."""
        self.require_open()
        return serialise(self.database)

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

    @contextmanager
    def changing_records(self) -> Iterator[None]:
        """One transaction on stored matches, players or notes. If it alters the game on the table, that is a move."""
        with self.writing():
            old = self.now.stored
            with self.database.transaction():
                yield
                saved = state.load(self.database)
                stored = matches.load_match(self.database, saved.match) if old and saved.match else None
                if is_a_move := _as_played(stored) != _as_played(old):
                    state.advance(self.database, self.now.revision + 1, None, saved.match, None)
            self._note_ids()
            if is_a_move:
                self._announce_replacement(stored, None)
            else:
                self.publish(stored=stored, previous=saved.previous)

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self.database.lock:
            if not self._opened and (trouble := self._open()):
                raise StorageFailure("not_saved", why="shut", detail=trouble.detail)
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
        """Returns what keeps it shut, if anything."""
        connection, shut = opening.open_database(self.folder)
        self.database.connection.close()
        self.database.connection, self._opened = connection, not shut
        self._load(shut)
        return shut

    def _load(self, shut: state.Recovery | None) -> None:
        imports.sweep(self.database)
        revision, request, match, previous, undos, saved, recovery = state.load(self.database)
        stored, preferences, trouble = None, Preferences(), shut or recovery
        fault = Fault("storage", trouble.code, trouble.detail) if trouble else None
        with suppress(msgspec.DecodeError, TypeError):
            preferences = msgspec.json.decode(saved, type=Preferences)
        try:
            stored = matches.load_match(self.database, match) if match else None
        except Problem:
            fault = fault or Fault("storage", "unreadable_match")
        revision = max(revision, self.folder.revision.read())
        self.publish(
            revision=revision,
            last_request=request,
            stored=stored,
            previous=previous,
            undos_since_going_back=undos,
            untapped=frozenset(),
            repeated=None,
            preferences=preferences,
            hint=None,
        )
        self.report("storage", fault)

    def _note_ids(self) -> None:
        last = state.last_ids(self.database)
        self.folder.last_match.note(last.match)
        self.folder.last_player.note(last.player)

    def _check_revision(self, revision: int | None) -> None:
        if revision not in (None, self.now.revision):
            raise Stale("stale")

    def _enter(self, verdict: Verdict, submission: Submission) -> None:
        """All of the commands or none, as one revision."""
        old = self.now
        assert old.stored
        before, undos = old.stored.history.match.results, undos_after(old, verdict)
        with self.database.transaction():
            noted = matches.with_notes(self.database, old.stored, verdict.throw, verdict.unrates)
            stored = self.extend(noted, verdict.commands)
            if (won := stored.history.match.results) is not before:
                results.place_last(self.database, stored.id, results.this_evening())
            state.advance(self.database, old.revision + 1, submission.id, stored.id, undos)
        self._announce(
            stored,
            submission.id,
            last_source=submission.source,
            reason=submission.reason,
            undos_since_going_back=undos,
            untapped=untapped_after(old, verdict, submission.source, stored.history.match.game),
            repeated=verdict.confirms,
            notice=verdict.notice,
        )
        if won is not before:
            self.backups.request()

    def _swap(self, match: int | None, request: str | None, undos: int | None = None) -> None:
        stored = None if match is None else matches.load_match(self.database, match)
        with self.database.transaction():
            self._store_replacement(match, request, undos)
        self._announce_replacement(stored, request)

    def _store_replacement(self, match: int | None, request: str | None, undos: int | None = None) -> None:
        state.advance(self.database, self.now.revision + 1, request, match, undos)
        leaving = self.now.stored.id if self.now.stored else None
        if leaving is None or leaving != match:
            state.note_previous(self.database, leaving)
            results.give_up_places(self.database, leaving or 0)

    def _announce_replacement(self, stored: StoredMatch | None, request: str | None) -> None:
        old, saved, notice = self.now, state.load(self.database), None
        if old.is_live and stored and old.stored and stored.id != old.stored.id:
            notice = Notice("replaced", old.standing)
        self._announce(
            stored,
            request,
            last_source=None,
            reason=None,
            notice=notice,
            previous=saved.previous,
            undos_since_going_back=saved.undos_since_going_back,
            untapped=frozenset(),
            repeated=None,
        )

    def _announce(self, stored: StoredMatch | None, request: str | None, **changes: Any) -> None:
        revision = self.now.revision + 1
        faults = tuple(fault for fault in self.now.faults if fault.code != "disk_full")
        self.folder.revision.note(revision)
        self.publish(
            revision=revision,
            last_request=request,
            stored=stored,
            faults=faults,
            question=None,
            hint=None,
            **changes,
        )


def _as_played(stored: StoredMatch | None) -> object:
    return stored and (replace(stored.history.match.setup, players=()), stored.history.entries)
