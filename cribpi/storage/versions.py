"""Other versions of what is stored: a file's, until somebody chooses, or one that was replaced.

Callers hold the transaction.
"""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec import Struct

from cribpi.notation.record import Record
from cribpi.rules.actions import decode_card, to_json
from cribpi.storage.database import Database


class OtherMatch(Struct, frozen=True, tag="match"):
    record: Record


class OtherName(Struct, frozen=True, tag="name"):
    player: int
    name: str


class OtherTally(Struct, frozen=True, tag="tally"):
    players: tuple[int, ...]  # by seat
    wins: tuple[int, ...]


Version = OtherMatch | OtherName | OtherTally


class Kept(NamedTuple):
    id: int
    version: Version
    was_replaced: bool


_read_version = msgspec.json.Decoder(Version, dec_hook=decode_card).decode


def keep(database: Database, version: Version, was_replaced: bool = False) -> Kept:
    """The same version is kept once."""
    data = to_json(version)
    number = database.value(
        "INSERT INTO versions VALUES (NULL, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET was_replaced = max(was_replaced, excluded.was_replaced) RETURNING id",
        *(data.decode(), hashlib.sha256(data).hexdigest(), was_replaced),
    )
    return Kept(number, version, was_replaced)


def find(database: Database, number: int) -> Kept | None:
    query = "SELECT CAST(version AS BLOB), was_replaced FROM versions WHERE id = ?"
    for data, was_replaced in database.rows(query, min(number, 2**62)):
        with suppress(msgspec.DecodeError, ValueError):
            return Kept(number, _read_version(data), bool(was_replaced))
    return None


def every(database: Database, was_replaced: bool) -> Iterator[Kept]:
    """Names first, since the others may only differ in those; then the newest."""
    numbers = database.column(
        'SELECT id FROM versions WHERE was_replaced = ? ORDER BY version NOT LIKE \'{"type":"name"%\', id DESC',
        was_replaced,
    )
    return filter(None, (find(database, number) for number in numbers))


def forget(database: Database, number: int) -> None:
    database.rows("DELETE FROM versions WHERE id = ?", number)
