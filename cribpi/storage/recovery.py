"""Builds a new database from all that can be read in a damaged one, and takes the rest from a backup."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from cribpi.storage import match_log, matches, results, salvage, schema, state
from cribpi.storage.database import SMALL_CACHE, Database
from cribpi.storage.salvage import DamagedTable, SalvagedRow
from cribpi.words.faults import Loss
from cribpi.words.names import standing

_CACHES = ("texts", "grades", "sqlite_sequence")  # these fill themselves again
_KINDS = {"INTEGER": (int, type(None)), "TEXT": (str, type(None))}
_SPARE_IDS = 200  # beyond the highest that is known, for rows that are newer than any record of them
_LOSS_OF: dict[str, Loss] = {
    "state": Loss("preferences"),
    "players": Loss("names"),
    "wood": Loss("tallies"),
    "left_out": Loss("notes"),
    "throws": Loss("notes"),
    "evenings": Loss("notes"),
}


def rebuild(damaged: Path, backup: Path | None, new: Path, highest_id: int) -> list[Loss] | None:
    """Returns what may be gone, or None if nothing at all could be read. Its working files go beside `new`."""
    with ExitStack() as opened:

        def connect(path: Path) -> sqlite3.Connection:
            connection = opened.enter_context(closing(salvage.open_for_salvage(path)))
            with suppress(*salvage.UNREADABLE):
                connection.execute(SMALL_CACHE)
                connection.execute(
                    "PRAGMA synchronous = OFF" if path != damaged else "PRAGMA query_only = ON"
                )
            return connection

        source, target = connect(damaged), connect(new)
        older = connect(Path(shutil.copyfile(backup, new.with_name("older")))) if backup else None
        if not (version := _format_of(source)):
            version = schema.version_of(older) if older else len(schema.MIGRATIONS)
            schema.migrate(target, version)
            salvage.copy_with_schema(damaged, older or target, copy := new.with_name("with-schema"))
            source = connect(copy)
        schema.migrate(target, version)
        if older and schema.version_of(older) > version:
            older = None
        elif older:
            schema.migrate(older, version)
        return _Rebuild(source, older, target, highest_id).run()


def _format_of(connection: sqlite3.Connection) -> int | None:
    with suppress(*salvage.UNREADABLE):
        if schema.is_as_made(connection):
            return schema.version_of(connection)
    return None


class _Rebuild:
    def __init__(
        self,
        source: sqlite3.Connection,
        backup: sqlite3.Connection | None,
        new: sqlite3.Connection,
        highest_id: int,
    ) -> None:
        self._source, self._backup, self._new = source, backup, Database(new)
        self._highest_id = max(highest_id, self._in_backup("SELECT max(id) FROM matches") or 0) + _SPARE_IDS
        self._tables: dict[str, DamagedTable] = {}
        self._has_read_a_row = False

    def run(self) -> list[Loss] | None:
        new = self._new
        with new.connection:
            new.rows("BEGIN")
            new.rows("DELETE FROM state")
            for name in new.column("SELECT name FROM sqlite_master WHERE type = 'table'"):
                if name not in _CACHES:
                    self._copy(name)
            self._mend_state()
        if not self._has_read_a_row:
            return None
        schema.migrate(new.connection)
        with new.connection:
            new.rows("BEGIN")
            new.rows(
                "UPDATE state SET last_match = max(last_match, (SELECT coalesce(max(id), 0) FROM matches))"
            )
            self._mend_seats()
            losses = [*self._mend_matches(), *self._matches_without_a_heading()]
        damaged = (name for name, table in self._tables.items() if not table.is_whole)
        return [*losses, *dict.fromkeys(_LOSS_OF[name] for name in damaged if name in _LOSS_OF)]

    def _in_backup(self, query: str, *values: object) -> Any:
        return Database(self._backup).value(query, *values) if self._backup else None

    def _copy(self, name: str) -> None:
        """Copies a table. The first row with each key stands."""
        described = self._new.rows("SELECT name, pk, type FROM pragma_table_info(?)", name)
        columns, kinds = [each[0] for each in described], [_KINDS[each[2]] for each in described]
        key = [column for column, place, _ in sorted(described, key=lambda each: each[1]) if place] or [
            "rowid"
        ]
        table = self._tables[name] = DamagedTable(self._source, name, columns, key)

        def insert(rows: Iterable[SalvagedRow]) -> int:
            query = f"INSERT OR IGNORE INTO {name} VALUES ({', '.join('?' * len(columns))})"
            sound = (row for row in rows if all(map(isinstance, row, kinds)))
            return self._new.connection.executemany(query, sound).rowcount

        def from_the_backup() -> Iterable[SalvagedRow]:
            return self._backup.execute(f"SELECT {', '.join(columns)} FROM {name}") if self._backup else ()

        # A command never changes, and the backup's cannot be garbled.
        if name == "log" and not table.is_whole:
            insert(from_the_backup())
        highest = self._highest_id * (9 if name == "results" else 1)  # a match has up to nine
        self._has_read_a_row |= insert(table.rows(highest)) > 0
        if table.is_whole:
            return
        if name == "seats":
            with suppress(*salvage.UNREADABLE):  # its index holds every column
                query = "SELECT match, seat, player FROM seats INDEXED BY seats_by_player ORDER BY player"
                insert(self._source.execute(query))
        if "match" in columns and name != "state":
            self._new.rows(f"DELETE FROM {name} WHERE match NOT BETWEEN 1 AND ?", self._highest_id)
        if name == "results":  # they are worked out again, since a backup's may be out of date
            self._new.rows("DELETE FROM results WHERE NOT (json_valid(result) AND json_valid(tallies))")
        elif name != "state" or not self._new.rows("SELECT 1 FROM state"):
            insert(from_the_backup())

    def _mend_state(self) -> None:
        """Restores which match is on the table.

        If the record of what was on the table is lost, a match that is newer than the backup is the likeliest.
        """
        new = self._new
        new.rows(
            "DELETE FROM state WHERE typeof(revision) != 'integer' OR rowid > (SELECT min(rowid) FROM state)"
        )
        is_lost = not new.rows("SELECT 1 FROM state")
        if is_lost:
            new.rows("INSERT INTO state (revision, preferences, is_backup) VALUES (0, '{}', 1)")
        if is_lost or not self._tables["state"].is_whole:
            state.keep_private_choices(new, None)
            newest = self._in_backup("SELECT max(id) FROM matches") or 0
            new.rows(
                "UPDATE state SET match = coalesce((SELECT max(id) FROM matches WHERE id > ?), match)", newest
            )

    def _mend_seats(self) -> None:
        """Restores missing seats from each match's set-up, which names its players as they were when it began."""
        if self._tables["seats"].is_whole and self._tables["players"].is_whole:
            return
        for match in self._new.column("SELECT id FROM matches WHERE removed_at IS NULL"):
            with suppress(matches.Damaged):
                matches.restore_seats(self._new, match)

    def _mend_matches(self) -> Iterator[Loss]:
        new, tables = self._new, self._tables
        suspects = tables["log"].hit | tables["matches"].hit
        if not tables["log"].is_whole:  # the others are whole in the backup
            newest = self._in_backup("SELECT max(id) FROM matches") or 0
            query = "SELECT id FROM matches, state WHERE id > ? OR NOT finished OR id IN (match, previous)"
            suspects |= set(new.column(query, newest))
        if not all(table.is_whole for name, table in tables.items() if name in ("results", "places")):
            suspects |= set(
                new.column(
                    "SELECT id FROM (SELECT id, finished, (SELECT count(*) FROM results WHERE match = m.id) AS wins,"
                    "  (SELECT count(*) FROM places WHERE match = m.id) AS placed FROM matches m"
                    ") WHERE wins != placed OR wins < finished"
                )
            )
        for match in new.column("SELECT id FROM matches WHERE removed_at IS NULL ORDER BY id"):
            if match in suspects and (loss := self._mend_match(match)):
                yield loss

    def _mend_match(self, match: int) -> Loss | None:
        """Keeps the log up to its first gap, since what follows a gap has no meaning."""
        new, wins = self._new, results.count_in(self._new, match)
        places = new.column("SELECT place FROM log WHERE match = ? ORDER BY place", match)
        whole = next((at for at, place in enumerate(places) if place != at), len(places))
        new.rows("DELETE FROM log WHERE match = ? AND place >= ?", match, whole)
        try:
            stored = matches.load_match(new, match)
        except matches.Damaged:
            return Loss("match", self._names_at(match))
        match_log.derive_again(new, stored)
        played = stored.history.match
        may_have_gone_on = (
            self._may_lack_its_end(match) and not played.finished and self._was_played_on(match)
        )
        if whole < len(places) or len(played.results) < wins or may_have_gone_on:
            return Loss("last_taps", standing(played.setup, played.game.scores))
        return None

    def _may_lack_its_end(self, match: int) -> bool:
        log = self._tables["log"]
        return match in log.hit or not (log.is_whole or log.hit)

    def _was_played_on(self, match: int) -> bool:
        """Returns whether there may have been taps in this match since the backup."""
        [(on_table, previous, revision)] = self._new.rows("SELECT match, previous, revision FROM state")
        if not self._in_backup("SELECT 1 FROM matches WHERE id = ?", match):
            return True
        return match in (on_table, previous) and revision != self._in_backup("SELECT revision FROM state")

    def _matches_without_a_heading(self) -> Iterator[Loss]:
        """Yields the matches whose heading is lost.

        Without its rules and its first dealer, a match's taps cannot be scored.
        """
        orphans = "SELECT DISTINCT match FROM seats WHERE match NOT IN (SELECT id FROM matches)"
        for match in self._new.column(orphans):
            yield Loss("match", self._names_at(match))
            matches.clear(self._new, match, (*matches.PLAY, *matches.NOTES, "seats", "places"))
            self._new.rows(
                "UPDATE state SET match = nullif(match, ?1), previous = nullif(previous, ?1)", match
            )

    def _names_at(self, match: int) -> str:
        return ", ".join(name for _, name in matches.seated(self._new, match) if name)
