"""The coach's grades. Triggers delete a game's grades when its result or its throws change."""

from contextlib import suppress

import msgspec

from cribpi.player.grading import GivenUp, Grade, given_up
from cribpi.rules.actions import decode_card
from cribpi.storage.database import Database
from cribpi.storage.matches import text

_read_grades = msgspec.json.Decoder(list[Grade], dec_hook=decode_card).decode
_read_given_up = msgspec.json.Decoder(tuple[GivenUp, GivenUp]).decode


def save(database: Database, match: int, game: int, grades: list[Grade]) -> None:
    totals = [given_up(grades, seat) for seat in (0, 1)]
    database.rows("REPLACE INTO grades VALUES (?, ?, ?, ?)", match, game, text(totals), text(grades))


def of_game(database: Database, match: int, game: int) -> list[Grade] | None:
    stored = database.value(
        "SELECT CAST(grades AS BLOB) FROM grades WHERE (match, game) = (?, ?)", match, game
    )
    with suppress(msgspec.DecodeError, TypeError):
        return _read_grades(stored)
    return None


def of_player(
    database: Database, player: int, most: int, against_the_board: bool, unrated_too: bool = False
) -> list[tuple[int, int, GivenUp | None]]:
    """Returns their last games of two players, oldest first. None stands for one that is not graded yet."""
    rows = database.rows(
        "SELECT p.match, p.game, seat, CAST(given_up AS BLOB) FROM places p "
        "CROSS JOIN seats s ON (s.player, s.match) = (?, p.match) JOIN results r USING (match, game) "
        "LEFT JOIN grades g ON (g.match, g.game) = (p.match, p.game) "
        "WHERE NOT EXISTS (SELECT 1 FROM seats WHERE match = p.match AND seat > 1) "
        "AND (? OR NOT EXISTS (SELECT 1 FROM left_out WHERE match = p.match AND game = p.game)) "
        f"AND p.match {'IN' if against_the_board else 'NOT IN'} (SELECT match FROM seats WHERE player < 0) "
        "ORDER BY place DESC LIMIT ?",
        *(player, unrated_too, most),
    )
    return [(match, game, _of_seat(stored, seat)) for match, game, seat, stored in reversed(rows)]


def _of_seat(stored: bytes, seat: int) -> GivenUp | None:
    with suppress(msgspec.DecodeError, TypeError):
        return _read_given_up(stored)[seat]
    return None
