"""Each player's results in the puzzles. Callers hold the transaction."""

from typing import NamedTuple

from cribpi.player.position import Position
from cribpi.storage.database import Database
from cribpi.storage.matches import text


class PuzzleRecord(NamedTuple):
    right: int
    tried: int


def note_answer(database: Database, player: int, kind: str, position: Position, is_right: bool) -> None:
    """Stores an answer. Only the first answer to a position counts."""
    query = "INSERT OR IGNORE INTO puzzles (player, kind, position, is_right) VALUES (?, ?, ?, ?)"
    database.rows(query, player, kind, text(position), is_right)


def records_of(database: Database, player: int) -> dict[str, PuzzleRecord]:
    rows = database.rows(
        "SELECT kind, sum(is_right), count(*) FROM puzzles WHERE player = ? GROUP BY kind", player
    )
    return {kind: PuzzleRecord(right, tried) for kind, right, tried in rows}
