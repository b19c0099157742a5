"""A few rotating backups, numbered rather than dated because the clock can be wrong."""

import logging
import re
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from cribpi.storage import schema
from cribpi.storage.database import SMALL_CACHE, Database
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


class Backups:
    """Makes them on a thread of its own, so that no tap waits for one."""

    def __init__(self, folder: Folder, database: Database, on_damage: Callable[[], None]) -> None:
        self._folder, self._database, self._on_damage = folder, database, on_damage
        self._changes = 0  # that this connection had made by the last backup
        self._wanted, self._stop = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._thread.start()

    def request(self) -> None:
        self._wanted.set()

    def close(self) -> None:
        self._stop.set()
        self._wanted.set()
        self._thread.join(0.3)
        if not self._thread.is_alive() and self._is_small():
            self._make(None)

    def _run(self) -> None:
        while self._wanted.wait() and not self._stop.wait(GIVE_WAY_SECONDS):
            self._wanted.clear()
            self._make(self._stop)

    def _is_small(self) -> bool:
        return self._folder.database.exists() and self._folder.database.stat().st_size < QUICK_SIZE

    def _make(self, stop: threading.Event | None) -> None:
        draft = self._folder.backups / "draft"
        try:
            older = newest_first(self._folder)
            with self._database.lock:
                revision, last_match = _progress(self._database.connection)
                changes = self._database.connection.total_changes
            unchanged = (
                changes == self._changes and older and _progress_of(older[0]) == (revision, last_match)
            )
            if unchanged or not last_match:
                return
            self._folder.backups.mkdir(exist_ok=True)
            self._database.copy_to(draft, stop)
            if not is_good(draft):
                raise sqlite3.DatabaseError("the copy failed its check")
            put_in_place(draft, draft.with_name(f"cribpi-{_number(older[0]) + 1 if older else 1}.db"))
            self._changes = changes
            for path in older[KEPT - 1 :]:
                path.unlink()
        except InterruptedError:
            pass
        except (OSError, sqlite3.Error) as error:
            log.warning("No backup was made: %s", error)
            if type(error) is sqlite3.DatabaseError:
                with suppress(OSError):
                    self._folder.check_wanted.touch()
                self._on_damage()
        finally:
            with suppress(OSError):
                draft.unlink(missing_ok=True)


def _number(backup: Path) -> int:
    return int(backup.stem.removeprefix("cribpi-"))


def _progress(connection: sqlite3.Connection) -> tuple[int, int | None]:
    """An import adds matches without moving the revision."""
    revision, match = connection.execute(
        "SELECT revision, (SELECT max(id) FROM matches) FROM state"
    ).fetchone()
    return revision, match


def _progress_of(backup: Path) -> tuple[int, int | None] | None:
    with suppress(sqlite3.Error, TypeError), open_untouched(backup) as connection:
        return _progress(connection)
    return None
