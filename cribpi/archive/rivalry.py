"""How the same players stand against each other: tonight, and over all time."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from cribpi.rules.setup import BOARD, Setup
from cribpi.storage import listing, matches, players, results, wood
from cribpi.storage.database import Database


class Rivalry(NamedTuple):
    tonight: list[int]  # wins, by side
    all_time: list[int]  # with the earlier wins
    earlier: tuple[int, ...]
    streak: list[int]  # the last winner's side, once for each win in a row


def rivalry(database: Database, setup: Setup) -> Rivalry:
    side_of = _sides(database, setup)
    earlier = wood.wins_of(database, list(side_of)) if side_of else ()
    evening = results.this_evening()
    games = [
        (side_of[winner], date)
        for winner, date in results.winners(database, list(_meetings(database, side_of)))
    ]
    winners, sides = [side for side, _ in games], range(setup.sides)
    return Rivalry(
        [sum(side == winner and date == evening for winner, date in games) for side in sides],
        [winners.count(side) + (earlier[side] if earlier else 0) for side in sides],
        earlier if any(earlier) else (),
        list(takewhile(lambda side: side == winners[-1], reversed(winners))),
    )


def _sides(database: Database, setup: Setup) -> dict[int, int]:
    """By player, in their seats' order; empty if any of them is new, or is named twice."""
    ids = [players.id_of(database, name) for name in setup.players]
    if setup.opponent:
        ids[BOARD:] = [players.id_of_the_board(setup.opponent)]
    sides = {player: setup.side_of(seat) for seat, player in enumerate(ids) if player}
    return sides if len(sides) == len(ids) > 1 else {}


def _meetings(database: Database, side_of: dict[int, int]) -> Iterator[int]:
    """The matches between these sides, newest first. Four players can pair off in other ways."""
    for match in listing.ids_with(database, list(side_of), exactly=True) if side_of else ():
        if len(side_of) < 4 or _has_these_partners(database, match, side_of):
            yield match


def _has_these_partners(database: Database, match: int, side_of: dict[int, int]) -> bool:
    (first, _), (partner, _) = matches.seated(database, match)[::2]
    return side_of[first] == side_of[partner]
