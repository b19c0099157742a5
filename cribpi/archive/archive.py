"""Past games: listing them, noting things on them, and their players."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec

from cribpi.analysis.league import League
from cribpi.rules.deals import Throw, games_of
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.throws import check_throw
from cribpi.storage import listing, matches, players, results
from cribpi.storage.listing import Listed
from cribpi.storage.matches import StoredMatch
from cribpi.table.table import Table


class Archive:
    def __init__(self, table: Table) -> None:
        self._table, self._database = table, table.database
        self._league_lock = threading.Lock()
        self._league: League | None = None
        self._rewrites = self._last_result = 0

    def match(self, match: int) -> StoredMatch:
        now = self._table.now.stored
        return now if now and now.id == match else matches.load_match(self._database, match)

    def names(self) -> dict[int, str]:
        return players.names(self._database)

    def strangers(self, player: int) -> dict[int, str]:
        return players.strangers(self._database, player)

    def recent(self, most: int, before: int | None = None, player: int | None = None) -> list[Listed]:
        ids = listing.recent_ids(self._database, most, before, player)
        return list(map(self._with_progress, self._readable(ids)))

    def shelved(self, most: int) -> list[Listed]:
        return list(map(self._with_progress, self._readable(listing.shelved_ids(self._database, most))))

    def everything(self) -> Iterator[Listed]:
        return self._readable(listing.every_id(self._database))

    def listed(self, match: int) -> Listed:
        return listing.listed(self._database, match)

    @contextmanager
    def league(self) -> Iterator[League]:
        """Kept in memory and brought up to date with only the games that have finished since."""
        with self._league_lock:
            if self._league is None or self._rewrites != self._table.rewrites:
                self._league, self._rewrites, self._last_result = League(), self._table.rewrites, 0
            while games := results.rated_after(self._database, self._last_result):
                self._last_result = max(games)
                for game in filter(None, games.values()):
                    self._league.add(game)
            yield self._league

    def leave_out(self, match: int, game: int, left_out: bool) -> None:
        with self._table.writing():
            if not 1 <= game <= self.match(match).history.match.number:
                raise matches.NotFound("no_such_match")
            with self._database.transaction():
                results.leave_out(self._database, match, game, left_out)
            self._table.rewrites += 1

    def note_throw(self, match: int, throw: Throw) -> None:
        with self._table.writing():
            history = self.match(match).history
            deals = {deal.number: deal for deal in games_of(history.steps()).get(throw.game, ())}
            if throw.deal not in deals:
                raise Refusal("bad_throw")
            history.match.setup.check_seat(throw.seat)
            check_throw(history.match.setup, deals[throw.deal].cards, throw.cards)
            with self._database.transaction():
                matches.save_throw(self._database, match, throw)
            self._table.reload()

    def rename(self, player: int, name: str) -> None:
        with self._table.writing():
            with self._database.transaction():
                players.rename(self._database, player, name)
            self._table.reload()

    def merge(self, player: int, into: int) -> None:
        with self._table.writing():
            with self._database.transaction():
                players.merge(self._database, player, into)
            self._table.rewrites += 1
            self._table.reload()

    def _with_progress(self, match: Listed) -> Listed:
        with suppress(Problem):
            if not match.finished:
                return match._replace(stopped_at=self.match(match.id).history.match.game)
        return match

    def _readable(self, ids: list[int]) -> Iterator[Listed]:
        for match in ids:
            with suppress(msgspec.DecodeError, ValueError):
                yield self.listed(match)
