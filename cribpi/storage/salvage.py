"""Reads every row that a damaged database still holds, going round the pages that SQLite cannot read."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

SalvagedRow = tuple[Any, ...]

UNREADABLE = (sqlite3.DatabaseError, UnicodeError, MemoryError)  # the last is for a length that is rubbish
_BATCH = 500
_PAGE_COUNT = slice(28, 32)  # in the file's header


class DamagedTable:
    """`columns` and `key` are the table's own, with `rowid` as the key of a table that has none."""

    def __init__(self, connection: sqlite3.Connection, name: str, columns: list[str], key: list[str]) -> None:
        self._connection, self._key = connection, key
        self._select = f"SELECT {', '.join([*key, *columns])} FROM {name} NOT INDEXED"
        # With a part of a page gone, a scan can still succeed.
        self.is_whole = _passes_check(connection, name)
        self._was_stopped = False
        self.hit: set[Any] = set()  # the values of the key's first column under which rows may be missing

    def rows(self, highest_id: int) -> Iterator[SalvagedRow]:
        """Yields some rows twice. It reads from both ends, and then tries each id between the places where it stopped."""
        low, high = None, None
        for low, row in self._scan():  # noqa: B007
            yield row
        if not self._was_stopped:
            return
        for high, row in self._scan(descending=True):  # noqa: B007
            yield row
        if isinstance(low, int | None) and isinstance(high, int | None):
            first = max(low or 0, 0)
            for value in range(first, min(high or highest_id, first + highest_id) + 1):
                for descending in (False, True):
                    yield from (row for _, row in self._scan(descending, value))

    def _compared(self, operator: str) -> str:
        return f"({', '.join(self._key)}) {operator} ({', '.join('?' * len(self._key))})"

    def _scan(self, descending: bool = False, only: int | None = None) -> Iterator[tuple[Any, SalvagedRow]]:
        """Yields each row with the first part of its key, until the end or the first damaged page."""
        size, batch, width = None, _BATCH, len(self._key)
        last: SalvagedRow = ()
        order = ", ".join(f"{column} {'DESC' if descending else 'ASC'}" for column in self._key)
        while size != 0:
            conditions = [self._compared("<" if descending else ">") if last else "1"]
            conditions += [] if only is None else [f"{self._key[0]} = {only}"]
            query = f"{self._select} WHERE {' AND '.join(conditions)} ORDER BY {order} LIMIT {batch}"
            try:
                found = self._connection.execute(query, last).fetchall()
                if (
                    found
                    and last
                    and (found[-1][:width] >= last if descending else found[-1][:width] <= last)
                ):
                    raise sqlite3.DatabaseError("the keys are out of order")
            except (*UNREADABLE, TypeError):
                if batch == 1:
                    self.is_whole, self._was_stopped = False, True
                    self.hit |= set() if only is None else {only}
                    return
                batch = 1  # to keep the good rows that come just before the damage
                continue
            yield from ((row[0], row[width:]) for row in found)
            size, last = len(found), found[-1][:width] if found else last


def _passes_check(connection: sqlite3.Connection, table: str) -> bool:
    with suppress(*UNREADABLE):
        return connection.execute(f"PRAGMA integrity_check({table})").fetchall() == [("ok",)]
    return False


def open_for_salvage(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None)
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def copy_with_schema(path: Path, donor: sqlite3.Connection, copy: Path) -> None:
    """Copies a database whose header or list of tables is damaged, and gives the copy the donor's.

    A backup is copied page for page, so its tables begin on the same pages as those of the database that it was made from.
    """
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.execute("PRAGMA user_version = 1")
        first_page = bytearray(blank.serialize())
    first_page[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the size of the file
    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
    tables = donor.execute("SELECT * FROM sqlite_master WHERE rootpage > 0").fetchall()
    with copy.open("rb+") as file:
        file.write(first_page)
        # A table that began beyond the end of a shortened file must not be taken for one of the pages added below.
        file.truncate(max(file.seek(0, os.SEEK_END), len(first_page) * max(table[3] for table in tables)))
    with suppress(*UNREADABLE), closing(sqlite3.connect(copy)) as connection, connection:
        connection.execute("PRAGMA writable_schema = ON")
        connection.executemany("INSERT INTO sqlite_master VALUES (?, ?, ?, ?, ?)", tables)
