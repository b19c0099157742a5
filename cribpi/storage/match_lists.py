"""Finds matches, and describes each without replaying it."""

from collections.abc import Sequence
from typing import NamedTuple

from cribpi.rules.game import Game
from cribpi.rules.match import Result, standings
from cribpi.rules.setup import Setup
from cribpi.storage import matches, results
from cribpi.storage.database import Database


class MatchSummary(NamedTuple):
    id: int
    date: str
    setup: Setup
    players: list[int]
    results: list[Result]
    left_out: frozenset[int]
    finished: bool
    is_version: bool  # of another match, from an import
    stopped_at: Game | None = None  # of an unfinished match, in a list

    @property
    def winner(self) -> int | None:
        table = standings(self.results, self.setup.sides)
        is_clear = self.finished and table.count(max(table)) == 1
        return table.index(max(table)) if is_clear else None

    @property
    def unrated_games(self) -> list[int]:
        """Returns the unrated games that have been begun."""
        return sorted(game for game in self.left_out if game <= len(self.results) + (not self.finished))

    @property
    def figures(self) -> Sequence[int | str]:
        """Returns, by side, the score of a single game or the wins in a match."""
        if self.setup.games > 1 and self.results:
            return [each.wins for each in standings(self.results, self.setup.sides)]
        if self.results:
            return self.results[0].scores
        return self.stopped_at.scores if self.stopped_at else [""] * self.setup.sides


def listed(database: Database, match: int) -> MatchSummary:
    with database.lock:
        uid, origin, date, setup, players, finished = matches.heading(database, match)
        games, left_out = results.of_match(database, match, setup.sides), matches.left_out(database, match)
    return MatchSummary(match, date, setup, list(players), games, left_out, finished, uid != origin)


def ids_by_uid(database: Database, uids: Sequence[str]) -> dict[str, int]:
    query = "SELECT uid, matches.id FROM json_each(?) JOIN matches ON uid = value WHERE removed_at IS NULL"
    return dict(database.rows(query, matches.text(uids)))


def every_id(database: Database) -> list[int]:
    return database.column("SELECT id FROM matches WHERE removed_at IS NULL ORDER BY id")


class Relative(NamedTuple):
    """One of the stored matches that share an origin."""

    id: int
    uid: str
    is_version: bool
    is_removed: bool


def with_origin(database: Database, origin: str) -> list[Relative]:
    """Returns the matches with this origin, the removed ones last."""
    rows = database.rows(
        "SELECT id, uid, uid != origin, removed_at NOT NULL FROM matches WHERE origin = ? ORDER BY 4, 1",
        origin,
    )
    return [
        Relative(match, uid, bool(is_version), bool(is_removed))
        for match, uid, is_version, is_removed in rows
    ]


def recent_ids(database: Database, most: int, before: int | None, player: int | None) -> list[int]:
    """Returns the newest matches, leaving out those in which nothing was ever entered."""
    before = min(before or 0, 2**62)
    day = database.value("SELECT listed_at FROM matches WHERE id = ?", before)
    return database.column(
        "SELECT id FROM matches WHERE removed_at IS NULL AND (?1 IS NULL OR (listed_at, id) < (?1, ?2)) "
        "AND (?3 IS NULL OR EXISTS (SELECT 1 FROM seats WHERE (player, match) = (?3, id))) "
        "AND EXISTS (SELECT 1 FROM log WHERE match = id) ORDER BY listed_at DESC, id DESC LIMIT ?4",
        *(day, before, player, most),
    )


def dates(database: Database) -> dict[int, str]:
    return dict(
        database.rows("SELECT id, CAST(date AS TEXT) FROM matches WHERE removed_at IS NULL ORDER BY id")
    )


def shelved_ids(database: Database, most: int) -> list[int]:
    return database.column(
        "SELECT id FROM matches WHERE NOT finished AND removed_at IS NULL AND uid = origin "
        "AND id IS NOT (SELECT match FROM state) "
        "AND EXISTS (SELECT 1 FROM log WHERE match = id) ORDER BY listed_at DESC, id DESC LIMIT ?",
        most,
    )


def ids_with(database: Database, players: Sequence[int], exactly: bool = False) -> list[int]:
    """Returns the matches at which all of these players sat, newest first; `exactly` allows nobody else."""
    marks = ", ".join("?" * len(players))
    alone = "AND count(*) = (SELECT count(*) FROM seats WHERE match = s.match)" if exactly else ""
    return database.column(
        f"SELECT match FROM seats s WHERE player IN ({marks}) GROUP BY match HAVING count(*) = ? {alone} "
        "AND (SELECT removed_at FROM matches WHERE id = s.match) IS NULL ORDER BY match DESC",
        *players,
        len(players),
    )


def has_entries(database: Database, match: int) -> bool:
    """Returns whether anything stands in this match.

    Entries that were undone do not count. A match that cannot be read is taken to have some.
    """
    try:
        return bool(results.count_in(database, match) or matches.load_match(database, match).history.entries)
    except matches.Damaged:
        return True
