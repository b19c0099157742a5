"""Import and export of whole matches."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict, replace

from cribpi.rules.history import replay
from cribpi.rules.notation.record import Record
from cribpi.rules.notation.writer import write_record
from cribpi.rules.refusals import Problem
from cribpi.rules.setup import Setup, folded_name
from cribpi.storage import listing, matches, results
from cribpi.table.table import Table

_RULES_IN_FORMAT_1 = 7


class Imported(NamedTuple):
    added: int
    already_here: int
    differing: int  # already here by id, with other entries


def record_of(table: Table, match: int) -> Record:
    return _record(table, matches.load_match(table.database, match))


def export_match(table: Table, match: int) -> str:
    stored = matches.load_match(table.database, match)
    return write_record(_record(table, stored), stored.history)


def _record(table: Table, stored: matches.StoredMatch) -> Record:
    actions = tuple(step.action for step in stored.history.steps())
    games = results.left_out(table.database, stored.id)
    return Record(stored.history.match.setup, actions, stored.uid, stored.date, stored.throws, games)


def export_all(table: Table) -> Iterator[str]:
    table.require_open()
    return (_text_of(table, match) for match in listing.every_id(table.database))


def _text_of(table: Table, match: int) -> str:
    try:
        return export_match(table, match) + "\n"
    except Problem:
        return f"# Match {match} cannot be read, and is left out.\n\n"


def import_records(table: Table, records: Sequence[Record]) -> Imported:
    """All or none. The slow part, playing each match through, is done first, while taps can still get in."""
    table.require_open()
    new: dict[str, tuple[Record, results.ResultRows, bool]] = {}
    added = differing = 0
    for record in records:
        uid = record.uid or _fingerprint(record)
        if known := listing.id_with(table.database, uid):
            differing += bool(record.uid) and _differs(table, known, record)
        elif uid in new:
            differing += bool(record.uid) and record != new[uid][0]
        else:
            history = replay(record.setup, record.actions)
            new[uid] = record, results.result_rows(history), history.match.finished
    with table.database.transaction():
        for uid, prepared in new.items():
            if not listing.id_with(table.database, uid):
                add_record(table, uid, *prepared)
                added += 1
    table.backups.request()
    return Imported(added, len(records) - added - differing, differing)


def add_record(table: Table, uid: str, record: Record, rows: results.ResultRows, finished: bool) -> None:
    database = table.database
    match = matches.add_match(database, record.setup, uid, record.date)
    matches.log_commands(database, match, 0, record.actions)
    results.save_results(database, match, rows)
    matches.mark_finished(database, match, finished)
    for throw in record.throws:
        matches.save_throw(database, match, throw)
    for game in record.left_out:
        results.leave_out(database, match, game, True)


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
    rules, usual = asdict(record.setup), asdict(Setup(()))
    players, dealer, head_start = rules.pop("players"), rules.pop("dealer"), rules.pop("head_start")
    first, later = list(rules)[:_RULES_IN_FORMAT_1], list(rules)[_RULES_IN_FORMAT_1:]
    # A rule that was added later counts only when it is in use, so that older ids stay the same.
    values = [rules[name] for name in first] + [
        (name, rules[name]) for name in later if rules[name] != usual[name]
    ]
    said = (record.date, [*map(folded_name, players)], dealer, head_start, values, record.actions)
    return hashlib.sha256(matches.text(said).encode()).hexdigest()[:16]
