"""The part of the migration to format 4 that needs the rules, and so cannot be SQL.

Format 3 kept whatever a file said differently, and whatever that replaced, in the table `versions`. Each match there
becomes another version of its match. Each name or tally stays in that table until an owner has been told of it.
"""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cribpi.notation.record import Record, origin_of
from cribpi.rules.actions import decode_card
from cribpi.rules.history import replay
from cribpi.rules.refusals import Refusal
from cribpi.storage import imports, new_matches, wood_tallies
from cribpi.storage.database import Database, StorageFailure


class UnsettledMatch(Struct, frozen=True, tag="match"):
    record: Record


class UnsettledName(Struct, frozen=True, tag="name"):
    player: int
    name: str


class UnsettledTally(Struct, frozen=True, tag="tally"):
    players: tuple[int, ...]  # by seat
    wins: tuple[int, ...]


_read = msgspec.json.Decoder(UnsettledMatch | UnsettledName | UnsettledTally, dec_hook=decode_card).decode


def convert_versions(database: Database) -> None:
    """Converts format 3's waiting and replaced matches.

    What a full disk keeps from being converted stays, and is tried again at the next start.
    """
    with suppress(StorageFailure):
        for number, version in _versions(database, "NOT is_converted"):
            with suppress(Refusal), database.transaction():
                database.rows("UPDATE versions SET is_converted = 1 WHERE id = ?", number)
                if isinstance(version, UnsettledTally):
                    wood_tallies.keep_replaced(database, version.players, version.wins)
                elif isinstance(version, UnsettledMatch):
                    _add_version(database, version.record)
                    database.rows("DELETE FROM versions WHERE id = ?", number)


def untold(database: Database) -> list[UnsettledName | UnsettledTally]:
    return [each for _, each in _versions(database, "is_converted") if not isinstance(each, UnsettledMatch)]


def mark_told(database: Database) -> None:
    database.rows("DELETE FROM versions WHERE is_converted")


def _versions(
    database: Database, condition: str
) -> Iterator[tuple[int, UnsettledMatch | UnsettledName | UnsettledTally]]:
    for number in database.column(f"SELECT id FROM versions WHERE {condition} ORDER BY id"):
        with suppress(msgspec.DecodeError, ValueError):
            yield (
                number,
                _read(database.value("SELECT CAST(version AS BLOB) FROM versions WHERE id = ?", number)),
            )


def _add_version(database: Database, record: Record) -> None:
    record = replace(record, uid=origin_of(record.uid))
    prepared = new_matches.prepare_version((record, replay(record.setup, record.actions)))
    imports.begin(database)
    imports.note_arrival(database, record, len(prepared.results), new_matches.add(database, prepared))
    imports.place_new_games(database)
