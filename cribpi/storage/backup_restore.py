"""Goes back to a backup, and keeps what that replaces."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from cribpi.rules.refusals import Problem, Unreadable
from cribpi.rules.setup import Setup
from cribpi.storage import backups, export_cache, match_lists, matches, schema, startup, state
from cribpi.storage.database import SMALL_CACHE, CannotCopy, Database
from cribpi.storage.error_codes import NEWER_BACKUP, NOT_A_BACKUP, NOT_SET_ASIDE
from cribpi.storage.folder import Folder, FolderError, put_in_place
from cribpi.storage.state import Recovery
from cribpi.words.names import standing


class SetAside(NamedTuple):
    """A database that a restore replaced."""

    number: int
    at: str  # in ISO 8601
    finished_games: int
    last_game: str  # its players and their scores


def restore(folder: Folder, backup: Path) -> tuple[Path | None, int]:
    """Restores a backup while no server runs.

    Returns where the old database has gone, and how many matches cannot be read.
    """
    startup.refuse_newer(backup)
    if not backups.is_good(backup):
        raise FolderError(f"{backup} is not a whole cribpi backup. Nothing was changed.")
    draft = startup.draft_of(backup, folder)
    unreadable = prepare(draft)
    with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
        startup.keep_revision_rising(connection, folder, None, _present_preferences(folder))
    put_in_place(draft, folder.to_restore)
    return startup.finish_replacing(folder), unreadable


def _present_preferences(folder: Folder) -> str | None:
    if not folder.database.exists():
        return "{}"
    uri = f"{folder.database.as_uri()}?mode=ro"
    with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(uri, uri=True)) as connection:
        return str(Database(connection).value("SELECT preferences FROM state"))
    return None


def prepare(copy: Path) -> int:
    """Checks a copy of a backup and brings it up to date. Returns how many of its matches cannot be read."""
    try:
        startup.refuse_newer(copy)
    except FolderError:
        raise Unreadable(NEWER_BACKUP) from None
    if not backups.is_good(copy):
        raise Unreadable(NOT_A_BACKUP)
    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        connection.text_factory = lambda data: data.decode(errors="replace")
        connection.execute(SMALL_CACHE)
        connection.execute("PRAGMA synchronous = OFF")
        schema.migrate(connection)
        connection.execute("UPDATE state SET is_backup = 1")
        database = Database(connection)
        return sum(not _is_readable(database, match) for match in match_lists.every_id(database))


def restore_live(folder: Folder, live: Database, backup: Path, unreadable: int) -> Path:
    """Copies a prepared backup over the open database in one transaction, and returns where the old games are."""
    kept, draft = startup.unused_name(folder, "replaced"), folder.in_scratch() / "draft"
    preferences = state.load(live).preferences
    try:
        live.copy_to(draft, without_pause=True)
        put_in_place(draft, kept)
        with backups.open_untouched(backup) as source:
            source.execute(SMALL_CACHE)
            source.backup(live.connection)
    except CannotCopy:
        for leftover in (draft, kept):
            leftover.unlink(missing_ok=True)
        raise
    recovery = Recovery("unreadable_in_backup", str(unreadable)) if unreadable else None
    startup.keep_revision_rising(live.connection, folder, recovery, preferences)
    return kept


def set_aside(folder: Folder) -> Iterator[SetAside]:
    """Yields the databases that restores have set aside, newest first."""
    for number in reversed(startup.kept_numbers(folder, "replaced")):
        with suppress(*CannotCopy, UnicodeError), _open_set_aside(folder, number) as connection:
            [(games,)] = connection.execute("SELECT count(*) FROM results")
            at = datetime.fromtimestamp(_path_of(folder, number).stat().st_mtime).isoformat(
                timespec="minutes"
            )
            yield SetAside(number, at, games, _last_game(connection))


def _last_game(connection: sqlite3.Connection) -> str:
    """Reads only what every format has, since the file may be from an earlier release."""
    with suppress(ValueError, LookupError, TypeError):
        query = "SELECT setup, result FROM results JOIN matches ON matches.id = match ORDER BY results.id DESC LIMIT 1"
        setup, result = map(json.loads, connection.execute(query).fetchone())
        return standing(Setup(tuple(setup["players"])), result["scores"])
    return ""


def copy_set_aside(folder: Folder, number: int, copy: Path) -> None:
    if not _path_of(folder, number).exists():
        raise matches.NotFound(NOT_SET_ASIDE)
    with _open_set_aside(folder, number) as connection:
        Database(connection).copy_to(copy, without_pause=True)


def forget_set_aside(folder: Folder, number: int) -> None:
    for suffix in ("", "-wal", "-shm"):
        Path(f"{_path_of(folder, number)}{suffix}").unlink(missing_ok=True)


def _path_of(folder: Folder, number: int) -> Path:
    return folder.path / f"cribpi.db.replaced-{number}"


def _open_set_aside(folder: Folder, number: int) -> "closing[sqlite3.Connection]":
    """Opens a database that was set aside. Its last taps may still be in the file beside it."""
    path = _path_of(folder, number)
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True))


def _is_readable(database: Database, match: int) -> bool:
    try:
        match_lists.listed(database, match)
        export_cache.body_of(database, match)
    except Problem:
        return False
    return True
