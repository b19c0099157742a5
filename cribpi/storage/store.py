"""The data folder as a whole: its database, and the backups, restores and recovery of it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from cribpi.health import Fault, Health
from cribpi.rules.refusals import Conflict, Failure
from cribpi.storage import backup_restore, backups, format_4_upgrade, imports, startup, state
from cribpi.storage.backups import Backups
from cribpi.storage.database import CannotCopy, Database, StorageFailure, is_damage, not_saved, stand_in
from cribpi.storage.error_codes import IMPORTING, NO_GOOD_BACKUP, NOT_SAVED_SHUT, ON_TRIAL
from cribpi.storage.folder import Folder

T = TypeVar("T")


class OnTrial(Failure):
    pass


class Store:
    """Holds the folder's lock until it is closed, so that there is only ever one writer."""

    def __init__(self, folder: Folder, trial: Path | None = None) -> None:
        """Opens the folder.

        While the file `trial` exists, an update may yet put the old database back, so nothing is written.
        """
        folder.hold()
        self._trial = trial if trial and trial.exists() else None
        self.folder, self.health = folder, Health()
        self.database = Database(stand_in())
        self.on_change: Callable[[], None] = lambda: None  # called after anything but the table has written
        self._is_open, self._is_closed, self._importing = False, False, threading.Lock()
        try:
            self._open()
        except BaseException:
            folder.release()
            raise
        self.backups = Backups(folder, self.database, self.repair)
        self.database.on_damage = self.backups.report_damage

    def close(self) -> None:
        self.backups.close()
        with self.database.lock:
            self._is_closed = True  # so that a late repair does not open it again
            self.database.close()
        self.folder.release()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keeps other writers out. A database that a full disk has kept shut is tried again first."""
        with self.database.lock:
            if self._trial and self._trial.exists():
                raise OnTrial(ON_TRIAL)
            self._trial = None
            self.require_open()
            yield

    def require_open(self) -> None:
        """Raises unless the real database is open, so that the empty stand-in never passes for it."""
        with self.database.lock:
            if not self._is_open and (trouble := self._open()):
                raise StorageFailure(NOT_SAVED_SHUT, detail=trouble.detail)

    @contextmanager
    def changing_records(self) -> Iterator[None]:
        """Runs one transaction on matches, players or notes. If it changes the game on the table, the revision rises."""
        database = self.database
        with self.writing():
            with database.transaction():
                before = state.play_on_the_table(database)
                yield
                saved = state.load(database)
                if has_moved := state.play_on_the_table(database) != before:
                    state.advance(database, saved.revision + 1, None, saved.match)
            self.note_commit(saved.revision + has_moved)
            self.note_ids()
            self.on_change()

    @contextmanager
    def exclusive_import(self) -> Iterator[None]:
        """Allows one import or restore at a time, since each would undo part of another. Taps go on meanwhile."""
        self.require_open()
        if not self._importing.acquire(blocking=False):
            raise Conflict(IMPORTING)
        try:
            yield
        except CannotCopy as error:
            raise not_saved(error) from None
        finally:
            self._importing.release()

    def note_commit(self, revision: int) -> None:
        self.folder.revision.note(revision)
        self.health.clear("storage", "disk_full")

    def note_ids(self) -> None:
        """Records the highest ids outside the database, so that none is used again after a restore."""
        last = state.last_ids(self.database)
        self.folder.last_match.note(last.match)
        self.folder.last_player.note(last.player)

    def restore(self, copy: Path) -> Path:
        """Goes back to a backup, of which this copy is used up. Returns where the games that were here are kept."""
        with self.exclusive_import():
            unreadable = backup_restore.prepare(copy)
            with self.writing():
                self.note_ids()
                kept = backup_restore.restore_live(self.folder, self.database, copy, unreadable)
                self._announce_database(None)
        self.backups.request()
        return kept

    def back_up_to(self, path: Path) -> None:
        self._back_up(lambda: backups.copy_checked(self.database, path))

    def backup_in_memory(self) -> bytes:
        """Makes a backup for a disk that has no room for one."""
        return self._back_up(lambda: backups.copy_in_memory(self.database))

    def repair(self) -> None:
        """Opens the database again with a full check, which repairs it if it is damaged. Taps wait meanwhile."""
        with self._importing, self.database.copying, self.database.lock:
            if self._is_open and not self._is_closed:
                self.database.connection.close()
                self._open(check_in_full=True)

    def _back_up(self, make: Callable[[], T]) -> T:
        """Makes a backup that can be restored, repairing any damage first."""
        for is_repaired in (False, True):
            self.require_open()
            try:
                return make()
            except CannotCopy as error:
                if not is_damage(error):
                    raise
            if not is_repaired:
                self.repair()
        raise StorageFailure(NO_GOOD_BACKUP)

    def _open(self, check_in_full: bool = False) -> state.Recovery | None:
        """Returns what keeps the database shut, if anything does."""
        connection, shut = startup.open_database(self.folder, check_in_full)
        self.database.connection.close()
        self.database.connection, self._is_open = connection, not shut
        self._announce_database(shut)
        return shut

    def _announce_database(self, shut: state.Recovery | None) -> None:
        imports.sweep(self.database)
        format_4_upgrade.convert_versions(self.database)
        trouble = shut or state.load(self.database).recovery
        self.health.report(
            "storage", Fault("storage", trouble.code, trouble.detail, trouble.losses) if trouble else None
        )
        self.on_change()
