"""Hands out puzzles, and notes how each player did."""

import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import Literal

from cribpi.player.grading import SMALL
from cribpi.player.position import Position
from cribpi.player.puzzles import PuzzleKind, find_puzzle
from cribpi.rules.cards import Cards
from cribpi.rules.refusals import Refusal
from cribpi.storage import players, puzzles
from cribpi.storage.puzzles import PuzzleRecord
from cribpi.storage.store import Store
from cribpi.table.adviser import Adviser

Series = Literal["daily", PuzzleKind]


class Puzzles:
    def __init__(self, store: Store, adviser: Adviser) -> None:
        self._store, self._adviser = store, adviser
        self._worker = ThreadPoolExecutor(1, "puzzles")
        self._ready: dict[PuzzleKind, Future[Position]] = {}
        self.of_the_day = lru_cache(2)(self._of_the_day)

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def next_of(self, kind: PuzzleKind) -> Position:
        """Returns a new puzzle.

        The one after it is sought while the player thinks, since a Pi takes seconds to find one.
        """
        found = self._ready.pop(kind, None) or self._seek(kind)
        self._ready[kind] = self._seek(kind)
        return found.result()

    def note_answer(self, player: int, series: Series, position: Position, chosen: Cards) -> None:
        explained = self._adviser.explain(position, chosen)
        if not (made := explained.figures_of(chosen)):
            raise Refusal("bad_throw")
        with self._store.writing(), self._store.database.transaction():
            players.check_known(self._store.database, player)
            is_right = explained.choices[0].chance - made.chance < SMALL
            puzzles.note_answer(self._store.database, player, series, position, is_right)

    def records_of(self, player: int) -> dict[str, PuzzleRecord]:
        return puzzles.records_of(self._store.database, player)

    def _of_the_day(self, day: str) -> Position:
        return find_puzzle(self._adviser.advise, "throw", f"hand of the day {day}")

    def _seek(self, kind: PuzzleKind) -> Future[Position]:
        return self._worker.submit(find_puzzle, self._adviser.advise, kind, secrets.token_hex(8))
