"""Matches as `.crib` text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cribpi.notation.record import Record
from cribpi.notation.writer import with_header
from cribpi.rules.refusals import Problem
from cribpi.rules.setup import Setup
from cribpi.storage import export_cache, match_lists, matches, players, results, wood_tallies
from cribpi.storage.database import Database
from cribpi.storage.store import Store
from cribpi.storage.wood_tallies import PlayerSet, WoodTally


def export_match(store: Store, match: int) -> str:
    database = store.database
    return with_header(
        _header(database, match, wood_tallies.every_tally(database)), export_cache.body_of(database, match)
    )


def export_all(store: Store) -> Iterator[str]:
    """Yields one match at a time, but none in which nothing is entered."""
    store.require_open()
    return _every_text(store.database)


def _every_text(database: Database) -> Iterator[str]:
    dates, tallies = match_lists.dates(database), wood_tallies.every_tally(database)
    places, exported = _places_to_state(database, dates), set()
    for match in dates:
        try:
            if (body := export_cache.body_of(database, match)).replace("unrated", "").strip():
                yield with_header(_header(database, match, tallies, places.get(match, ())), body) + "\n"
                exported.add(
                    frozenset(
                        wood_tallies.sides_of([player for player, _ in matches.seated(database, match)])
                    )
                )
        except Problem:
            yield f"# Match {match} cannot be read, and is left out.\n\n"
    names = players.names(database)
    for seats in wood_tallies.seatings(database):
        if set(seats) <= names.keys() and frozenset(wood_tallies.sides_of(seats)) not in exported:
            setup = Setup(tuple(names[each] for each in seats))
            yield with_header(Record(setup, (), earlier_wins=wood_tallies.wins_in(tallies, seats)), "\n")


def _places_to_state(database: Database, dates: dict[int, str]) -> dict[int, list[int]]:
    """Returns the games' places in the finishing order, but only where the order of the file does not show them."""
    order, known_dates = results.finishing_order(database), list(filter(None, dates.values()))
    places = defaultdict(list)
    if order != sorted(order) or known_dates != sorted(known_dates):
        for place, (match, _game) in sorted(enumerate(order, 1), key=lambda each: each[1]):
            places[match].append(place)
    return places


def _header(
    database: Database, match: int, tallies: dict[PlayerSet, WoodTally], places: Sequence[int] = ()
) -> Record:
    heading, wins = matches.heading(database, match), results.times_of_wins(database, match)
    evenings, times = tuple(evening for evening, _ in wins), tuple(time for _, time in wins)
    return Record(
        heading.setup,
        (),
        heading.origin,
        heading.date,
        earlier_wins=wood_tallies.wins_in(tallies, heading.players),
        places=tuple(places),
        evenings=evenings if set(evenings) - {"", heading.date} else (),
        won_at=times if any(times) else (),
    )
