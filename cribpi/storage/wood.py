"""The tallies that players brought from a wooden board. Callers hold the transaction."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

import msgspec

from cribpi.rules.setup import sides_for
from cribpi.storage import versions
from cribpi.storage.database import Database
from cribpi.storage.matches import text

Side = frozenset[int]  # player ids
Company = frozenset[Side]  # the same sides are the same company, however they sit
Tally = dict[Side, int]

_read_numbers = msgspec.json.Decoder(tuple[int, ...]).decode


def sides_of(players: Sequence[int]) -> list[Side]:
    """`players` are by seat."""
    sides = sides_for(len(players))
    return [frozenset(players[side::sides]) for side in range(sides)]


def wins_of(database: Database, players: Sequence[int]) -> tuple[int, ...]:
    """By side. It is empty if they never had a tally, and zeros if they have cleared it."""
    sides = sides_of(players)
    tally = every_tally(database).get(frozenset(sides))
    return tuple(tally[side] for side in sides) if tally else ()


def set_wins(database: Database, players: Sequence[int], wins: Sequence[int]) -> None:
    """The tally that this replaces is kept, and can be put back."""
    tallies, sides, old = every_tally(database), sides_of(players), wins_of(database, players)
    if any(old) and old != tuple(wins):
        versions.keep(database, versions.OtherTally(tuple(players), old), was_replaced=True)
    if any(wins) or old:
        tally = dict(zip(sides, wins or [0] * len(sides), strict=True))
        _save(database, tallies | {frozenset(sides): tally})


def every_tally(database: Database) -> dict[Company, Tally]:
    tallies = {}
    for players, wins in database.rows("SELECT players, wins FROM wood ORDER BY id"):
        with suppress(msgspec.DecodeError, ValueError, TypeError):
            tally = dict(zip(sides_of(_read_numbers(players)), _read_numbers(wins), strict=True))
            tallies[frozenset(tally)] = tally
    return tallies


def seatings_with(database: Database, player: int) -> list[list[int]]:
    """The players of each tally that this player has, by seat, with this one first."""
    tallies = (tally for tally in every_tally(database).values() if any(tally.values()))
    return [seats for tally in tallies if (seats := _seated(tally, first=player))[0] == player]


def merge(database: Database, player: int, into: int, adding_up: bool) -> None:
    """Where both names have a tally in the same company, they add up, or else this player's waits for a choice."""
    tallies = every_tally(database)
    own = [tallies.pop(company) for company in list(tallies) if player in frozenset().union(*company)]
    _save(database, tallies)
    for old in own:
        before = _seated(old, first=player)
        seats = [into if each == player else each for each in before]
        wins, other = [old[side] for side in sides_of(before)], wins_of(database, seats)
        if len(set(seats)) < len(seats) or not any(wins):
            continue  # only a cleared tally can have had both
        if adding_up or not any(other):
            set_wins(database, seats, [sum(each) for each in zip_longest(wins, other, fillvalue=0)])
        else:
            versions.keep(database, versions.OtherTally(tuple(seats), tuple(wins)))


def seatings(database: Database) -> list[list[int]]:
    return [_seated(tally) for tally in every_tally(database).values() if any(tally.values())]


def _seated(tally: Tally, first: int = 0) -> list[int]:
    sides = sorted(sorted((each != first, each) for each in side) for side in tally)
    return [player for partners in zip(*sides, strict=True) for _, player in partners]


def _save(database: Database, tallies: dict[Company, Tally]) -> None:
    database.rows("DELETE FROM wood")
    for tally in tallies.values():
        players = _seated(tally)
        wins = [tally[side] for side in sides_of(players)]
        database.rows("INSERT INTO wood (players, wins) VALUES (?, ?)", text(players), text(wins))
