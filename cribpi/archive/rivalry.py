"""How the same players stand against each other: tonight, and over all time."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from cribpi.rules.setup import Setup, checked_wins
from cribpi.storage import listing, matches, players, results
from cribpi.storage.database import Database
from cribpi.table.table import Table


class Rivalry(NamedTuple):
    tonight: list[int]  # wins, by side
    all_time: list[int]  # with the earlier wins
    earlier: tuple[int, ...]
    streak: list[int]  # the last winner's side, once for each win in a row


def rivalry(database: Database, setup: Setup) -> Rivalry:
    side_of, earlier = _sides(database, setup), earlier_wins(database, setup)
    evening = results.this_evening()
    games = [
        (side_of[winner], date)
        for winner, date in results.winners(database, list(_meetings(database, side_of)))
    ]
    winners, sides = [side for side, _ in games], range(setup.sides)
    return Rivalry(
        [sum(side == winner and date == evening for winner, date in games) for side in sides],
        [winners.count(side) + (earlier[side] if earlier else 0) for side in sides],
        earlier,
        list(takewhile(lambda side: side == winners[-1], reversed(winners))),
    )


def earlier_wins(database: Database, setup: Setup) -> tuple[int, ...]:
    """The tally from a wooden board, by side. Each match carries it on from the last between the same players."""
    side_of = _sides(database, setup)
    with_a_tally = set(listing.ids_with_a_tally(database))
    for match in filter(with_a_tally.__contains__, _meetings(database, side_of)):
        with suppress(matches.Damaged):
            heading = matches.heading(database, match)
            wins = {
                side_of[player]: won
                for player, won in zip(heading.players, heading.earlier_wins, strict=False)
            }
            return tuple(won for _, won in sorted(wins.items())) if any(wins.values()) else ()
    return ()


def tally_to_store(table: Table, setup: Setup, given: tuple[int, ...] | None = None) -> tuple[int, ...]:
    """Zeros are stored only to clear a tally, since a match without one leaves it standing."""
    known = earlier_wins(table.database, setup)
    if given is None or any(checked_wins(setup, given)):
        return known if given is None else given
    return (0,) * setup.sides if known else ()


def _sides(database: Database, setup: Setup) -> dict[int, int]:
    """By player; empty if any of them is new, or is named twice."""
    ids = [players.id_of(database, name) for name in setup.players]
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
