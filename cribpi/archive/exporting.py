"""Matches as `.crib` text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from cribpi.notation.record import Record
from cribpi.notation.writer import with_header
from cribpi.rules.refusals import Problem
from cribpi.rules.setup import Setup
from cribpi.storage import listing, matches, players, results, texts, wood
from cribpi.storage.store import Store


def export_match(store: Store, match: int, places: Sequence[int] = ()) -> str:
    uid, date, setup, seats, _ = matches.heading(store.database, match)
    wins = wood.wins_of(store.database, seats)
    record = Record(setup, (), uid, date, earlier_wins=wins, places=tuple(places))
    return with_header(record, texts.body_of(store.database, match))


def export_all(store: Store) -> Iterator[str]:
    """A match at a time. Each game's place in the finishing order is given only if the file does not show it."""
    store.require_open()
    order, dates = results.finishing_order(store.database), listing.dates(store.database)
    known_dates = list(filter(None, dates.values()))
    places: dict[int, dict[int, int]] = defaultdict(dict)
    if order != sorted(order) or known_dates != sorted(known_dates):
        for place, (match, game) in enumerate(order, 1):
            places[match][game] = place
    every = (_text_of(store, match, [place for _, place in sorted(places[match].items())]) for match in dates)
    return chain(every, _tallies_without_a_match(store))


def _tallies_without_a_match(store: Store) -> Iterator[str]:
    database, names = store.database, players.names(store.database)
    for seats in wood.seatings(database):
        if set(seats) <= names.keys() and not listing.ids_with(database, seats, exactly=True):
            setup = Setup(tuple(names[each] for each in seats))
            yield with_header(Record(setup, (), earlier_wins=wood.wins_of(database, seats)), "\n")


def _text_of(store: Store, match: int, places: Sequence[int]) -> str:
    try:
        return export_match(store, match, places) + "\n"
    except Problem:
        return f"# Match {match} cannot be read, and is left out.\n\n"
