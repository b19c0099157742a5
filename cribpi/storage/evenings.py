"""Each evening, stored whole. Callers hold the transaction."""

from contextlib import suppress

import msgspec

from cribpi.evening.evening import Evening
from cribpi.storage.database import Database
from cribpi.storage.matches import text

_read_evening = msgspec.json.Decoder(Evening).decode


def load(database: Database, number: int) -> Evening | None:
    """Returns None for one that is missing or damaged. Its games are matches of their own, and outlast it."""
    stored = 0 < number < 2**63 and database.value(
        "SELECT CAST(evening AS BLOB) FROM evenings WHERE id = ?", number
    )
    with suppress(msgspec.DecodeError):
        return _read_evening(stored or b"")
    return None


def newest_number(database: Database) -> int:
    return int(database.value("SELECT coalesce(max(id), 0) FROM evenings"))


def every_evening(database: Database) -> dict[int, Evening]:
    """Returns them by number, newest first."""
    numbers = database.column("SELECT id FROM evenings ORDER BY id DESC")
    return {number: evening for number in numbers if (evening := load(database, number))}


def save(database: Database, number: int, evening: Evening) -> None:
    database.rows("REPLACE INTO evenings VALUES (?, ?)", number, text(evening))
