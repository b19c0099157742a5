"""Runs an evening: starts it, changes it, and ties its pairings to their matches."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import SystemRandom

from cribpi.evening.error_codes import EVENING_UNDER_WAY, NO_EVENING, NO_SUCH_PAIRING
from cribpi.evening.evening import Evening, EveningKind, Pairing, PairingMatch, PairingResult
from cribpi.evening.progress import Progress, new_evening
from cribpi.rules.refusals import Conflict
from cribpi.rules.setup import tidy_name
from cribpi.storage import evenings, match_lists, matches, players, results
from cribpi.storage.store import Store


class Evenings:
    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database

    def load(self, number: int) -> Progress | None:
        database = self._database
        if not (evening := evenings.load(database, number)):
            return None
        ids = match_lists.ids_by_uid(database, [link.uid for link in evening.links])
        games = {each.match: each for each in results.meetings(database, list(ids.values()))}
        outcomes = {}
        for link in evening.links:
            game = games.get(ids.get(link.uid, 0))
            if game and set(game.seats) == link.players:
                outcomes[link.round, link.players] = PairingResult(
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
        """Returns whether this match is a game of the evening that is under way."""
        evening = self._under_way()
        return bool(evening and any(link.uid == uid for link in evening.links))

    def _under_way(self) -> Evening | None:
        evening = evenings.load(self._database, self.newest_number())
        return None if not evening or evening.has_ended else evening

    def every_evening(self) -> dict[int, Evening]:
        return evenings.every_evening(self._database)

    def start(self, kind: EveningKind, names: Sequence[str], planned_rounds: int) -> None:
        """Starts an evening. The seats, and so any byes, are drawn by lot."""
        database = self._database
        with self._changing():
            if self.is_under_way():
                raise Conflict(EVENING_UNDER_WAY)
            drawn = list({self.enrol(name) for name in names})
            SystemRandom().shuffle(drawn)
            evening = new_evening(kind, results.this_evening(), drawn, planned_rounds)
            evenings.save(database, evenings.newest_number(database) + 1, evening)

    def change(self, number: int, changed: Callable[[Progress], Evening]) -> None:
        """Changes an evening and saves it. Only the newest evening can be changed."""
        with self._changing():
            progress = self.newest()
            if not progress or progress.number != number:
                raise Conflict(NO_EVENING)
            evenings.save(self._database, number, changed(progress))

    def enrol(self, name: str) -> int:
        """Returns the player with this name, adding one if need be. Call it only inside a change."""
        return players.enrol(self._database, tidy_name(name))

    def pairing_of(self, names: Sequence[str], round_number: int | None) -> Pairing | None:
        """Returns these players' open pairing, or else the one that they played in that round or the latest.

        With a `round_number` it raises if there is none.
        """
        pair, found = frozenset(players.id_of(self._database, name) or 0 for name in names), None
        evening = self._under_way()
        if evening and pair <= set(evening.players) and (progress := self.newest()):
            found = progress.open_pairing_of(pair, round_number) or progress.played_pairing_of(
                pair, round_number
            )
        if round_number is not None and not found:
            raise Conflict(NO_SUCH_PAIRING)
        return found

    def pairing_with(self, match: int) -> Pairing | None:
        """Returns the pairing whose result this match is, in the evening that is under way."""
        progress = self.newest() if self.is_under_way() else None
        games = (game for games in (progress.rounds if progress else ()) for game in games)
        return next((game for game in games if game.outcome and game.outcome.match == match), None)

    def match_of(self, pairing: Pairing) -> int | None:
        """Returns the match that was begun for a pairing, finished or not."""
        evening = self._under_way()
        links = evening.links if evening else ()
        uids = [
            each.uid
            for each in links
            if each.round == pairing.round and each.players.issuperset(pairing.players)
        ]
        return next(iter(match_lists.ids_by_uid(self._database, uids).values()), None)

    def note_match(self, match: int, round_number: int | None = None) -> bool:
        """Makes this match the game of its two players' open pairing, if they have one and it is no other's."""
        evening, heading = self._under_way(), matches.heading(self._database, match)
        if not evening or not set(heading.players) <= set(evening.players) or self.includes(heading.uid):
            return False
        progress = self.newest()
        if pairing := progress and progress.open_pairing_of(frozenset(heading.players), round_number):
            self.link(match, pairing)
        return bool(pairing)

    def link(self, match: int, pairing: Pairing) -> None:
        database, heading = self._database, matches.heading(self._database, match)
        if evening := self._under_way():
            with database.transaction():
                link = PairingMatch(pairing.round, frozenset(heading.players), heading.uid)
                evenings.save(database, self.newest_number(), evening.linked(link))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._store.writing():
            with self._database.transaction():
                yield
            self._store.note_ids()
        self._store.backups.request()
