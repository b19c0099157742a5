"""Finished games, each with its tallies, so that no page has to replay one. Callers hold the transaction."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

import msgspec

from cribpi.analysis.league import FinishedGame
from cribpi.analysis.tallies import Tally, tally_game
from cribpi.notation.record import TIME_FORMAT
from cribpi.rules.deals import games_of
from cribpi.rules.history import History
from cribpi.rules.match import Result
from cribpi.rules.pegs import SKUNK_MARGIN
from cribpi.rules.setup import sides_for
from cribpi.storage.database import Database
from cribpi.storage.matches import reading, text

NIGHT_ENDS = timedelta(hours=5)  # a game after midnight belongs to the evening before

ResultRows = list[tuple[str, str] | None]  # by game: its result and tallies, or None to leave it

_read_result = msgspec.json.Decoder(Result).decode
_read_tallies = msgspec.json.Decoder(tuple[Tally, ...]).decode


def result_rows(history: History, old: Sequence[Result] = ()) -> ResultRows:
    """Returns the rows for a match's results.

    Only results that changed are rewritten, so that a rules fix cannot alter the others.
    """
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


def count_only_here(database: Database, match: int) -> None:
    """Leaves out, in the match's other versions, each game that they share with it and that counts here."""
    database.rows(
        "INSERT OR IGNORE INTO left_out SELECT theirs.match, theirs.game FROM matches own"
        " JOIN matches other ON other.origin = own.origin AND other.id != own.id"
        " JOIN results ours ON ours.match = own.id JOIN results theirs ON theirs.match = other.id"
        "  AND (theirs.game, theirs.result) = (ours.game, ours.result)"
        " WHERE own.id = ? AND NOT EXISTS (SELECT 1 FROM left_out WHERE (match, game) = (own.id, ours.game))",
        match,
    )


def counted_games(database: Database, match: int) -> set[int]:
    query = "SELECT game FROM results WHERE match = ?1 EXCEPT SELECT game FROM left_out WHERE match = ?1"
    return set(database.column(query, match))


def place_last(database: Database, match: int, is_just_won: bool = False) -> None:
    """Gives each of the match's results that has no place the last one. A win that comes back has kept its own."""
    for game in range(1, count_in(database, match) + 1):
        database.rows(
            "INSERT OR IGNORE INTO places VALUES (?, ?, (SELECT coalesce(max(place), 0) + 1 FROM places), ?, ?)",
            *(match, game, *((this_evening(), _time_of_a_win(database)) if is_just_won else (None, None))),
        )


def place_by_day(database: Database, match: int, day: str) -> None:
    """Places a match's one game after all those of its day and earlier."""
    place = database.value(
        "SELECT min(place) FROM places JOIN matches ON id = match WHERE coalesce(evening, date) > ?", day
    )
    if place is None:
        place = database.value("SELECT coalesce(max(place), 0) + 1 FROM places")
    database.rows("UPDATE places SET place = place + 1 WHERE place >= ?", place)
    database.rows("INSERT INTO places VALUES (?, 1, ?, ?, NULL)", match, place, day)


class Meeting(NamedTuple):
    match: int
    days: tuple[str, str]  # the match's date, and the evening on which the game was won
    seats: list[int]
    result: Result


def meetings(database: Database, ids: Sequence[int], day: str | None = None) -> list[Meeting]:
    """Returns every readable finished game of these matches, rated or not, or only those of one day."""
    rows = database.rows(
        "SELECT r.match, CAST(date AS TEXT), CAST(coalesce(evening, date) AS TEXT), CAST(result AS BLOB), "
        "(SELECT json_group_array(player) FROM (SELECT player FROM seats WHERE match = r.match ORDER BY seat)) "
        "FROM json_each(?1) wanted JOIN results r ON r.match = wanted.value JOIN places USING (match, game) "
        "JOIN matches ON matches.id = r.match WHERE ?2 IS NULL OR ?2 IN (date, evening)",
        text(ids),
        day,
    )
    found = []
    for match, date, evening, result, seats in rows:
        with suppress(msgspec.DecodeError, ValueError):
            seated = msgspec.json.decode(seats, type=list[int])
            found.append(
                Meeting(match, (date, evening), seated, _checked_result(result, sides_for(len(seated))))
            )
    return found


