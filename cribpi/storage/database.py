"""One SQLite connection behind one lock. A commit is on the disk when it returns."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from cribpi.rules.refusals import Failure
from cribpi.storage import schema
from cribpi.storage.error_codes import BEING_REPAIRED, NOT_READ, NOT_SAVED

CannotCopy = (OSError, sqlite3.Error)
SYNCHRONOUS = "FULL"  # NORMAL is faster, and loses the last taps in a power cut
SMALL_CACHE = "PRAGMA cache_size = -256"  # KB; the system caches the file anyway, and a Pi has little memory


class StorageFailure(Failure):
    pass


def not_saved(error: Exception) -> StorageFailure:
    return StorageFailure(NOT_SAVED, detail=getattr(error, "strerror", None) or str(error))


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.lock = threading.RLock()
        # Held for a whole backup, though that lets go of `lock` between its steps.
        self.copying = threading.Lock()
        self.on_damage: Callable[[], None] = lambda: None

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self.lock:
            try:
                return self.connection.execute(sql, values).fetchall()
            except sqlite3.Error as error:
                if self.connection.in_transaction:
                    raise
                raise self._failure(error, StorageFailure(NOT_READ, detail=str(error))) from error

    def column(self, sql: str, *values: object) -> list[Any]:
        return [value for (value,) in self.rows(sql, *values)]

    def value(self, sql: str, *values: object) -> Any:
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Runs a transaction. One that is begun inside another is part of that one."""
        with self.lock:
            if self.connection.in_transaction:
                yield
                return
            try:
                with self.connection:
                    self.connection.execute("BEGIN IMMEDIATE")
                    yield
            except sqlite3.Error as error:
                raise self._failure(error, not_saved(error)) from error

    def copy_into(
        self, copy: sqlite3.Connection, stop: threading.Event | None = None, pages: int = 128
    ) -> None:
        """Makes a whole, consistent backup, a little at a time so that taps get in between."""

        def pause(*_progress: int) -> None:
            self.lock.release()
            time.sleep(0.001)
            self.lock.acquire()
            if stop and stop.is_set():
                raise InterruptedError

        copy.execute("PRAGMA synchronous = OFF")  # whoever keeps the copy syncs it, outside the lock
        copy.execute(SMALL_CACHE)
        with self.copying if pages > 0 else nullcontext(), self.lock:
            self.connection.backup(copy, pages=pages, progress=pause if pages > 0 else None)
        copy.execute("PRAGMA journal_mode = DELETE")
        with copy:
            copy.execute("UPDATE state SET is_backup = 1")

    def copy_to(self, path: Path, stop: threading.Event | None = None, without_pause: bool = False) -> None:
        path.unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as copy:
            self.copy_into(copy, stop, -1 if without_pause else 128)

    def close(self) -> None:
        with self.lock:
            self.connection.close()

    def _failure(self, error: sqlite3.Error, otherwise: StorageFailure) -> StorageFailure:
        if not is_damage(error):
            return otherwise
        self.on_damage()
        return StorageFailure(BEING_REPAIRED, detail=str(error))


def is_damage(error: Exception) -> bool:
    """Returns whether an error means that the file is damaged.

    Every other kind of trouble, such as a full disk, has a subclass of its own.
    """
    return type(error) is sqlite3.DatabaseError


def connect(path: Path) -> sqlite3.Connection:
    try:
        return _connect(path, "NORMAL")
    except sqlite3.OperationalError:
        # On a full disk WAL cannot make its shared-memory file, and can read only if it does without.
        return _connect(path, "EXCLUSIVE")


def _connect(path: Path, locking: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
    connection.text_factory = lambda data: data.decode(errors="replace")  # one bad byte must not shut a page
    try:
        connection.execute(f"PRAGMA locking_mode = {locking}")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(f"PRAGMA synchronous = {SYNCHRONOUS}")
        connection.execute("PRAGMA fullfsync = ON")  # macOS does not reach the disk without it
        connection.execute("PRAGMA journal_size_limit = 8388608")
        connection.execute(SMALL_CACHE)
        schema.version_of(connection)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def stand_in() -> sqlite3.Connection:
    """Returns an empty database that takes no writes, for showing the pages while the disk has no room for a real one."""
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    schema.migrate(connection)
    connection.execute("PRAGMA query_only = ON")
    return connection
