"""Each match's `.crib` lines, kept so that an export need not replay it.

A text is stored with a checksum of all that it was made from, so it can never be out of date or hide damage.
"""

import zlib
from contextlib import suppress

from cribpi.notation.record import Record
from cribpi.notation.writer import write_body
from cribpi.rules.deals import games_of
from cribpi.rules.throws import known_throw
from cribpi.storage import matches
from cribpi.storage.database import Database, StorageFailure
from cribpi.storage.matches import StoredMatch


def record_of(database: Database, stored: StoredMatch) -> Record:
    """Returns a stored match as a record, with only the notes that still fit the play."""
    actions = tuple(entry.action for entry in stored.history.entries)
    setup, games = stored.history.match.setup, games_of(stored.history.played)
    throws = (known_throw(stored.throws, game, setup, deal.cards) for game in games for deal in games[game])
    left_out = frozenset(
        game for game in matches.left_out(database, stored.id) if game <= stored.history.match.number
    )
    return Record(setup, actions, stored.uid, stored.date, tuple(filter(None, throws)), left_out)


def body_of(database: Database, match: int) -> str:
    with database.lock:
        sources = _sources(database, match)
        kept = database.rows("SELECT checksum, body FROM texts WHERE match = ?", match)
    if kept and kept[0][0] == zlib.crc32(str(kept[0][1]).encode(), sources):
        return str(kept[0][1])
    stored = matches.load_match(database, match)
    body = write_body(record_of(database, stored), stored.history)
    with suppress(StorageFailure), database.transaction():  # a full disk must not stop an export
        if _sources(database, match) == sources:
            save(database, match, body)
    return body


def save(database: Database, match: int, body: str) -> None:
    checksum = zlib.crc32(body.encode(), _sources(database, match))
    database.rows("REPLACE INTO texts VALUES (?, ?, ?)", match, checksum, body)


def _sources(database: Database, match: int) -> int:
    [parts] = database.rows(
        "SELECT (SELECT CAST(setup AS BLOB) FROM matches WHERE id = ?1),"
        " (SELECT CAST(group_concat(command) AS BLOB) FROM log WHERE match = ?1),"
        " (SELECT CAST(group_concat(throw) AS BLOB) FROM throws WHERE match = ?1),"
        " (SELECT CAST(group_concat(game) AS BLOB) FROM left_out WHERE match = ?1)",
        match,
    )
    return zlib.crc32(b"|".join(part or b"" for part in parts))
