"""A few rotating backups, numbered rather than dated because the clock can be wrong."""

import logging
import re
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from cribpi.storage import schema
from cribpi.storage.database import SMALL_CACHE, Database, is_damage
from cribpi.storage.folder import Folder, put_in_place

KEPT = 5
GIVE_WAY_SECONDS = 1.0  # to the first page after a start, and to the lights after a win
QUICK_SIZE = 8 * 1024 * 1024  # about 500 games; a larger database is not copied or checked while people wait

log = logging.getLogger(__name__)


def newest_first(folder: Folder) -> list[Path]:
    backups = (path for path in folder.backups.glob("*.db") if re.fullmatch(r"cribpi-[0-9]+", path.stem))
    return sorted(backups, key=_number, reverse=True)


def open_untouched(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True))


def is_whole(connection: sqlite3.Connection) -> bool:
    ours = connection.execute("PRAGMA application_id").fetchone() == (schema.APPLICATION_ID,)
    return bool(ours and connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))


def is_good(backup: Path) -> bool:
    try:
        with open_untouched(backup) as connection:
            connection.execute(SMALL_CACHE)
            known = schema.version_of(connection) <= len(schema.MIGRATIONS)
            return known and is_whole(connection) and schema.is_as_made(connection)
    except (sqlite3.Error, UnicodeError):
        return False


def finished_games(backup: Path) -> int:
    """Returns how many a database of any format holds, or 0 if it cannot be read."""
    with suppress(sqlite3.Error, UnicodeError), open_untouched(backup) as connection:
        return int(connection.execute("SELECT count(*) FROM results").fetchone()[0])
    return 0


def copy_checked(database: Database, path: Path, stop: threading.Event | None = None) -> None:
    """Makes a backup that can be restored, or raises an error for which `is_damage` holds."""
    database.copy_to(path, stop)
    if not is_good(path):
        raise sqlite3.DatabaseError("the copy failed its check")


def copy_in_memory(database: Database) -> bytes:
    """Does the same for a disk that has no room for a backup."""
    with closing(sqlite3.connect(":memory:")) as copy:
        database.copy_into(copy)
        if not is_whole(copy):
            raise sqlite3.DatabaseError("the copy failed its check")
        return copy.serialize()


class Backups:
    """Makes backups, looks for damage and has it repaired, on a thread of its own so that no tap waits."""

    def __init__(self, folder: Folder, database: Database, repair: Callable[[], None]) -> None:
        self._folder, self._database, self._repair = folder, database, repair
        self._changes = 0  # that this connection had made by the last backup
        self._is_checked = self._is_small()  # a small database is checked as it opens
        self._suspects_damage = False
        self._wanted, self._stop = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._thread.start()

    def request(self) -> None:
        self._wanted.set()

    def report_damage(self) -> None:
        """Asks for a repair.

        A mark in the folder has the database checked in full when it is next opened, even after a power cut.
        """
        with suppress(OSError):
            self._folder.check_wanted.touch()
        self._suspects_damage = True
        self._wanted.set()

    def close(self) -> None:
        self._stop.set()
        self._wanted.set()
        self._thread.join(0.3)
        if not self._thread.is_alive() and self._is_small():
            self._make(None)

    def _run(self) -> None:
        while self._wanted.wait() and not self._stop.wait(0 if self._suspects_damage else GIVE_WAY_SECONDS):
            self._wanted.clear()
            if self._suspects_damage:
                self._suspects_damage, self._is_checked = False, True
                self._repair()
            self._make(self._stop)

    def _is_small(self) -> bool:
        return self._folder.database.exists() and self._folder.database.stat().st_size < QUICK_SIZE

    def _make(self, stop: threading.Event | None) -> None:
        draft = self._folder.backups / "draft"
        try:
            older = newest_first(self._folder)
            with self._database.lock:
                progress = _progress(self._database.connection)
                changes = self._database.connection.total_changes
            if not progress.last_match:
                return
            if changes == self._changes and older and _progress_of(older[0]) == progress:
                self._check_once(stop)
                return
            self._folder.backups.mkdir(exist_ok=True)
            copy_checked(self._database, draft, stop)
            put_in_place(draft, draft.with_name(f"cribpi-{_number(older[0]) + 1 if older else 1}.db"))
            self._changes, self._is_checked = changes, True
            for path in older[KEPT - 1 :]:
                path.unlink()
        except InterruptedError:
            pass
        except (OSError, sqlite3.Error) as error:
            log.warning("No backup was made: %s", error)
            if is_damage(error) and not self._reads_whole(self._stop):  # or else only the copy was bad
                self.report_damage()
        finally:
            with suppress(OSError):
                draft.unlink(missing_ok=True)

    def _check_once(self, stop: threading.Event | None) -> None:
        """Checks a large database that has not changed, since it gets no new backup that would show any damage."""
        if stop and not self._is_checked:
            self._is_checked = True
            if not self._reads_whole(stop):
                self.report_damage()

    def _reads_whole(self, stop: threading.Event) -> bool:
        """Checks on a connection of its own, so that taps go on. Anything but damage leaves the question open."""
        uri = f"{self._folder.database.as_uri()}?mode=ro"
        try:
            with self._database.copying, closing(sqlite3.connect(uri, uri=True)) as connection:
                connection.set_progress_handler(stop.is_set, 10_000)
                connection.execute(SMALL_CACHE)
                return is_whole(connection)
        except (sqlite3.Error, UnicodeError) as error:
            return not is_damage(error)


class _Progress(NamedTuple):
    version: int
    revision: int
    last_match: int | None  # an import adds matches without moving the revision


def _number(backup: Path) -> int:
    return int(backup.stem.removeprefix("cribpi-"))


def _progress(connection: sqlite3.Connection) -> _Progress:
    found = connection.execute("SELECT revision, (SELECT max(id) FROM matches) FROM state").fetchone()
    return _Progress(schema.version_of(connection), *found)


def _progress_of(backup: Path) -> _Progress | None:
    with suppress(sqlite3.Error, TypeError), open_untouched(backup) as connection:
        return _progress(connection)
    return None
