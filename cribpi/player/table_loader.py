"""Loads the tables that come with cribpi. Only this and `__main__` are not pure here."""

from functools import cache
from importlib.resources import files

import msgspec

from cribpi.analysis import chances
from cribpi.player.tables import Tables


@cache
def shipped_chances() -> chances.ChanceTable:
    return chances.read_table((files("cribpi.player") / "chances.txt").read_text())


@cache
def shipped_tables() -> Tables:
    tables = msgspec.json.decode((files("cribpi.player") / "tables.json").read_bytes(), type=Tables)
    tables.chances = shipped_chances()
    return tables
