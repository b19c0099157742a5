"""Finds matches, and describes each without replaying it."""

from typing import NamedTuple

from msgspec.structs import replace

from cribpi.rules.game import Game
from cribpi.rules.match import Result
from cribpi.rules.setup import Setup
from cribpi.storage import matches, results
from cribpi.storage.database import Database

_AFTER_EVERY_ID = 2**62


class Listed(NamedTuple):
    id: int
    date: str
    setup: Setup
    players: list[int]
    results: list[Result]
    left_out: frozenset[int]
    finished: bool
    stopped_at: Game | None = None  # of an unfinished match, in a list


def listed(database: Database, match: int) -> Listed:
    with database.lock:
        [(date, setup, finished)] = database.rows(
            "SELECT date, CAST(setup AS BLOB), finished FROM matches WHERE id = ?", match
        )
        players, names = zip(*matches.seated(database, match), strict=True)
        setup = replace(matches.read_setup(setup), players=names)
        games, left_out = results.of_match(database, match), results.left_out(database, match)
    return Listed(match, date, setup, list(players), games, left_out, bool(finished))


def every_id(database: Database) -> list[int]:
    return database.column("SELECT id FROM matches ORDER BY id")


def id_with(database: Database, uid: str) -> int | None:
    match: int | None = database.value("SELECT id FROM matches WHERE uid = ?", uid)
    return match


def recent_ids(database: Database, most: int, before: int | None, player: int | None) -> list[int]:
    """Newest first, leaving out matches in which nothing was ever entered."""
    source = "SELECT id AS match FROM matches" if player is None else "SELECT * FROM seats WHERE player = ?1"
    return database.column(
        f"SELECT match FROM ({source}) m WHERE match < ?2 AND EXISTS (SELECT 1 FROM log WHERE match = m.match) "
        "ORDER BY match DESC LIMIT ?3",
        player,
        min(before or _AFTER_EVERY_ID, _AFTER_EVERY_ID),
        most,
    )


def shelved_ids(database: Database, most: int) -> list[int]:
    return database.column(
        "SELECT id FROM matches WHERE NOT finished AND id IS NOT (SELECT match FROM state) "
        "AND EXISTS (SELECT 1 FROM log WHERE match = id) ORDER BY id DESC LIMIT ?",
        most,
    )
