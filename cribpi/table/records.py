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
    return _record(table, store.load_match(table.database, match))


def export_match(table: Table, match: int) -> str:
    stored = store.load_match(table.database, match)
    return write_record(_record(table, stored), stored.history)


def _record(table: Table, stored: store.StoredMatch) -> Record:
    left_out = table.database.rows("SELECT game FROM left_out WHERE match = ?", stored.id)
    actions = tuple(step.action for step in stored.history.steps())
    games = frozenset(game for (game,) in left_out)
    return Record(stored.history.match.setup, actions, stored.uid, stored.date, stored.throws, games)


def export_all(table: Table) -> Iterator[str]:
    table.require_open()
    return (_text_of(table, match) for (match,) in table.database.rows("SELECT id FROM matches ORDER BY id"))


def _text_of(table: Table, match: int) -> str:
    try:
        return export_match(table, match) + "\n"
    except Problem:
        return f"# Match {match} cannot be read, and is left out.\n\n"


def import_records(table: Table, records: Sequence[Record]) -> Imported:
    """All or none. The slow part, playing each match through, is done first, while taps can still get in."""
    table.require_open()
    new: dict[str, tuple[Record, store.ResultRows, bool]] = {}
    added = differing = 0
    for record in records:
        uid = record.uid or _fingerprint(record)
        if known := _match_with(table, uid):
            differing += bool(record.uid) and _differs(table, known, record)
        elif uid in new:
            differing += bool(record.uid) and record != new[uid][0]
        else:
            history = replay(record.setup, record.actions)
            new[uid] = record, store.result_rows(history), history.match.finished
    with table.database.transaction():
        for uid, prepared in new.items():
            if not _match_with(table, uid):
                add_record(table, uid, *prepared)
                added += 1
    table.backups.request()
    return Imported(added, len(records) - added - differing, differing)


def _match_with(table: Table, uid: str) -> int | None:
    match: int | None = table.database.value("SELECT id FROM matches WHERE uid = ?", uid)
    return match


def add_record(table: Table, uid: str, record: Record, results: store.ResultRows, finished: bool) -> None:
    database = table.database
    match = store.add_match(database, record.setup, uid, record.date)
    store.log_commands(database, match, 0, record.actions)
    store.save_results(database, match, results)
    store.mark_finished(database, match, finished)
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
    rules = (
        setup.target,
        setup.games,
        setup.variant,
        setup.flush,
        setup.nobs,
        setup.missed,
        setup.next_dealer,
    )
    said = (
        record.date,
        [*map(name_key, setup.players)],
        setup.dealer,
        setup.head_start,
        rules,
        record.actions,
    )
    return hashlib.sha256(store.text(said).encode()).hexdigest()[:16]
