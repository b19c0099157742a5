"""Players persist by name. Callers hold the transaction."""

from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import LEVELS, LONGEST_NAME, Level, folded_name, tidy_name
from cribpi.storage.database import Database
from cribpi.storage.error_codes import NAME_TAKEN, NO_SUCH_PLAYER


def enrol(database: Database, name: str) -> int:
    """Returns the player with this name, adding one if need be.

    The first spelling stands, unless it was all in small letters.
    """
    known = database.rows("SELECT id, name FROM players WHERE key = ?", folded_name(name))
    if not known:
        database.rows("INSERT INTO players (name, key) VALUES (?, ?)", name, folded_name(name))
        return int(database.value("SELECT last_insert_rowid()"))
    [(player, spelling)] = known
    if spelling.islower():
        database.rows("UPDATE players SET name = ? WHERE id = ?", name, player)
    return int(player)


def id_of_the_board(level: Level) -> int:
    """Returns the board's id at this strength.

    It is below zero and has no name, so that no person can be taken for it.
    """
    return -1 - LEVELS.index(level)


def id_of(database: Database, name: str) -> int | None:
    player: int | None = database.value("SELECT id FROM players WHERE key = ?", folded_name(name))
    return player


def by_names_once_used(database: Database) -> dict[str, int]:
    """Returns the players by the folded names under which their matches began, whatever they are called now."""
    query = (
        "SELECT DISTINCT json_extract(setup, '$.players[' || seat || ']'), player "
        "FROM seats JOIN matches ON id = match WHERE json_valid(setup)"
    )
    return {folded_name(name): player for name, player in database.rows(query) if isinstance(name, str)}


def names(database: Database) -> dict[int, str]:
    return dict(database.rows("SELECT id, name FROM players ORDER BY key"))


def by_last_game(database: Database) -> dict[int, str]:
    """Returns the names, with those who played most recently first."""
    query = "SELECT id, name FROM players ORDER BY (SELECT max(match) FROM seats WHERE player = id) DESC NULLS FIRST, key"
    return dict(database.rows(query))


def rename(database: Database, player: int, name: str) -> None:
    check_known(database, player)
    name = tidy_name(name)
    if id_of(database, name) not in (None, player):
        raise Refusal(NAME_TAKEN, name=name)
    database.rows("UPDATE players SET name = ?, key = ? WHERE id = ?", name, folded_name(name), player)


def without_a_result_against(database: Database, player: int) -> dict[int, str]:
    met = (
        "SELECT b.player FROM seats a JOIN seats b USING (match) "
        "WHERE a.player = ?1 AND EXISTS (SELECT 1 FROM results WHERE match = a.match)"
    )
    return dict(
        database.rows(
            f"SELECT id, name FROM players WHERE id != ?1 AND id NOT IN ({met}) ORDER BY key", player
        )
    )


def merge(database: Database, player: int, into: int) -> None:
    database.rows("UPDATE seats SET player = ? WHERE player = ?", into, player)
    database.rows("UPDATE OR IGNORE puzzles SET player = ? WHERE player = ?", into, player)
    delete(database, player)


def delete(database: Database, player: int) -> None:
    database.rows("DELETE FROM players WHERE id = ?", player)
    database.rows("DELETE FROM puzzles WHERE player = ?", player)


def check_known(database: Database, *players: int) -> None:
    if not set(players) <= names(database).keys():
        raise Refusal(NO_SUCH_PLAYER)


def restore(database: Database, player: int, name: str) -> None:
    """Brings back a player whose row was lost to damage. If another has that name now, their id is added to it."""
    for spelling in (name, f"{name[: LONGEST_NAME - 10]} {player}"):
        database.rows(
            "INSERT OR IGNORE INTO players VALUES (?, ?, ?)", player, spelling, folded_name(spelling)
        )
