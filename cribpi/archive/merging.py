"""Makes two players one. Callers hold the transaction."""

from msgspec.structs import replace

from cribpi.storage import listing, matches, players, versions, wood
from cribpi.storage.database import Database


def have_met(database: Database, player: int, other: int) -> bool:
    """Then they cannot be one person. A game in which nothing stands does not count."""
    if any(other in seats for seats in wood.seatings_with(database, player)):
        return True
    return any(listing.has_entries(database, match) for match in listing.ids_with(database, [player, other]))


def merge(database: Database, player: int, into: int, adding_up: bool = True) -> None:
    for match in listing.ids_with(database, [player, into]):
        matches.delete_match(database, match)
    wood.merge(database, player, into, adding_up)
    players.merge(database, player, into)
    for was_replaced in (False, True):
        for number, version, _ in versions.every(database, was_replaced):
            if (
                isinstance(version, versions.OtherTally)
                and player in version.players
                and into not in version.players
            ):
                ids = tuple(into if each == player else each for each in version.players)
                versions.forget(database, number)
                versions.keep(database, replace(version, players=ids), was_replaced)
