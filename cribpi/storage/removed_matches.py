"""Removes a match from view, and puts it back. Nothing that people entered is erased. Callers hold the transaction."""

from datetime import datetime

from cribpi.storage import match_log, matches, results
from cribpi.storage.database import Database
from cribpi.storage.error_codes import NOT_SET_ASIDE


def time_now() -> str:
    return datetime.now().isoformat(timespec="minutes")


def remove(database: Database, match: int) -> None:
    """Removes a match from view.

    The match keeps its players' present names, since a name with no other games may be deleted.
    """
    results.give_up_places(database, match)
    try:
        setup = matches.text(matches.heading(database, match).setup)
    except matches.Damaged:
        setup = None
    database.rows(
        "UPDATE matches SET removed_at = ?, setup = coalesce(?, setup) WHERE id = ?", time_now(), setup, match
    )
    matches.clear(database, match, ("results", "texts"))
    database.rows("UPDATE state SET match = nullif(match, ?1), previous = nullif(previous, ?1)", match)


def put_back(database: Database, uid: str) -> int:
    match: int | None = database.value("SELECT id FROM matches WHERE uid = ? AND removed_at NOT NULL", uid)
    if not match:
        raise matches.NotFound(NOT_SET_ASIDE)
    setup = matches.load_match(database, match, is_removed=True).history.match.setup
    matches.fill_empty_seats(database, match, setup)
    database.rows("UPDATE matches SET removed_at = NULL WHERE id = ?", match)
    match_log.derive_again(database, matches.load_match(database, match))
    return match


def removed(database: Database, most: int) -> list[tuple[int, str]]:
    """Returns the matches in which something was entered, each with the time of its removal, newest first."""
    return database.rows(
        "SELECT id, removed_at FROM matches WHERE removed_at NOT NULL "
        "AND EXISTS (SELECT 1 FROM log WHERE match = id) ORDER BY removed_at DESC, id DESC LIMIT ?",
        most,
    )
