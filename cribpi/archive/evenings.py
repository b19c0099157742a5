"""Runs an evening: starts it, changes it, and ties its pairings to their matches."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import SystemRandom

from cribpi.evening.error_codes import EVENING_UNDER_WAY, NO_EVENING, NO_SUCH_PAIRING
from cribpi.evening.evening import Evening, Kind, Link, Outcome
from cribpi.evening.progress import Progress, new_evening
from cribpi.rules.refusals import Conflict
from cribpi.rules.setup import tidy_name
from cribpi.storage import evenings, listing, matches, players, results
from cribpi.storage.store import Store


class Evenings:
    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database

    def load(self, number: int) -> Progress | None:
        database = self._database
        if not (evening := evenings.load(database, number)):
            return None
        ids = listing.ids_by_uid(database, [link.uid for link in evening.links])
        games = {each.match: each for each in results.meetings(database, list(ids.values()))}
        outcomes = {}
        for link in evening.links:
            game = games.get(ids.get(link.uid, 0))
            if game and set(game.seats) == link.players:
                outcomes[link.round, link.players] = Outcome(
                    game.match, (game.seats[0], game.seats[1]), game.result
                )
        return Progress(number, evening, outcomes)

    def newest(self) -> Progress | None:
        return self.load(evenings.newest_number(self._database))

    def newest_number(self) -> int:
        return evenings.newest_number(self._database)

    def is_under_way(self) -> bool:
        return self._under_way() is not None

    def includes(self, uid: str) -> bool:
        """Whether this match is a game of the evening that is under way."""
        evening = self._under_way()
        return bool(evening and any(link.uid == uid for link in evening.links))

    def _under_way(self) -> Evening | None:
        evening = evenings.load(self._database, self.newest_number())
        return None if not evening or evening.has_ended else evening

    def every_evening(self) -> dict[int, Evening]:
        return evenings.every_evening(self._database)

    def start(self, kind: Kind, names: Sequence[str], planned_rounds: int) -> None:
        """The seats, and so any byes, are drawn by lot."""
        database = self._database
        with self._changing():
            if self.is_under_way():
                raise Conflict(EVENING_UNDER_WAY)
            drawn = list({self.enrol(name) for name in names})
            SystemRandom().shuffle(drawn)
            evening = new_evening(kind, results.this_evening(), drawn, planned_rounds)
            evenings.save(database, evenings.newest_number(database) + 1, evening)

    def change(self, number: int, changed: Callable[[Progress], Evening]) -> None:
        """Only the newest evening can be changed."""
        with self._changing():
            progress = self.newest()
            if not progress or progress.number != number:
                raise Conflict(NO_EVENING)
            evenings.save(self._database, number, changed(progress))

    def enrol(self, name: str) -> int:
        """Only for use inside a change."""
        return players.enrol(self._database, tidy_name(name))

    def outcome_of(self, names: Sequence[str], round_number: int) -> Outcome | None:
        """Returns the result of these players' pairing, or None while it is open. Raises if they have no such pairing."""
        pair, progress = frozenset(players.id_of(self._database, name) or 0 for name in names), self.newest()
        if progress and (outcome := progress.outcomes.get((round_number, pair))):
            return outcome
        if not progress or progress.evening.has_ended or not progress.open_pairing_of(pair, round_number):
            raise Conflict(NO_SUCH_PAIRING)
        return None

    def note_match(self, match: int, round_number: int | None = None) -> None:
        """Makes this match the game of its two players' open pairing, if they have one."""
        database = self._database
        number = evenings.newest_number(database)
        evening, heading = evenings.load(database, number), matches.heading(database, match)
        pair = frozenset(heading.players)
        if not evening or evening.has_ended or not pair <= set(evening.players):
            return
        if any(link.uid == heading.uid for link in evening.links) or not (progress := self.load(number)):
            return
        if pairing := progress.open_pairing_of(pair, round_number):
            with database.transaction():
                evenings.save(database, number, evening.linked(Link(pairing.round, pair, heading.uid)))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._store.writing():
            with self._database.transaction():
                yield
            self._store.note_ids()
        self._store.backups.request()