def _time_of_a_win(database: Database) -> str:
    """Returns a time later than that of any stored win, so that two boards can put their games in one order."""
    return str(
        database.value(
            "SELECT max(?1, coalesce(strftime(?2, max(won_at), '+1 second'), '')) FROM places",
            *(datetime.now(UTC).strftime(TIME_FORMAT), TIME_FORMAT),
        )
    )


def times_of_wins(database: Database, match: int) -> list[tuple[str, str]]:
    """Returns the evening and the time of each finished game, or "" where one is not known."""
    return database.rows(
        "SELECT coalesce(evening, ''), coalesce(won_at, '') FROM places JOIN results USING (match, game) "
        "WHERE match = ? ORDER BY game",
        match,
    )


def give_up_places(database: Database, match: int) -> None:
    """Frees the places of a match's games that are no longer won.

    If they are finished after all, they take later ones.
    """
    database.rows("DELETE FROM places WHERE match = ? AND game > ?", match, count_in(database, match))


def this_evening() -> str:
    return (datetime.now() - NIGHT_ENDS).date().isoformat()


def of_match(database: Database, match: int, sides: int) -> list[Result]:
    rows = database.column("SELECT CAST(result AS BLOB) FROM results WHERE match = ? ORDER BY game", match)
    with reading():
        return [_checked_result(result, sides) for result in rows]


def count_in(database: Database, match: int) -> int:
    return int(database.value("SELECT count(*) FROM results WHERE match = ?", match))


def rated_after(database: Database, place: int) -> dict[int, FinishedGame | None]:
    """Returns the next rated games by their place in the finishing order, a few at a time so that taps get in between.

    None stands for a game that cannot be read.
    """
    rows = database.rows(
        "SELECT place, match, game, CAST(result AS BLOB), CAST(tallies AS BLOB), "
        "CAST(coalesce(evening, (SELECT date FROM matches WHERE id = match)) AS TEXT), player FROM ("
        "  SELECT * FROM places p JOIN results USING (match, game) WHERE place > ? AND NOT EXISTS ("
        "    SELECT 1 FROM left_out WHERE match = p.match AND game = p.game) ORDER BY place LIMIT 200"
        ") JOIN seats USING (match) ORDER BY place, seat",
        place,
    )
    games: dict[int, FinishedGame | None] = {}
    for (place, match, game, result, tallies, day), seats in groupby(rows, key=lambda row: row[:6]):
        games[place], seated = None, [row[6] for row in seats]
        with suppress(msgspec.DecodeError, ValueError):
            result, tallies = _checked_result(result, sides_for(len(seated))), _read_tallies(tallies)
            if len(tallies) == len(seated):
                games[place] = FinishedGame(match, game, seated, result, tallies, day)
    return games


class Win(NamedTuple):
    player: int  # one of the winning side
    evening: str
    is_a_skunk: bool


def wins(database: Database, ids: Sequence[int]) -> list[Win]:
    """Returns the win of each rated game of these matches, in finishing order."""
    rows = database.rows(
        "SELECT player, CAST(coalesce(evening, date) AS TEXT), "
        "(SELECT max(value) - min(value) >= ? FROM json_each(result, '$.scores')) "
        "FROM json_each(?) wanted JOIN results r ON r.match = wanted.value "
        "JOIN places USING (match, game) JOIN matches ON matches.id = r.match "
        "JOIN seats s ON s.match = r.match AND seat = iif(json_valid(result), json_extract(result, '$.winner'), NULL) "
        "WHERE NOT EXISTS (SELECT 1 FROM left_out WHERE match = r.match AND game = r.game) ORDER BY place",
        SKUNK_MARGIN,
        text(ids),
    )
    return [Win(player, evening, bool(is_a_skunk)) for player, evening, is_a_skunk in rows]


def finishing_order(database: Database) -> list[tuple[int, int]]:
    """Returns every finished game, as its match and its number there."""
    return database.rows("SELECT match, game FROM places JOIN results USING (match, game) ORDER BY place")


def _checked_result(stored: bytes, sides: int) -> Result:
    result = _read_result(stored)
    if len(result.scores) != sides or result.winner not in range(sides):
        raise ValueError("it does not fit the players")
    if result.scores[result.winner] != max(result.scores):
        raise ValueError("the winner is behind")
    return result
