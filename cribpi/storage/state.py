"""The one row that says what is on the table, and the ids of the requests that were taken."""

from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec import Struct

from cribpi.storage.database import Database
from cribpi.words.faults import FaultCode, Loss


class Recovery(Struct, frozen=True):
    """What went wrong with the database as it was opened."""

    code: FaultCode
    detail: str = ""
    losses: tuple[Loss, ...] = ()


class SavedState(NamedTuple):
    revision: int
    last_request: str | None
    match: int | None
    previous: int | None
    preferences: str  # JSON
    recovery: Recovery | None


class LastIds(NamedTuple):
    match: int
    player: int


def load(database: Database) -> SavedState:
    [(revision, request, match, previous, preferences, noted)] = database.rows(
        "SELECT revision, last_request, match, previous, preferences, recovery FROM state"
    )
    recovery = None
    with suppress(msgspec.DecodeError, TypeError):
        recovery = msgspec.json.decode(noted, type=Recovery)
    return SavedState(revision, request, match, previous, preferences, recovery)


def was_taken(database: Database, request: str | None) -> bool:
    return bool(database.rows("SELECT 1 FROM requests WHERE id = ?", request))


def note_request(database: Database, request: str | None) -> None:
    if request is not None:
        database.rows("INSERT INTO requests VALUES (?)", request)


def advance(database: Database, revision: int, request: str | None, match: int | None) -> None:
    note_request(database, request)
    database.rows("UPDATE state SET revision = ?, last_request = ?, match = ?", revision, request, match)


def play_on_the_table(database: Database) -> object:
    """Returns a value that changes whenever the match on the table, or anything entered in it, does."""
    return database.rows(
        "SELECT match, (SELECT CAST(group_concat(command) AS BLOB) FROM log WHERE match = state.match) FROM state"
    )


def ranking_stamp(database: Database) -> int:
    return int(database.value("SELECT ranking_stamp FROM state"))


def last_ids(database: Database) -> LastIds:
    [found] = database.rows(
        "SELECT last_match, (SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'players') FROM state"
    )
    return LastIds(*found)


def note_previous(database: Database, match: int | None) -> None:
    database.rows("UPDATE state SET previous = ?", match)


def save_preferences(database: Database, preferences: str) -> None:
    database.rows("UPDATE state SET preferences = ?", preferences)


def forget_recovery(database: Database) -> None:
    database.rows("UPDATE state SET recovery = NULL")


def keep_private_choices(database: Database, present: str | None) -> None:
    """Makes the choices about privacy those of the `present` preferences, since none may come from a backup.

    If those are not known, the camera is off.
    """
    database.rows("UPDATE state SET preferences = '{}' WHERE NOT json_valid(preferences)")
    database.rows(
        "UPDATE state SET preferences = json_patch(preferences, json_object("
        "  'camera', json(nullif(known -> 'camera', 'true')), 'keep_pictures', json(known -> 'keep_pictures')"
        ")) FROM (SELECT iif(json_valid(?1), ?1, json_object('camera', json('false'))) AS known)",
        present,
    )
