"""Keeps something that is worked out from every rated game up to date, by adding only the games that have finished since."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, Protocol, TypeVar

from cribpi.analysis.league import FinishedGame
from cribpi.storage import results, state
from cribpi.storage.database import Database


class _Totals(Protocol):
    def add(self, game: FinishedGame | None) -> None:
        """Adds a game. None stands for a game that cannot be read."""


TotalsT = TypeVar("TotalsT", bound=_Totals)


class RunningTotals(Generic[TotalsT]):
    def __init__(self, database: Database, start: Callable[[], TotalsT]) -> None:
        self._database, self._start, self._lock = database, start, threading.Lock()
        self._totals: TotalsT | None = None
        self._stamp = self._last_place = 0

    @contextmanager
    def up_to_date(self) -> Iterator[TotalsT]:
        with self._lock:
            stamp = state.ranking_stamp(self._database)
            if self._totals is None or self._stamp != stamp:
                self._totals, self._stamp, self._last_place = self._start(), stamp, 0
            while games := results.rated_after(self._database, self._last_place):
                self._last_place = max(games)
                for game in games.values():
                    self._totals.add(game)
            yield self._totals
