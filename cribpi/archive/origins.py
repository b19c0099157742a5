"""Compares a file's match with the stored matches that have the same origin."""

import hashlib
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec.structs import asdict, replace

from cribpi.notation.record import Record
from cribpi.notation.results import is_a_result
from cribpi.notation.writer import write_action
from cribpi.rules.actions import Entry
from cribpi.rules.history import every_line
from cribpi.rules.refusals import Problem
from cribpi.rules.setup import Setup, folded_name
from cribpi.storage import export_cache, match_lists, matches
from cribpi.storage.database import Database
from cribpi.storage.match_lists import Relative
from cribpi.storage.matches import StoredMatch
from cribpi.storage.new_matches import PreparedMatch

_RULES_IN_FORMAT_1 = 7


class Comparison(NamedTuple):
    outcome: Literal["new", "already_here", "continues", "version"]
    match: Relative | None = None  # the stored one that holds it, or that it continues


def compare(database: Database, prepared: PreparedMatch) -> Comparison:
    """Compares a file's match with the stored ones.

    Only the rules and the entries are compared, so this board's names and notes stand.
    """
    record = prepared.record
    if not (relatives := match_lists.with_origin(database, record.uid)):
        return Comparison("new")
    for relative in relatives:
        if _has_the_same_text(database, relative, prepared):
            return Comparison("already_here", relative)
    theirs, starts = list(map(write_action, record.actions)), {}
    for relative in relatives:
        with suppress(Problem):  # a damaged match holds nothing, so the file's is kept beside it
            stored = matches.load_match(database, relative.id, relative.is_removed)
            ours = _written(stored.history.entries)
            if _rules(stored.history.match.setup) != _rules(record.setup):
                continue
            # A result that was corrected here is still the one in the notebook that it came from.
            if ours[: len(theirs)] == theirs or (
                is_a_result(record.uid) and _once_stood(database, stored, theirs)
            ):
                return Comparison("already_here", relative)
            if theirs[: len(ours)] == ours and _may_be_extended(database, stored, record, theirs):
                starts[relative] = len(ours)
    return Comparison("continues", max(starts, key=starts.__getitem__)) if starts else Comparison("version")


def fingerprint(record: Record) -> str:
    """Returns the origin of a typed match, from what it says and not how it is spelt. Stored ids depend on this."""
    rules, usual = asdict(record.setup), asdict(Setup(()))
    players, dealer, head_start = rules.pop("players"), rules.pop("dealer"), rules.pop("head_start")
    first, later = list(rules)[:_RULES_IN_FORMAT_1], list(rules)[_RULES_IN_FORMAT_1:]
    # A rule that was added later counts only when it is in use, so that older ids stay the same.
    values = [rules[name] for name in first] + [
        (name, rules[name]) for name in later if rules[name] != usual[name]
    ]
    said = (record.date, [*map(folded_name, players)], dealer, head_start, values, record.actions)
    return hashlib.sha256(matches.text(said).encode()).hexdigest()[:16]


def _rules(setup: Setup) -> Setup:
    return replace(setup, players=("",) * setup.seats)


def _written(entries: tuple[Entry, ...]) -> list[str]:
    """Writes entries as text, which drops what makes no difference, such as "nobs": false."""
    return [write_action(entry.action) for entry in entries]


def _has_the_same_text(database: Database, relative: Relative, prepared: PreparedMatch) -> bool:
    """Returns whether the stored text is the file's. That is the usual case, and needs no replay of the stored match."""
    with suppress(Problem):
        same_rules = _rules(matches.heading(database, relative.id).setup) == _rules(prepared.record.setup)
        return same_rules and export_cache.body_of(database, relative.id) == prepared.body
    return False


def _may_be_extended(database: Database, stored: StoredMatch, record: Record, theirs: list[str]) -> bool:
    """Returns whether the file may continue this match.

    An extension must not give strangers' wins to these players, nor bring back what was undone here.
    """
    setup = stored.history.match.setup
    seats = zip(
        record.setup.players, setup.players, matches.first_setup(database, stored.id).players, strict=True
    )
    if not any(folded_name(name) in map(folded_name, ours) for name, *ours in seats):
        return False
    return not _once_stood(database, stored, theirs)


def _once_stood(database: Database, stored: StoredMatch, theirs: list[str]) -> bool:
    lines = every_line(stored.history.match.setup, matches.load_log(database, stored.id))
    return any(len(line) == len(theirs) and _written(line) == theirs for line in lines)
