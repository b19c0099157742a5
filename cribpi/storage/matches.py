"""Matches in the database. Callers hold the transaction."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from cribpi.rules.actions import Command, decode_card, to_json
from cribpi.rules.deals import Throw
from cribpi.rules.history import History, replay
from cribpi.rules.refusals import Problem
from cribpi.rules.setup import Setup
from cribpi.storage import players
from cribpi.storage.database import Database

read_setup = msgspec.json.Decoder(Setup).decode
_read_command = msgspec.json.Decoder(Command, dec_hook=decode_card).decode
_read_throw = msgspec.json.Decoder(Throw, dec_hook=decode_card).decode


class NotFound(Problem):
    pass


class StoredMatch(NamedTuple):
    id: int
    uid: str
    date: str
    players: tuple[int, ...]
    history: History
    logged: int
    throws: tuple[Throw, ...]


def text(value: object) -> str:
    return to_json(value).decode()


def add_match(database: Database, setup: Setup, uid: str, date: str) -> int:
    database.rows("INSERT INTO matches (uid, date, setup) VALUES (?, ?, ?)", uid, date, text(setup))
    match: int = database.value("SELECT last_insert_rowid()")
    for seat, name in enumerate(setup.players):
        database.rows("INSERT INTO seats VALUES (?, ?, ?)", match, seat, players.enrol(database, name))
    return match


def log_commands(database: Database, match: int, logged: int, commands: Sequence[Command]) -> None:
    rows = ((match, place, text(command)) for place, command in enumerate(commands, logged))
    database.connection.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)


def mark_finished(database: Database, match: int, finished: bool) -> None:
    database.rows("UPDATE matches SET finished = ? WHERE id = ?", finished, match)


def save_throw(database: Database, match: int, throw: Throw) -> None:
    database.rows("REPLACE INTO throws VALUES (?, ?, ?, ?)", match, throw.game, throw.deal, text(throw))


def seated(database: Database, match: int) -> list[tuple[int, str]]:
    """Ids and present names, which a rename may have changed since the match was set up."""
    return database.rows(
        "SELECT id, name FROM seats JOIN players ON id = player WHERE match = ? ORDER BY seat", match
    )


def load_match(database: Database, match: int) -> StoredMatch:
    with database.lock:
        found = 0 < match < 2**63 and database.rows(
            "SELECT uid, date, setup FROM matches WHERE id = ?", match
        )
        if not found:
            raise NotFound("no_such_match")
        [(uid, date, setup)], seats = found, seated(database, match)
        log = database.rows("SELECT CAST(command AS BLOB) FROM log WHERE match = ? ORDER BY place", match)
        throws = database.rows("SELECT CAST(throw AS BLOB) FROM throws WHERE match = ?", match)
    try:
        ids, names = zip(*seats, strict=True)
        history = replay(replace(read_setup(setup), players=names), (_read_command(row) for (row,) in log))
        return StoredMatch(
            match, uid, date, ids, history, len(log), tuple(_read_throw(row) for (row,) in throws)
        )
    except (msgspec.DecodeError, ValueError, Problem) as error:
        raise Problem("unreadable_match") from error
