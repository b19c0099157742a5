"""Adds the matches of `.crib` files, all or none, without holding up the table."""

import hashlib
import tempfile
import threading
from collections.abc import Iterable
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from cribpi.rules.actions import Entry, decode_card, to_json
from cribpi.rules.history import every_line
from cribpi.rules.notation.reader import Played
from cribpi.rules.notation.record import Record
from cribpi.rules.notation.writer import write_action, write_body
from cribpi.rules.refusals import Problem
from cribpi.rules.rescoring import command_for
from cribpi.rules.setup import Setup, folded_name
from cribpi.storage import imports, listing, matches, results, texts
from cribpi.storage.database import Database, StorageFailure
from cribpi.table.table import Table

_RULES_IN_FORMAT_1 = 7
_SPOOLED_BYTES = 1024 * 1024
_one_at_a_time = threading.Lock()


class Imported(Struct):
    added: int = 0
    already_here: int = 0
    differing: int = 0  # already here by id, with other entries
    updated: int = 0  # already here, and played on in the file
    players: list[str] = []  # every name that was read


class Prepared(Struct):
    """A match with the slow part, playing it through, already done."""

    uid: str
    record: Record
    results: results.ResultRows
    finished: bool
    body: str


_read_prepared = msgspec.json.Decoder(Prepared, dec_hook=decode_card).decode


def prepare(played: Played) -> Prepared:
    record, history = played
    uid, body = record.uid or _fingerprint(record), write_body(record, history)
    return Prepared(uid, record, results.result_rows(history), history.match.finished, body)


def import_matches(table: Table, found: Iterable[Played]) -> Imported:
    """Nothing is stored until all has been read. Meanwhile it waits in a file, as a Pi has little memory."""
    table.require_open()
    with _one_at_a_time, tempfile.SpooledTemporaryFile(_SPOOLED_BYTES, dir=str(table.folder.path)) as spool:
        try:
            for played in found:
                spool.write(to_json(prepare(played)) + b"\n")
            spool.seek(0)
            return _store_all(table, map(_read_prepared, spool))
        except BaseException as error:
            with suppress(StorageFailure):  # then it is done at the next start
                imports.take_back(table.database)
            if isinstance(error, OSError):
                raise StorageFailure("not_saved", detail=error.strerror) from None
            raise
        finally:
            table.backups.request()


def add(database: Database, prepared: Prepared) -> int:
    record = prepared.record
    match = matches.add_match(database, record.setup, prepared.uid, record.date, record.earlier_wins)
    matches.log_commands(database, match, 0, map(matches.text, record.actions))
    results.save_results(database, match, prepared.results)
    matches.mark_finished(database, match, prepared.finished)
    _add_notes(database, match, record)
    texts.save(database, match, prepared.body)
    return match


def _store_all(table: Table, found: Iterable[Prepared]) -> Imported:
    database, done = table.database, Imported()
    known_up_to = results.last_place(database)
    names: dict[str, None] = {}
    updates: dict[int, Record] = {}
    order: list[tuple[int, int, int]] = []  # each finished game's place in the file, its match and its number
    for prepared in found:
        record = prepared.record
        names |= dict.fromkeys(record.setup.players)
        if not (match := listing.id_with(database, prepared.uid)):
            with database.transaction():
                match = add(database, prepared)
                imports.note_added(database, match)
            done.added += 1
        elif not record.uid or _is_the_same(database, match, prepared):
            done.already_here += 1
        elif _goes_further(database, match, prepared):
            updates[match] = record
        else:
            done.differing += 1
        for game in range(len(prepared.results)):
            place = record.places[game] if game < len(record.places) else len(order) + 1
            order.append((place, match, game + 1))
    games = list(dict.fromkeys((match, game) for _, match, game in sorted(order, key=lambda each: each[0])))
    _finish(table, updates, games, known_up_to)
    return replace(done, updated=len(updates), players=list(names))


def _finish(table: Table, updates: dict[int, Record], games: list[tuple[int, int]], known_up_to: int) -> None:
    """An update is a correction like any other, so Undo takes it back and nothing that was here is lost."""
    database = table.database
    with table.writing():
        on_table = table.now.stored.id if table.now.stored else None
        with database.transaction():
            for match, record in updates.items():
                stored = matches.load_match(database, match)
                _add_notes(database, match, record)
                if command := command_for(stored.history, list(record.actions)):
                    table.extend(stored, [command])
            results.put_in_order(database, games, known_up_to)
            imports.keep(database)
        if on_table in updates:
            table.resume(on_table)


def _add_notes(database: Database, match: int, record: Record) -> None:
    for throw in record.throws:
        matches.save_throw(database, match, throw)
    for game in record.left_out:
        results.leave_out(database, match, game, True)


def _is_the_same(database: Database, match: int, prepared: Prepared) -> bool:
    """Names may have changed since, and notes do not count."""
    try:
        if not _has_the_same_rules(database, match, prepared.record):
            return False
        if texts.body_of(database, match) == prepared.body:
            return True
        stored = matches.load_match(database, match)
    except Problem:
        return False
    # Compared as text, which drops what makes no difference, such as "nobs": false.
    return write_body(prepared.record, stored.history) == prepared.body


def _goes_further(database: Database, match: int, prepared: Prepared) -> bool:
    """Whether the file has more finished games than are stored, or all the stored entries and more.

    An older export can have those too, if they have been undone here since.
    """
    try:
        if not _has_the_same_rules(database, match, prepared.record):
            return False
        history, log = matches.load_match(database, match).history, matches.load_log(database, match)
    except Problem:
        return False
    stored, theirs = _as_text(history.entries), list(map(write_action, prepared.record.actions))
    continues = len(theirs) > len(stored) and theirs[: len(stored)] == stored
    if not continues and len(prepared.results) <= len(history.match.results):
        return False
    earlier = every_line(history.match.setup, log)
    return not any(len(line) == len(theirs) and _as_text(line) == theirs for line in earlier)


def _as_text(entries: Iterable[Entry]) -> list[str]:
    return [write_action(entry.action) for entry in entries]


def _has_the_same_rules(database: Database, match: int, record: Record) -> bool:
    setup = matches.heading(database, match).setup
    return setup.seats == record.setup.seats and replace(setup, players=record.setup.players) == record.setup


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
