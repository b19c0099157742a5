"""The tallies that players brought from a wooden board. Callers hold the transaction."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

import msgspec

from cribpi.rules.setup import sides_for
from cribpi.storage.database import Database
from cribpi.storage.matches import text
from cribpi.storage.removed_matches import time_now

Partners = frozenset[int]  # player ids
PlayerSet = frozenset[Partners]  # the same sides share one tally, however they sit
WoodTally = dict[Partners, int]

_read_numbers = msgspec.json.Decoder(tuple[int, ...]).decode


class Replaced(NamedTuple):
    """A tally that no longer stands, and can be put back."""

    uid: str
    at: str
    players: tuple[int, ...]  # by seat
    wins: tuple[int, ...]


def sides_of(players: Sequence[int]) -> list[Partners]:
    """Returns the sides of these players, who are given by seat."""
    sides = sides_for(len(players))
    return [frozenset(players[side::sides]) for side in range(sides)]


def every_tally(database: Database) -> dict[PlayerSet, WoodTally]:
    """Returns the tally of each set of players. The last row for each stands."""
    tallies = {}
    for players, wins in database.rows("SELECT players, wins FROM wood ORDER BY id"):
        with suppress(msgspec.DecodeError, ValueError, TypeError):
            tally = dict(zip(sides_of(_read_numbers(players)), _read_numbers(wins), strict=True))
            tallies[frozenset(tally)] = tally
    return tallies


def wins_in(tallies: dict[PlayerSet, WoodTally], players: Sequence[int]) -> tuple[int, ...]:
    """Returns the wins by side: none if these players never had a tally, and zeros if they have cleared it."""
    sides = sides_of(players)
    tally = tallies.get(frozenset(sides))
    return tuple(tally[side] for side in sides) if tally else ()


def wins_of(database: Database, players: Sequence[int]) -> tuple[int, ...]:
    return wins_in(every_tally(database), players)


def add(database: Database, players: Sequence[int], wins: Sequence[int]) -> None:
    database.rows("INSERT INTO wood (players, wins) VALUES (?, ?)", text(players), text(wins))


def set_wins(database: Database, players: Sequence[int], wins: Sequence[int]) -> None:
    """Stores a tally. The tally that this replaces is kept, and can be put back."""
    old, new = wins_of(database, players), tuple(wins) or (0,) * sides_for(len(players))
    if old == new or not (old or any(new)):
        return
    if any(old):
        keep_replaced(database, players, old)
    add(database, players, new)


def keep_replaced(database: Database, players: Sequence[int], wins: Sequence[int]) -> None:
    database.rows(
        "INSERT INTO replaced_tallies VALUES (NULL, ?, ?, ?, ?)",
        *(secrets.token_hex(8), time_now(), text(players), text(wins)),
    )


def replaced(database: Database) -> Iterator[Replaced]:
    """Yields the tallies that were replaced, newest first."""
    for uid, at, players, wins in database.rows(
        "SELECT uid, at, players, wins FROM replaced_tallies ORDER BY id DESC"
    ):
        with suppress(msgspec.DecodeError, TypeError):
            yield Replaced(uid, at, _read_numbers(players), _read_numbers(wins))


def put_back(database: Database, tally: Replaced) -> None:
    database.rows("DELETE FROM replaced_tallies WHERE uid = ?", tally.uid)
    set_wins(database, tally.players, tally.wins)


def seatings(database: Database) -> list[list[int]]:
    """Returns the players of each tally that has any wins, by seat."""
    return [_seated(tally) for tally in every_tally(database).values() if any(tally.values())]


def seatings_with(database: Database, player: int) -> list[list[int]]:
    """Returns the players of each tally that this player has, by seat, with this one first."""
    tallies = (tally for tally in every_tally(database).values() if any(tally.values()))
    return [seats for tally in tallies if (seats := _seated(tally, first=player))[0] == player]


def merge(database: Database, player: int, into: int) -> None:
    """Moves one player's tallies to another.

    Where both names have a tally in the same company they add up, unless they are the very same tally.
    """
    tallies = every_tally(database)
    for seats in seatings_with(database, player):
        merged = [into, *seats[1:]]
        wins, other = wins_in(tallies, seats), wins_in(tallies, merged)
        if wins != other:
            set_wins(database, merged, [sum(each) for each in zip_longest(wins, other, fillvalue=0)])
        add(database, seats, [0] * len(wins))
    for old in list(replaced(database)):
        if player in old.players and into not in old.players:
            seats = [into if each == player else each for each in old.players]
            database.rows("UPDATE replaced_tallies SET players = ? WHERE uid = ?", text(seats), old.uid)


def _seated(tally: WoodTally, first: int = 0) -> list[int]:
    sides = sorted(sorted((each != first, each) for each in side) for side in tally)
    return [player for partners in zip(*sides, strict=True) for _, player in partners]
