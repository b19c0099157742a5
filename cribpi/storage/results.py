"""Finished games, each with its tallies, so that no page has to replay one. Callers hold the transaction."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import chain, groupby

import msgspec

from cribpi.analysis.league import FinishedGame
from cribpi.analysis.tallies import Tally, tally_game
from cribpi.rules.deals import games_of
from cribpi.rules.history import History
from cribpi.rules.match import Result
from cribpi.rules.setup import sides_for
from cribpi.storage.database import Database
from cribpi.storage.matches import reading, text

NIGHT_ENDS = timedelta(hours=5)  # a game after midnight belongs to the evening before

ResultRows = list[tuple[str, str] | None]  # by game: its result and tallies, or None to leave it

_read_result = msgspec.json.Decoder(Result).decode
_read_tallies = msgspec.json.Decoder(tuple[Tally, ...]).decode


def result_rows(history: History, old: Sequence[Result] = ()) -> ResultRows:
    """Only results that changed are rewritten, so that a rules fix cannot alter the others."""
    games = games_of(history.played)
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
    for game in range(1, len(rows) + 1):
        place = last_place(database) + 1
        database.rows(
            "INSERT OR IGNORE INTO places (match, game, place) VALUES (?, ?, ?)", match, game, place
        )


def this_evening() -> str:
    return (datetime.now() - NIGHT_ENDS).date().isoformat()


def note_won_this_evening(database: Database, match: int, game: int) -> None:
    database.rows("UPDATE places SET evening = ? WHERE (match, game) = (?, ?)", this_evening(), match, game)


def of_match(database: Database, match: int, sides: int) -> list[Result]:
    rows = database.column("SELECT CAST(result AS BLOB) FROM results WHERE match = ? ORDER BY game", match)
    with reading():
        return [_checked_result(result, sides) for result in rows]


def count_in(database: Database, match: int) -> int:
    return int(database.value("SELECT count(*) FROM results WHERE match = ?", match))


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
        "SELECT place, match, game, CAST(result AS BLOB), CAST(tallies AS BLOB), player FROM ("
        "  SELECT * FROM places p JOIN results USING (match, game) WHERE place > ? AND NOT EXISTS ("
        "    SELECT 1 FROM left_out WHERE match = p.match AND game = p.game) ORDER BY place LIMIT 200"
        ") JOIN seats USING (match) ORDER BY place, seat",
        place,
    )
    games: dict[int, FinishedGame | None] = {}
    for (place, match, game, result, tallies), seats in groupby(rows, key=lambda row: row[:5]):
        games[place], seated = None, [row[5] for row in seats]
        with suppress(msgspec.DecodeError, ValueError):
            result, tallies = _checked_result(result, sides_for(len(seated))), _read_tallies(tallies)
            if len(tallies) == len(seated):
                games[place] = FinishedGame(match, game, seated, result, tallies)
    return games


def winners(database: Database, ids: Sequence[int]) -> list[tuple[int, str]]:
    """A player of the winning side and the evening, for each rated game of these matches in finishing order."""
    return database.rows(
        "SELECT player, CAST(coalesce(evening, date) AS TEXT) "
        "FROM json_each(?) wanted JOIN results r ON r.match = wanted.value "
        "JOIN places USING (match, game) JOIN matches ON matches.id = r.match "
        "JOIN seats s ON s.match = r.match AND seat = iif(json_valid(result), json_extract(result, '$.winner'), NULL) "
        "WHERE NOT EXISTS (SELECT 1 FROM left_out WHERE match = r.match AND game = r.game) ORDER BY place",
        text(ids),
    )


def finishing_order(database: Database) -> list[tuple[int, int]]:
    """Every finished game, as its match and its number there."""
    return database.rows("SELECT match, game FROM places JOIN results USING (match, game) ORDER BY place")


def last_place(database: Database) -> int:
    return int(database.value("SELECT coalesce(max(place), 0) FROM places"))


def put_in_order(database: Database, games: Sequence[tuple[int, int]], known_up_to: int) -> None:
    """Moves each of `games` that is new since `known_up_to` to just before the next known one, or else to the end."""
    stored = database.rows("SELECT match, game, place FROM places ORDER BY place")
    places = {(match, game): place for match, game, place in stored}
    before: dict[tuple[int, int], list[tuple[int, int]]] = {}
    new: list[tuple[int, int]] = []
    for game in filter(places.__contains__, games):
        if places[game] > known_up_to:
            new.append(game)
        else:
            before[game], new = new, []
    moved = {*new, *chain(*before.values())}
    order = [*chain(*([*before.get(game, ()), game] for game in places if game not in moved)), *new]
    rows = (
        (place, *game) for game, place in zip(order, places.values(), strict=True) if places[game] != place
    )
    database.connection.executemany("UPDATE places SET place = ? WHERE (match, game) = (?, ?)", rows)


def _checked_result(stored: bytes, sides: int) -> Result:
    result = _read_result(stored)
    if len(result.scores) != sides or result.winner not in range(sides):
        raise ValueError("it does not fit the players")
    if result.scores[result.winner] != max(result.scores):
        raise ValueError("the winner is behind")
    return result
