"""Opens the database in whatever state it was left: damaged, restored, older or newer."""

import logging
import re
import shutil
import sqlite3
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from cribpi.storage import backups, database, matches, schema, state
from cribpi.storage.folder import Folder, FolderError, put_in_place
from cribpi.storage.state import Recovery

# After a restore nobody knows the revision that was lost, so it leaps further than it could have got.
REVISION_LEAP = 1_000_000
_SMALLEST_DATABASE = 512  # SQLite takes a file of one byte for a new database, and overwrites it
_NOT_THE_FILES_FAULT = (
    "SQLITE_FULL",
    "SQLITE_IOERR",
    "SQLITE_CANTOPEN",
    "SQLITE_BUSY",
    "SQLITE_NOMEM",
    "SQLITE_READONLY_",
)

log = logging.getLogger(__name__)


class _Damaged(Exception):
    pass


def open_database(folder: Folder, check_in_full: bool = False) -> tuple[sqlite3.Connection, Recovery | None]:
    """Opens, checks and migrates the database. With a `Recovery`, the connection is only a stand-in."""
    refuse_newer(folder.database)
    try:
        finish_replacing(folder)
        try:
            return _open(folder, check_in_full=check_in_full), None
        except _Damaged:
            return _recover(folder), None
    except (OSError, sqlite3.OperationalError, database.StorageFailure) as error:
        return database.stand_in(), Recovery("disk_full", str(error))


def finish_replacing(folder: Folder) -> Path | None:
    """Puts a restored or a repaired database in place, and returns where the old one is kept.

    That takes several renames. If they are cut off, the new database is still waiting and they are done again.
    """
    for waiting, reason in ((folder.to_restore, "replaced"), (folder.repaired, "damaged")):
        if waiting.exists():
            kept = _set_aside(folder, reason)
            put_in_place(waiting, folder.database)
            return kept
    return None


