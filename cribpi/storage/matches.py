"""Matches in the database. Callers hold the transaction."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from cribpi.rules.actions import Logged, decode_card, to_json
from cribpi.rules.deals import Throw
from cribpi.rules.history import History, replay
from cribpi.rules.refusals import Failure, Problem, Refusal
from cribpi.rules.setup import BOARD, Setup, checked, folded_name, with_names
from cribpi.storage import players
from cribpi.storage.database import Database
from cribpi.storage.error_codes import NO_SUCH_MATCH, UNREADABLE_MATCH

PLAY, NOTES = ("log", "results", "texts"), ("left_out", "throws")  # the tables that hold them

_read_setup = msgspec.json.Decoder(Setup).decode
_read_command = msgspec.json.Decoder(Logged, dec_hook=decode_card).decode
_read_throw = msgspec.json.Decoder(Throw, dec_hook=decode_card).decode


class NotFound(Problem):
    pass


class Damaged(Failure):
    pass


class StoredMatch(NamedTuple):
    id: int
    uid: str
    date: str
    players: tuple[int, ...]
    history: History
    logged: int
    throws: tuple[Throw, ...]
    left_out: frozenset[int]  # games
    seed: str  # of the shuffle. It tells every card to come, so it goes into no page or export


def text(value: object) -> str:
    return to_json(value).decode()


def new_id(database: Database) -> int:
    database.rows("UPDATE state SET last_match = last_match + 1")
    return int(database.value("SELECT last_match FROM state"))


def add_match(database: Database, setup: Setup, uid: str, date: str) -> int:
    """Adds a match, which is listed as the newest whatever the clock says."""
    match = new_id(database)
    save_heading(database, match, setup, uid, uid, date, max(date, newest_day(database)))
    return match


def save_seed(database: Database, match: int, seed: str) -> None:
    database.rows("UPDATE matches SET seed = ? WHERE id = ?", seed, match)


def newest_day(database: Database) -> str:
    return str(database.value("SELECT coalesce(max(listed_at), '') FROM matches"))


def save_heading(
    database: Database, match: int, setup: Setup, uid: str, origin: str, date: str, listed_at: str
) -> None:
    """Stores a match's heading. Until a match has its heading, no reader comes upon its other rows."""
    database.rows(
        "INSERT INTO matches (id, uid, origin, date, setup, listed_at) VALUES (?, ?, ?, ?, ?, ?)",
        *(match, uid, origin, date, text(setup), listed_at),
    )
    seat_players(database, match, setup)


def seat_players(database: Database, match: int, setup: Setup) -> None:
    for seat, name in enumerate(setup.players):
        level = setup.opponent if seat == BOARD else None
        player = players.id_of_the_board(level) if level else players.enrol(database, name)
        database.rows("REPLACE INTO seats VALUES (?, ?, ?)", match, seat, player)
    if setup.opponent:
        database.rows("UPDATE matches SET seed = ? WHERE id = ? AND seed = ''", secrets.token_hex(16), match)


def fill_empty_seats(database: Database, match: int, setup: Setup) -> None:
    """Seats the player named in `setup` wherever one has been deleted, or merged with another at this table."""
    present = dict(
        database.rows(
            "SELECT min(seat), name FROM seats JOIN players ON id = player WHERE match = ? GROUP BY player",
            match,
        )
    )
    names = tuple(present.get(seat, name) for seat, name in enumerate(setup.players))
    are_distinct = len(set(map(folded_name, names))) == setup.seats
    seat_players(database, match, with_names(setup, names) if are_distinct else setup)


def log_commands(database: Database, match: int, logged: int, commands: Iterable[str]) -> None:
    """Appends to a match's log. `commands` are JSON, and `logged` is how many the match already has."""
    rows = ((match, place, command) for place, command in enumerate(commands, logged))
    database.connection.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)


def mark_finished(database: Database, match: int, finished: bool) -> None:
    database.rows("UPDATE matches SET finished = ? WHERE id = ?", finished, match)


def save_throw(database: Database, match: int, throw: Throw) -> None:
    database.rows("REPLACE INTO throws VALUES (?, ?, ?, ?)", match, throw.game, throw.deal, text(throw))


def forget_throw(database: Database, match: int, game: int, deal: int) -> None:
    database.rows("DELETE FROM throws WHERE (match, game, deal) = (?, ?, ?)", match, game, deal)


