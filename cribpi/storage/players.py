"""Players persist by name. Callers hold the transaction."""

from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import folded_name, tidy_name
from cribpi.storage.database import Database


def enrol(database: Database, name: str) -> int:
    """The first spelling stands, unless it was all in small letters."""
    known = database.rows("SELECT id, name FROM players WHERE key = ?", folded_name(name))
    if not known:
        database.rows("INSERT INTO players (name, key) VALUES (?, ?)", name, folded_name(name))
        return int(database.value("SELECT last_insert_rowid()"))
    [(player, spelling)] = known
    if spelling.islower():
        database.rows("UPDATE players SET name = ? WHERE id = ?", name, player)
    return int(player)


def names(database: Database) -> dict[int, str]:
    return dict(database.rows("SELECT id, name FROM players ORDER BY key"))


def rename(database: Database, player: int, name: str) -> None:
    _check_known(database, player)
    name = tidy_name(name)
    if database.value("SELECT id FROM players WHERE key = ?", folded_name(name)) not in (None, player):
        raise Refusal("name_taken", name=name)
    database.rows("UPDATE players SET name = ?, key = ? WHERE id = ?", name, folded_name(name), player)


def strangers(database: Database, player: int) -> dict[int, str]:
    """Those who never sat at a table with this player, and so may be the same person."""
    met = "SELECT b.player FROM seats a JOIN seats b USING (match) WHERE a.player = ?1"
    sql = f"SELECT id, name FROM players WHERE id != ?1 AND id NOT IN ({met}) ORDER BY key"
    return dict(database.rows(sql, player))


def merge(database: Database, player: int, into: int) -> None:
    _check_known(database, player, into)
    if into not in strangers(database, player):
        raise Refusal("played_together")
    database.rows("UPDATE seats SET player = ? WHERE player = ?", into, player)
    database.rows("DELETE FROM players WHERE id = ?", player)


def _check_known(database: Database, *players: int) -> None:
    if not set(players) <= names(database).keys():
        raise Refusal("no_such_player")
