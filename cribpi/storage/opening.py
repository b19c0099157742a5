"""Opens the database in whatever state it was left: damaged, restored, older or newer."""

import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from itertools import count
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


class _Damaged(Exception):
    pass


def open_database(folder: Folder) -> tuple[sqlite3.Connection, Recovery | None]:
    """With a `Recovery`, the connection is only a stand-in."""
    refuse_newer(folder.database)
    try:
        finish_restore(folder)
        try:
            return _open(folder), None
        except _Damaged:
            return _recover(folder), None
    except (OSError, sqlite3.OperationalError) as error:
        return database.stand_in(), Recovery("disk_full", str(error))


def finish_restore(folder: Folder) -> Path | None:
    """It takes several renames. If it is cut off among them, the backup is still waiting and they are done again."""
    if not folder.to_restore.exists():
        return None
    kept = _set_aside(folder, "replaced")
    put_in_place(folder.to_restore, folder.database)
    return kept


def _open(folder: Folder, recovery: Recovery | None = None) -> sqlite3.Connection:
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
                _check(connection, thorough=size < backups.QUICK_SIZE or folder.check_wanted.exists())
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
    """A large database is checked in full by its next backup instead, which keeps the start quick."""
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


def keep_revision_rising(connection: sqlite3.Connection, folder: Folder, recovery: Recovery | None) -> None:
    revision, is_backup = connection.execute("SELECT revision, is_backup FROM state").fetchone()
    if not recovery and not is_backup and revision < folder.revision.read():
        recovery = Recovery("went_back")
    if recovery or is_backup:
        revision = max(revision, folder.revision.read()) + REVISION_LEAP
        connection.execute(
            "UPDATE state SET revision = ?, is_backup = 0, last_request = NULL, recovery = ?",
            (revision, recovery and matches.text(recovery)),
        )
        folder.revision.note(revision)
        _keep_ids_rising(connection, folder)


def _keep_ids_rising(connection: sqlite3.Connection, folder: Folder) -> None:
    """A page that is still open may name a match or a player that this copy never had."""
    last_player = max(folder.last_player.read(), state.last_ids(database.Database(connection)).player)
    connection.execute("UPDATE state SET last_match = max(last_match, ?)", [folder.last_match.read()])
    connection.execute("DELETE FROM sqlite_sequence WHERE name = 'players'")
    connection.execute("INSERT INTO sqlite_sequence VALUES ('players', ?)", [last_player])


def _recover(folder: Folder) -> sqlite3.Connection:
    kept = _set_aside(folder, "damaged")
    for backup in filter(backups.is_good, backups.newest_first(folder)):
        put_in_place(draft_of(backup, folder), folder.database)
        try:
            return _open(folder, Recovery("restored", kept.name) if kept else Recovery("missing"))
        except _Damaged:
            folder.database.unlink()  # only a copy
    return _open(folder, Recovery("no_backup", kept.name if kept else "–"))


def draft_of(backup: Path, folder: Folder) -> Path:
    return Path(shutil.copyfile(backup, folder.in_scratch() / "draft"))


def unused_name(folder: Folder, reason: str) -> Path:
    names = (folder.path / f"cribpi.db.{reason}-{number}" for number in count(1))
    return next(name for name in names if not name.exists())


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
