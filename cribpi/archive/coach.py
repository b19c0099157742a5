"""Grades finished games in the background, when a page wants them, and keeps the grades."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from cribpi.player.grading import GivenUp, Grade, Held, costliest, grade_deal
from cribpi.player.position import without
from cribpi.rules.deals import PlayedDeal, games_of
from cribpi.rules.refusals import Problem
from cribpi.rules.setup import PERSON
from cribpi.rules.throws import known_throw, other_throw
from cribpi.storage import grades, matches
from cribpi.storage.database import Database
from cribpi.storage.matches import StoredMatch
from cribpi.table import dealt_game
from cribpi.table.adviser import Adviser

RECENT_GAMES = 20
MOST_WAITING = 3 * RECENT_GAMES
MOST_MISTAKES = 20


class Mistake(NamedTuple):
    match: int
    game: int
    grade: Grade


class Coach:
    def __init__(self, database: Database, adviser: Adviser) -> None:
        self._database, self._adviser = database, adviser
        self._worker, self._lock = ThreadPoolExecutor(1, "coach"), threading.Lock()
        self._wanted: dict[tuple[int, int], None] = {}  # the last is graded first
        self._failures: dict[tuple[int, int], Problem] = {}
        self._is_closed = False

    def grades(self, match: int, game: int) -> list[Grade] | None:
        """Returns a game's grades, or None while they are being worked out. What stopped the last try is raised, once."""
        if failure := self._failures.pop((match, game), None):
            raise failure
        if (found := grades.of_game(self._database, match, game)) is None:
            self._want(match, game)
        return found

    def progress(self, player: int, against_the_board: bool) -> list[GivenUp | None]:
        """Returns what they gave up in their recent games, oldest first. None stands for one that is still being graded."""
        return [given_up for _, _, given_up in self._recent(player, against_the_board)]

    def mistakes(self, player: int) -> tuple[list[Mistake], bool]:
        """Returns their costliest choices in recent games, and whether more games are still being graded."""
        recent = [*self._recent(player, False), *self._recent(player, True, unrated_too=True)]
        found = []
        for match, game, _ in recent:
            seat = [each for each, _ in matches.seated(self._database, match)].index(player)
            graded = grades.of_game(self._database, match, game) or []
            found += [Mistake(match, game, grade) for grade in costliest(graded, [seat], MOST_MISTAKES)]
        found.sort(key=lambda each: -each.grade.cost)
        return found[:MOST_MISTAKES], any(given_up is None for _, _, given_up in recent)

    def _recent(
        self, player: int, against_the_board: bool, unrated_too: bool = False
    ) -> list[tuple[int, int, GivenUp | None]]:
        listed = grades.of_player(self._database, player, RECENT_GAMES, against_the_board, unrated_too)
        recent = [each for each in listed if each[:2] not in self._failures]
        for match, game, given_up in recent:
            if not given_up:
                self._want(match, game)
        return recent

    def close(self) -> None:
        self._is_closed = True
        self._worker.shutdown(cancel_futures=True)

    def _want(self, match: int, game: int) -> None:
        with self._lock:
            if (match, game) in self._wanted:
                self._wanted[match, game] = self._wanted.pop((match, game))
            elif len(self._wanted) < MOST_WAITING:
                self._wanted[match, game] = None
                self._worker.submit(self._grade_the_last_wanted)

    def _grade_the_last_wanted(self) -> None:
        with self._lock:
            wanted = next(reversed(self._wanted))
        try:
            with suppress(InterruptedError):
                self._grade(*wanted)
        except Problem as problem:
            self._failures[wanted] = problem
        finally:
            with self._lock:
                del self._wanted[wanted]

    def _grade(self, match: int, game: int) -> None:
        database = self._database
        stored = matches.load_match(database, match)
        if game > len(stored.history.match.results):
            return
        found = list(self._each_grade(stored, game))
        with database.transaction():
            now = matches.load_match(database, match)
            if (now.history.entries, now.throws) == (stored.history.entries, stored.throws):
                grades.save(database, match, game, found)

    def _each_grade(self, stored: StoredMatch, game: int) -> Iterator[Grade]:
        for deal in games_of(stored.history.played)[game] if stored.history.match.setup.is_standard else ():
            for grade in grade_deal(self._adviser.advise, deal, _held(stored, game, deal)):
                if self._is_closed:
                    raise InterruptedError
                yield grade


def _held(stored: StoredMatch, game: int, deal: PlayedDeal) -> list[Held]:
    setup, cards = deal.before.setup, deal.cards
    held = [Held(hand) for hand in cards.hands]
    if throw := known_throw(stored.throws, game, setup, cards):
        thrown = {throw.seat: throw.cards, 1 - throw.seat: other_throw(cards, throw.cards)}
        return [Held(hand, thrown[seat]) for seat, hand in enumerate(cards.hands)]
    # A game can end before the crib is shown.
    if setup.opponent and (own := dealt_game.thrown_in(stored, game, cards)):
        held[PERSON] = Held(without(dealt_game.dealt_in(stored, game, deal.number).hands[PERSON], own), own)
    return held
