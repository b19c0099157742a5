"""Keeps an import all or none, though it is stored a match at a time so that taps get in between."""

from cribpi.storage import matches
from cribpi.storage.database import Database


def note_added(database: Database, match: int) -> None:
    database.rows("INSERT INTO importing VALUES (?)", match)


def keep(database: Database) -> None:
    database.rows("DELETE FROM importing")


def take_back(database: Database) -> None:
    """After a failure or a power cut. A match that has been put on the table meanwhile stays."""
    added = database.column("SELECT match FROM importing WHERE match IS NOT (SELECT match FROM state)")
    for match in added:
        with database.transaction():
            seated = matches.seated(database, match)
            matches.delete_match(database, match)
            for player, _ in seated:
                database.rows(
                    "DELETE FROM players WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM seats WHERE player = ?1)",
                    player,
                )
    if database.value("SELECT 1 FROM importing"):
        with database.transaction():
            keep(database)
