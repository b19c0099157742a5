"""Finished games, each with its tallies, so that no page has to replay one. Callers hold the transaction."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

import msgspec

from cribpi.analysis.league import FinishedGame
from cribpi.analysis.tallies import Tally, tally_game
from cribpi.rules.deals import games_of
from cribpi.rules.history import History
from cribpi.rules.match import Result
from cribpi.storage.database import Database
from cribpi.storage.matches import text

ResultRows = list[tuple[str, str] | None]  # by game: its result and tallies, or None to leave it

_read_result = msgspec.json.Decoder(Result).decode
_read_tallies = msgspec.json.Decoder(tuple[Tally, ...]).decode


def result_rows(history: History, old: Sequence[Result] = ()) -> ResultRows:
    """Only results that changed are rewritten, so that a rules fix cannot alter the others."""
    games = games_of(history.steps())
    return [
        None
        if game <= len(old) and old[game - 1] is result
        else (text(result), text(tally_game(games[game])))
        for game, result in enumerate(history.match.results, 1)
    ]


def save_results(database: Database, match: int, rows: ResultRows) -> None:
    database.rows("DELETE FROM results WHERE match = ? AND game > ?", match, len(rows))
    database.connection.executemany(
        "INSERT INTO results (match, game, result, tallies) VALUES (?, ?, ?, ?) "
        "ON CONFLICT (match, game) DO UPDATE SET result = excluded.result, tallies = excluded.tallies",
        [(match, game, *row) for game, row in enumerate(rows, 1) if row],
    )


def of_match(database: Database, match: int) -> list[Result]:
    rows = database.rows("SELECT CAST(result AS BLOB) FROM results WHERE match = ? ORDER BY game", match)
    return [_read_result(result) for (result,) in rows]


def left_out(database: Database, match: int) -> frozenset[int]:
    return frozenset(game for (game,) in database.rows("SELECT game FROM left_out WHERE match = ?", match))


def leave_out(database: Database, match: int, game: int, is_left_out: bool) -> None:
    if is_left_out:
        database.rows("REPLACE INTO left_out VALUES (?, ?)", match, game)
    else:
        database.rows("DELETE FROM left_out WHERE (match, game) = (?, ?)", match, game)


def rated_after(database: Database, place: int) -> dict[int, FinishedGame | None]:
    """The next rated games by their place in the finishing order, a few at a time so that taps get in between.

    None stands for a game that cannot be read.
    """
    rows = database.rows(
        "SELECT id, match, game, CAST(result AS BLOB), CAST(tallies AS BLOB), player FROM ("
        "  SELECT * FROM results r WHERE id > ? AND NOT EXISTS ("
        "    SELECT 1 FROM left_out WHERE match = r.match AND game = r.game) ORDER BY id LIMIT 200"
        ") JOIN seats USING (match) ORDER BY id, seat",
        place,
    )
    games: dict[int, FinishedGame | None] = {}
    for (place, match, game, result, tallies), seats in groupby(rows, key=lambda row: row[:5]):
        games[place], seated = None, [row[5] for row in seats]
        with suppress(msgspec.DecodeError, ValueError):
            games[place] = FinishedGame(match, game, seated, _read_result(result), _read_tallies(tallies))
    return games
