"""How the same players stand against each other: tonight, and over all time."""

from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import NamedTuple

from cribpi.rules.setup import BOARD, Setup
from cribpi.storage import match_lists, matches, players, results, wood_tallies
from cribpi.storage.database import Database


class Rivalry(NamedTuple):
    tonight: list[int]  # wins, by side
    all_time: list[int]  # with the earlier wins
    skunks: list[int]  # given, over all time
    earlier: tuple[int, ...]
    streak: list[int]  # the last winner's side, once for each win in a row
    skunks_count_double: bool


def rivalry(database: Database, setup: Setup, doubling: Collection[frozenset[int]] = ()) -> Rivalry:
    """Returns the rivalry of these players. `doubling` has each set of players for whom a skunk counts as two wins."""
    side_of, sides = _sides(database, setup), range(setup.sides)
    earlier = wood_tallies.wins_of(database, list(side_of)) if side_of else ()
    wins, evening = results.wins(database, list(_meetings(database, side_of))), results.this_evening()
    is_doubled = frozenset(side_of) in doubling
    tonight, all_time, skunks = [0 for _ in sides], list(earlier or (0 for _ in sides)), [0 for _ in sides]
    for win in wins:
        side, worth = side_of[win.player], 2 if is_doubled and win.is_a_skunk else 1
        tonight[side] += worth * (win.evening == evening)
        all_time[side] += worth
        skunks[side] += win.is_a_skunk
    winners = [side_of[win.player] for win in wins]
    streak = list(takewhile(lambda side: side == winners[-1], reversed(winners)))
    return Rivalry(tonight, all_time, skunks, earlier if any(earlier) else (), streak, is_doubled)


def _sides(database: Database, setup: Setup) -> dict[int, int]:
    """Returns each player's side, in seat order. It is empty if any of them is new, or is named twice."""
    ids = [players.id_of(database, name) for name in setup.players]
    if setup.opponent:
        ids[BOARD:] = [players.id_of_the_board(setup.opponent)]
    sides = {player: setup.side_of(seat) for seat, player in enumerate(ids) if player}
    return sides if len(sides) == len(ids) > 1 else {}


def _meetings(database: Database, side_of: dict[int, int]) -> Iterator[int]:
    """Yields the matches between these sides, newest first. Four players can pair off in other ways."""
    for match in match_lists.ids_with(database, list(side_of), exactly=True) if side_of else ():
        if len(side_of) < 4 or _has_these_partners(database, match, side_of):
            yield match


def _has_these_partners(database: Database, match: int, side_of: dict[int, int]) -> bool:
    (first, _), (partner, _) = matches.seated(database, match)[::2]
    return side_of[first] == side_of[partner]