def _open(
    folder: Folder, recovery: Recovery | None = None, check_in_full: bool = False
) -> sqlite3.Connection:
    size = folder.database.stat().st_size if folder.database.exists() else 0
    if size < _SMALLEST_DATABASE and not recovery and (size or backups.newest_first(folder)):
        raise _Damaged
    with ExitStack() as on_failure:
        try:
            connection = database.connect(folder.database)
            on_failure.callback(connection.close)
            if _is_blank(connection):
                if not recovery and backups.newest_first(folder):
                    raise _Damaged
            else:
                _check(connection, check_in_full or size < backups.QUICK_SIZE or folder.check_wanted.exists())
        except (sqlite3.Error, UnicodeError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(_NOT_THE_FILES_FAULT):
                raise
            raise _Damaged from error
        _migrate(connection, folder)
        keep_revision_rising(connection, folder, recovery)
        folder.check_wanted.unlink(missing_ok=True)
        on_failure.pop_all()
    return connection


def _is_blank(connection: sqlite3.Connection) -> bool:
    has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    return not has_tables and not schema.version_of(connection)


def _check(connection: sqlite3.Connection, thorough: bool) -> None:
    """Raises if the database is damaged.

    A large database is checked in full in the background instead, which keeps the start quick.
    """
    if not schema.is_as_made(connection) or (thorough and not backups.is_whole(connection)):
        raise _Damaged
    if not connection.execute("SELECT 1 FROM state WHERE typeof(revision) = 'integer'").fetchone():
        raise _Damaged
    connection.execute("UPDATE state SET revision = revision WHERE 0")  # a damaged header can forbid writing


def _migrate(connection: sqlite3.Connection, folder: Folder) -> None:
    if 0 < (version := schema.version_of(connection)) < len(schema.MIGRATIONS):
        draft = folder.in_scratch() / "draft"
        database.Database(connection).copy_to(draft)
        put_in_place(draft, folder.path / f"cribpi.db.format-{version}")
    schema.migrate(connection)


def keep_revision_rising(
    connection: sqlite3.Connection,
    folder: Folder,
    recovery: Recovery | None,
    present_preferences: str | None = None,
) -> None:
    revision, is_backup = connection.execute("SELECT revision, is_backup FROM state").fetchone()
    if not recovery and not is_backup and revision < folder.revision.read():
        recovery = Recovery("went_back")
    if is_backup:
        state.keep_private_choices(database.Database(connection), present_preferences)
    if recovery or is_backup:
        revision = max(revision, folder.revision.read()) + REVISION_LEAP
        connection.execute(
            "UPDATE state SET revision = ?, is_backup = 0, last_request = NULL, recovery = ?",
            (revision, recovery and matches.text(recovery)),
        )
        folder.revision.note(revision)
        _keep_ids_rising(connection, folder)


def _keep_ids_rising(connection: sqlite3.Connection, folder: Folder) -> None:
    """Keeps ids from being used twice.

    A page that is still open may name a match or a player that this copy never had.
    """
    last_player = max(folder.last_player.read(), state.last_ids(database.Database(connection)).player)
    connection.execute("UPDATE state SET last_match = max(last_match, ?)", [folder.last_match.read()])
    connection.execute("DELETE FROM sqlite_sequence WHERE name = 'players'")
    connection.execute("INSERT INTO sqlite_sequence VALUES ('players', ?)", [last_player])


def _recover(folder: Folder) -> sqlite3.Connection:
    backup = next(filter(backups.is_good, backups.newest_first(folder)), None)
    if _repair(folder, backup):
        finish_replacing(folder)
        return _open(folder)
    kept = _set_aside(folder, "damaged")
    if backup:
        put_in_place(draft_of(backup, folder), folder.database)
        with suppress(_Damaged):
            return _open(folder, Recovery("restored", kept.name) if kept else Recovery("missing"))
        folder.database.unlink()  # only a copy
    return _open(folder, Recovery("no_backup", kept.name if kept else "–"))


def _repair(folder: Folder, backup: Path | None) -> bool:
    """Leaves a repaired database waiting, unless nothing in the damaged one can be read."""
    from cribpi.storage import recovery  # kept off the start-up path

    if not folder.database.exists():
        return False
    with tempfile.TemporaryDirectory(dir=folder.in_scratch()) as scratch:
        highest_id = max(folder.last_match.read(), folder.last_player.read())
        losses = recovery.rebuild(folder.database, backup, new := Path(scratch) / "new", highest_id)
        if losses is None:
            return False
        for loss in losses:
            log.warning("Lost to damage: %s %s", *loss)
        with closing(sqlite3.connect(new, isolation_level=None)) as connection:
            keep_revision_rising(
                connection, folder, Recovery("repaired", unused_name(folder, "damaged").name, tuple(losses))
            )
        put_in_place(new, folder.repaired)
    return True


def draft_of(backup: Path, folder: Folder) -> Path:
    return Path(shutil.copyfile(backup, folder.in_scratch() / "draft"))


def kept_numbers(folder: Folder, reason: str) -> list[int]:
    names = (
        re.fullmatch(rf"cribpi\.db\.{reason}-([0-9]{{1,9}})", path.name) for path in folder.path.iterdir()
    )
    return sorted(int(found[1]) for found in names if found)


def unused_name(folder: Folder, reason: str) -> Path:
    """Returns a name for a database that is set aside.

    No number is used twice, since a file is deleted only after one with a higher number has been made.
    """
    return folder.path / f"cribpi.db.{reason}-{max(kept_numbers(folder, reason), default=0) + 1}"


def _set_aside(folder: Folder, reason: str) -> Path | None:
    kept = unused_name(folder, reason)
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{folder.database}{suffix}").rename(f"{kept}{suffix}")
    return kept if kept.exists() else None


def refuse_newer(path: Path) -> None:
    """Opens it read-only: an ordinary connection would rewrite the file as it closed."""
    version = 0
    with suppress(sqlite3.Error, UnicodeError), backups.open_untouched(path) as connection:
        version = schema.version_of(connection)
    if version <= len(schema.MIGRATIONS) and Path(f"{path}-wal").exists():
        uri = f"{path.absolute().as_uri()}?mode=ro"
        with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(uri, uri=True)) as connection:
            version = schema.version_of(connection)
    if version > len(schema.MIGRATIONS):
        raise FolderError(
            f"{path} is from a newer cribpi (format {version}), and was left untouched. Upgrade cribpi."
        )
