"""Stores a record that came from a file. Callers hold the transaction."""

import hashlib

from msgspec import Struct
from msgspec.structs import asdict, replace

from cribpi.notation.reader import Played
from cribpi.notation.record import Record
from cribpi.notation.writer import write_body
from cribpi.rules.setup import Setup, folded_name
from cribpi.storage import matches, results, texts
from cribpi.storage.database import Database

_RULES_IN_FORMAT_1 = 7


class Prepared(Struct):
    """A match with the slow part, playing it through, already done."""

    record: Record
    results: results.ResultRows
    finished: bool
    body: str

    def without_play(self) -> "Prepared":
        return Prepared(replace(self.record, actions=(), throws=()), [], self.finished, self.body)


def prepare(played: Played) -> Prepared:
    record, history = played
    return Prepared(record, results.result_rows(history), history.match.finished, write_body(record, history))


def add(database: Database, prepared: Prepared) -> int:
    match = matches.new_id(database)
    add_play(database, match, prepared)
    add_heading(database, match, prepared, prepared.record.date)
    return match


def add_play(database: Database, match: int, prepared: Prepared) -> None:
    matches.log_commands(database, match, 0, map(matches.text, prepared.record.actions))
    results.save_results(database, match, prepared.results)
    add_notes(database, match, prepared.record)


def add_heading(database: Database, match: int, prepared: Prepared, day: str | None) -> None:
    record = prepared.record
    matches.save_heading(
        database, match, record.setup, record.uid, record.date, day or matches.newest_day(database)
    )
    matches.mark_finished(database, match, prepared.finished)
    texts.save(database, match, prepared.body)


def add_notes(database: Database, match: int, record: Record) -> None:
    for throw in record.throws:
        matches.save_throw(database, match, throw)
    for game in record.left_out:
        matches.leave_out(database, match, game, True)


def fingerprint(record: Record) -> str:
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
