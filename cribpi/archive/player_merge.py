"""Makes two players one. Callers hold the transaction."""

from cribpi.storage import evenings, match_lists, players, removed_matches, wood_tallies
from cribpi.storage.database import Database


def have_met(database: Database, player: int, other: int) -> bool:
    """Returns whether they sat in one game, and so cannot be one person.

    A game in which nothing stands does not count.
    """
    if any(other in seats for seats in wood_tallies.seatings_with(database, player)):
        return True
    if any({player, other} <= set(each.players) for each in evenings.every_evening(database).values()):
        return True
    return any(
        match_lists.has_entries(database, match) for match in match_lists.ids_with(database, [player, other])
    )


def merge(database: Database, player: int, into: int) -> None:
    for match in match_lists.ids_with(database, [player, into]):
        removed_matches.remove(database, match)
    for number, evening in evenings.every_evening(database).items():
        if player in evening.players:
            evenings.save(database, number, evening.with_player_replaced(player, into))
    wood_tallies.merge(database, player, into)
    players.merge(database, player, into)