def seated(database: Database, match: int) -> list[tuple[int, str]]:
    """Ids and present names, which a rename may have changed since the match was set up."""
    return database.rows(
        "SELECT player, coalesce(name, '') FROM seats LEFT JOIN players ON id = player "
        "WHERE match = ? AND (id NOT NULL OR player < 0) ORDER BY seat",
        match,
    )


class Heading(NamedTuple):
    uid: str
    origin: str
    date: str
    setup: Setup
    players: tuple[int, ...]
    finished: bool


@contextmanager
def reading() -> Iterator[None]:
    """Turns an error in reading one match into `Damaged`, so that the others are not affected."""
    try:
        yield
    except (msgspec.DecodeError, ValueError, IndexError, Refusal) as error:
        raise Damaged(UNREADABLE_MATCH) from error


def heading(database: Database, match: int, is_removed: bool = False) -> Heading:
    """Returns a match's heading.

    A removed match is found only if it is asked for as one. It has the names that it was removed with.
    """
    with database.lock:
        found = 0 < match < 2**63 and database.rows(
            "SELECT uid, origin, date, CAST(setup AS BLOB), finished FROM matches "
            "WHERE id = ? AND (removed_at NOT NULL) = ?",
            *(match, is_removed),
        )
        if not found:
            raise NotFound(NO_SUCH_MATCH)
        [(uid, origin, date, stored, finished)], seats = found, seated(database, match)
    with reading():
        setup = checked(_read_setup(stored))
        if not is_removed:
            if setup.seats != len(seats):
                raise ValueError("the seats differ")
            setup = with_names(setup, [name for _, name in seats])
        return Heading(
            str(uid), str(origin), str(date), setup, tuple(player for player, _ in seats), bool(finished)
        )


def first_setup(database: Database, match: int) -> Setup:
    """Returns the set-up with the names that the match began with."""
    with reading():
        return checked(
            _read_setup(database.value("SELECT CAST(setup AS BLOB) FROM matches WHERE id = ?", match))
        )


def restore_seats(database: Database, match: int) -> None:
    """Fills any seat or player that damage has lost, from the names that the match began with."""
    setup = first_setup(database, match)
    ids = dict(database.rows("SELECT seat, player FROM seats WHERE match = ?", match))
    if len(ids) < setup.seats:
        seat_players(database, match, setup)
        return
    for seat, name in enumerate(setup.players):
        if ids.get(seat, 0) > 0:
            players.restore(database, ids[seat], name)


def load_match(database: Database, match: int, is_removed: bool = False) -> StoredMatch:
    with database.lock:
        uid, _, date, setup, ids, _ = heading(database, match, is_removed)
        log = load_log(database, match)
        throws = database.column("SELECT CAST(throw AS BLOB) FROM throws WHERE match = ?", match)
        unrated = left_out(database, match)
        seed = database.value("SELECT CAST(seed AS TEXT) FROM matches WHERE id = ?", match)
    with reading():
        history, noted = replay(setup, log), tuple(map(_read_throw, throws))
        for throw in noted:
            setup.check_seat(throw.seat)
    return StoredMatch(match, uid, date, ids, history, len(log), noted, unrated, seed)


def left_out(database: Database, match: int) -> frozenset[int]:
    return frozenset(database.column("SELECT game FROM left_out WHERE match = ?", match))


def leave_out(database: Database, match: int, game: int, is_left_out: bool) -> None:
    if is_left_out:
        database.rows("REPLACE INTO left_out VALUES (?, ?)", match, game)
    else:
        database.rows("DELETE FROM left_out WHERE (match, game) = (?, ?)", match, game)


def with_notes(database: Database, stored: StoredMatch, throw: Throw | None, unrate: bool) -> StoredMatch:
    """Saves these about the game that is being played."""
    if throw:
        save_throw(database, stored.id, throw)
        others = (each for each in stored.throws if (each.game, each.deal) != (throw.game, throw.deal))
        stored = stored._replace(throws=(*others, throw))
    if unrate:
        leave_out(database, stored.id, game := stored.history.match.number, True)
        stored = stored._replace(left_out=stored.left_out | {game})
    return stored


def load_log(database: Database, match: int) -> list[Logged]:
    log = database.column("SELECT CAST(command AS BLOB) FROM log WHERE match = ? ORDER BY place", match)
    with reading():
        return list(map(_read_command, log))


def clear(database: Database, match: int, tables: Sequence[str] = (*PLAY, *NOTES)) -> None:
    for table in tables:
        database.rows(f"DELETE FROM {table} WHERE match = ?", match)
