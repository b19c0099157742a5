"""Stores a record that came from a file. Callers hold the transaction."""

import secrets
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from cribpi.notation.reader import Played
from cribpi.notation.record import Record
from cribpi.notation.writer import write_body
from cribpi.storage import export_cache, matches, results
from cribpi.storage.database import Database


class PreparedMatch(Struct):
    """A match with the slow part, playing it through, already done. Its record's `uid` is its origin."""

    record: Record
    results: results.ResultRows
    finished: bool
    body: str
    is_version: bool = False

    def without_play(self) -> "PreparedMatch":
        return replace(self, record=replace(self.record, actions=(), throws=()), results=[])


def prepare(played: Played) -> PreparedMatch:
    record, history = played
    return PreparedMatch(
        record, results.result_rows(history), history.match.finished, write_body(record, history)
    )


def prepare_version(played: Played, counted: Collection[int] = ()) -> PreparedMatch:
    """Prepares another version of a stored match. Its games are left out, even those that are still to be played."""
    record, history = played
    every_game = frozenset(range(1, record.setup.games + 1)).difference(counted)
    return replace(prepare((replace(record, left_out=every_game), history)), is_version=True)


def add(database: Database, prepared: PreparedMatch, day: str | None = None) -> int:
    match = matches.new_id(database)
    add_play(database, match, prepared)
    add_heading(database, match, prepared, day or prepared.record.date)
    return match


def add_play(database: Database, match: int, prepared: PreparedMatch) -> None:
    matches.log_commands(database, match, 0, map(matches.text, prepared.record.actions))
    results.save_results(database, match, prepared.results)
    add_notes(database, match, prepared.record)


def add_heading(database: Database, match: int, prepared: PreparedMatch, day: str | None) -> None:
    record = prepared.record
    uid = secrets.token_hex(8) if prepared.is_version else record.uid
    listed_at = day or matches.newest_day(database)
    matches.save_heading(database, match, record.setup, uid, record.uid, record.date, listed_at)
    matches.mark_finished(database, match, prepared.finished)
    export_cache.save(database, match, prepared.body)


def add_notes(database: Database, match: int, record: Record) -> None:
    for throw in record.throws:
        matches.save_throw(database, match, throw)
    for game in record.left_out:
        matches.leave_out(database, match, game, True)
