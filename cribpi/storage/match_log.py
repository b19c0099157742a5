"""Adds commands to a match's log, and keeps everything that is derived from the log in step with it."""

from collections.abc import Sequence

from cribpi.notation.writer import write_body
from cribpi.rules import history as histories
from cribpi.rules.actions import Command
from cribpi.storage import export_cache, matches, results
from cribpi.storage.database import Database
from cribpi.storage.matches import StoredMatch


def append(database: Database, stored: StoredMatch, commands: Sequence[Command]) -> StoredMatch:
    """Raises a `Refusal` if the rules do not allow a command. The caller holds the transaction."""
    history, logged = stored.history, []
    for command in commands:
        history = histories.apply(history, command)
        logged.append(matches.text(history.last_command))
    matches.log_commands(database, stored.id, stored.logged, logged)
    before, match = stored.history.match, history.match
    stored = stored._replace(history=history, logged=stored.logged + len(logged))
    if match.results is not before.results:
        results.save_results(database, stored.id, results.result_rows(history, before.results))
        results.count_only_here(database, stored.id)
    if match.finished != before.finished:
        matches.mark_finished(database, stored.id, match.finished)
        export_cache.save(database, stored.id, write_body(export_cache.record_of(database, stored), history))
    return stored


def derive_again(database: Database, stored: StoredMatch) -> None:
    """Works out a match's results from its log, for one that has lost them."""
    results.save_results(database, stored.id, results.result_rows(stored.history))
    results.count_only_here(database, stored.id)
    results.place_last(database, stored.id)
    matches.mark_finished(database, stored.id, stored.history.match.finished)
