"""Past games: listing them, noting things on them, and their players."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from cribpi.analysis.league import FinishedGame, League
from cribpi.analysis.tallies import Tally
from cribpi.rules.deals import Throw, games_of
from cribpi.rules.game import Game
from cribpi.rules.match import Result
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.setup import Setup
from cribpi.rules.throws import check_throw
from cribpi.table import players, store
from cribpi.table.store import StoredMatch
from cribpi.table.table import Table

_read_result = msgspec.json.Decoder(Result).decode
_read_tallies = msgspec.json.Decoder(tuple[Tally, ...]).decode


class Listed(NamedTuple):
    id: int
    date: str
    setup: Setup
    players: list[int]
    results: list[Result]
    left_out: set[int]
    finished: bool
    stopped_at: Game | None = None  # of an unfinished match, in a list


class Archive:
    def __init__(self, table: Table) -> None:
        self._table, self._database = table, table.database
        self._league_lock = threading.Lock()
        self._league: League | None = None
        self._rewrites = self._last_result = 0

    def match(self, match: int) -> StoredMatch:
        now = self._table.now.stored
        return now if now and now.id == match else store.load_match(self._database, match)

    def names(self) -> dict[int, str]:
        return players.names(self._database)

    def strangers(self, player: int) -> dict[int, str]:
        return players.strangers(self._database, player)

    def recent(self, most: int, before: int | None = None, player: int | None = None) -> list[Listed]:
        """Newest first, leaving out matches in which nothing was ever entered."""
        source = (
            "(SELECT id AS match FROM matches)"
            if player is None
            else "(SELECT * FROM seats WHERE player = ?3)"
        )
        ids = self._database.rows(
            f"SELECT match FROM {source} m WHERE match < ?1 AND EXISTS (SELECT 1 FROM log WHERE match = m.match) "
            "ORDER BY match DESC LIMIT ?2",
            min(before or 2**62, 2**62),
            most,
            *([] if player is None else [player]),
        )
        return list(map(self._with_progress, self._readable(ids)))

    def shelved(self, most: int) -> list[Listed]:
        now = self._table.now.stored
        ids = self._database.rows(
            "SELECT id FROM matches WHERE NOT finished AND id != ? AND EXISTS (SELECT 1 FROM log WHERE match = id) "
            "ORDER BY id DESC LIMIT ?",
            now.id if now else 0,
            most,
        )
        return list(map(self._with_progress, self._readable(ids)))

    def everything(self) -> Iterator[Listed]:
        return self._readable(self._database.rows("SELECT id FROM matches ORDER BY id"))

    def listed(self, match: int) -> Listed:
        with self._database.lock:
            [(date, setup, finished)] = self._database.rows(
                "SELECT date, CAST(setup AS BLOB), finished FROM matches WHERE id = ?", match
            )
            seats = store.seated(self._database, match)
            results = self._database.rows(
                "SELECT CAST(result AS BLOB), game IN (SELECT game FROM left_out WHERE match = ?1) "
                "FROM results WHERE match = ?1 ORDER BY game",
                match,
            )
        return Listed(
            match,
            date,
            replace(store.read_setup(setup), players=tuple(name for _, name in seats)),
            [player for player, _ in seats],
            [_read_result(result) for result, _ in results],
            {game for game, (_, left_out) in enumerate(results, 1) if left_out},
            bool(finished),
        )

    @contextmanager
    def league(self) -> Iterator[League]:
        """Kept in memory and brought up to date with only the games that have finished since."""
        with self._league_lock:
            if self._league is None or self._rewrites != self._table.rewrites:
                self._league, self._rewrites, self._last_result = League(), self._table.rewrites, 0
            while games := self._next_games():
                for game in filter(None, games):
                    self._league.add(game)
            yield self._league

    def leave_out(self, match: int, game: int, left_out: bool) -> None:
        with self._table.writing():
            if not 1 <= game <= self.match(match).history.match.number:
                raise store.NotFound("no_such_match")
            sql = (
                "REPLACE INTO left_out VALUES (?, ?)"
                if left_out
                else "DELETE FROM left_out WHERE (match, game) = (?, ?)"
            )
            with self._database.transaction():
                self._database.rows(sql, match, game)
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
                store.save_throw(self._database, match, throw)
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

    def _readable(self, ids: list[tuple[int]]) -> Iterator[Listed]:
        for (match,) in ids:
            with suppress(msgspec.DecodeError, ValueError):
                yield self.listed(match)

    def _next_games(self) -> list[FinishedGame | None]:
        """A batch at a time, so that taps get in between. None stands for one that is unreadable."""
        rows = self._database.rows(
            "SELECT id, match, game, CAST(result AS BLOB), CAST(tallies AS BLOB), player FROM ("
            "  SELECT * FROM results r WHERE id > ? AND NOT EXISTS ("
            "    SELECT 1 FROM left_out WHERE match = r.match AND game = r.game) ORDER BY id LIMIT 200"
            ") JOIN seats USING (match) ORDER BY id, seat",
            self._last_result,
        )
        games: list[FinishedGame | None] = []
        for (self._last_result, match, game, result, tallies), seats in groupby(
            rows, key=lambda row: row[:5]
        ):
            try:
                seated = [row[5] for row in seats]
                games.append(FinishedGame(match, game, seated, _read_result(result), _read_tallies(tallies)))
            except (msgspec.DecodeError, ValueError):
                games.append(None)
        return games
