"""How the same players stand against each other: tonight, and over all time."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from cribpi.rules.setup import Setup
from cribpi.storage import listing, matches, players, results
from cribpi.storage.database import Database

NIGHT_ENDS = timedelta(hours=5)  # a game after midnight belongs to the evening before


class Rivalry(NamedTuple):
    tonight: list[int]  # wins, by side
    all_time: list[int]  # with the earlier wins
    earlier: tuple[int, ...]
    streak: list[int]  # the last winner's side, once for each win in a row


def rivalry(database: Database, setup: Setup) -> Rivalry:
    side_of, earlier = _sides(database, setup), earlier_wins(database, setup)
    evening = (datetime.now() - NIGHT_ENDS).date().isoformat()
    games = [
        (side_of[winner], date)
        for winner, date in results.winners(database, list(_meetings(database, side_of)))
    ]
    winners, sides = [side for side, _ in games], range(setup.sides)
    return Rivalry(
        [sum(side == winner and date >= evening for winner, date in games) for side in sides],
        [winners.count(side) + (earlier[side] if earlier else 0) for side in sides],
        earlier,
        list(takewhile(lambda side: side == winners[-1], reversed(winners))),
    )


def earlier_wins(database: Database, setup: Setup) -> tuple[int, ...]:
    """The tally from a wooden board, by side. Each match carries it on from the last between the same players."""
    side_of = _sides(database, setup)
    for match in _meetings(database, side_of):
        with suppress(matches.Damaged):
            heading = matches.heading(database, match)
            wins = {
                side_of[player]: won
                for player, won in zip(heading.players, heading.earlier_wins, strict=False)
            }
            return tuple(won for _, won in sorted(wins.items()))
    return ()


def _sides(database: Database, setup: Setup) -> dict[int, int]:
    """By player; empty if any of them is new."""
    ids = [players.id_of(database, name) for name in setup.players]
    return {player: setup.side_of(seat) for seat, player in enumerate(ids) if player} if all(ids) else {}


def _meetings(database: Database, side_of: dict[int, int]) -> Iterator[int]:
    """The matches between these sides, newest first. Four players can pair off in other ways."""
    for match in listing.ids_with(database, list(side_of), exactly=True) if side_of else ():
        if (
            len(side_of) < 4
            or len({side_of[player] for player, _ in matches.seated(database, match)[::2]}) == 1
        ):
            yield match
