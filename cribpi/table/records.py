"""Import and export of whole matches."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cribpi.rules.history import replay
from cribpi.rules.notation.record import Record
from cribpi.rules.notation.writer import write_record
from cribpi.rules.refusals import Problem
from cribpi.rules.setup import name_key
from cribpi.table import store
from cribpi.table.table import Table


class Imported(NamedTuple):
    added: int
    already_here: int
    differing: int  # already here by id, with other entries


def record_of(table: Table, match: int) -> Record:
    stored = store.load_match(table.database, match)
    left_out = table.database.rows("SELECT game FROM left_out WHERE match = ?", match)
    actions = tuple(step.action for step in stored.history.steps())
    games = frozenset(game for (game,) in left_out)
    return Record(stored.history.match.setup, actions, stored.uid, stored.date, stored.throws, games)


def export_all(table: Table) -> Iterator[str]:
    for (match,) in table.database.rows("SELECT id FROM matches ORDER BY id"):
        try:
            yield write_record(record_of(table, match)) + "\n"
        except Problem:
            yield f"# Match {match} cannot be read, and is left out.\n\n"


def import_records(table: Table, records: Sequence[Record]) -> Imported:
    """All or none. The match on the table stays there."""
    added = differing = 0
    with table.writing(), table.database.transaction():
        for record in records:
            uid = record.uid or _fingerprint(record)
            known = table.database.value("SELECT id FROM matches WHERE uid = ?", uid)
            if known is None:
                _add(table, record, uid)
                added += 1
            elif record.uid:
                differing += _differs(table, known, record)
    table.backups.request()
    return Imported(added, len(records) - added - differing, differing)


def _add(table: Table, record: Record, uid: str) -> None:
    database, history = table.database, replay(record.setup, record.actions)
    match = store.add_match(database, record.setup, uid, record.date)
    store.log_commands(database, match, 0, record.actions)
    store.save_results(database, match, (), history)
    store.mark_finished(database, match, history)
    for throw in record.throws:
        store.save_throw(database, match, throw)
    for game in record.left_out:
        database.rows("INSERT INTO left_out VALUES (?, ?)", match, game)


def _differs(table: Table, match: int, record: Record) -> bool:
    try:
        here = record_of(table, match)
    except Problem:
        return True
    # Compared as text, which drops what makes no difference, such as "nobs": false.
    here = replace(record, setup=replace(here.setup, players=record.setup.players), actions=here.actions)
    return write_record(here) != write_record(record)


def _fingerprint(record: Record) -> str:
    """The id of a typed match, from what it says and not how it is spelt. Stored ids depend on this."""
    setup = record.setup
    said = (
        record.date,
        [*map(name_key, setup.players)],
        setup.dealer,
        setup.target,
        setup.variant,
        record.actions,
    )
    return hashlib.sha256(store.text(said).encode()).hexdigest()[:16]
