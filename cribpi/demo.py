"""A board that plays by itself, with a few weeks of games to look through."""

import threading
from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from cribpi.analysis.self_play import DEALER, play_deal
from cribpi.archive.importing import import_matches
from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules.draft import moved_round
from cribpi.rules.match import next_dealer
from cribpi.rules.notation.reader import Played
from cribpi.rules.notation.record import Record
from cribpi.rules.setup import Setup
from cribpi.table.table import Stale, Table

COUPLE = ("Ann", "Bob")
VISITS = (COUPLE, COUPLE, ("Ann", "Cy"), COUPLE, ("Cy", "Bob"), COUPLE)  # two games each, four days apart
SECONDS_A_CARD, SECONDS_A_CRIB_CARD, SECONDS_A_HAND, SECONDS_BETWEEN_GAMES = 1.8, 0.8, 5.0, 10.0


def play_game(setup: Setup, random: Random) -> histories.History:
    history = histories.replay(setup, ())
    while True:
        places = history.match.game.deal.dealer - DEALER
        for action in play_deal(random)[0]:
            history = histories.apply(history, moved_round(action, places, setup.seats))
            if history.match.finished:
                return history


def sample_games(random: Random) -> Iterator[Played]:
    for number, players in enumerate(VISITS, 1):
        day = date.today() - timedelta(days=4 * (len(VISITS) - number))
        for dealer in (0, 1):
            history = play_game(setup := Setup(players, dealer), random)
            yield (
                Record(setup, tuple(entry.action for entry in history.entries), date=day.isoformat()),
                history,
            )


class Demo:
    """Plays game after game at a human pace, and stops for good once anybody else makes a move."""

    def __init__(self, table: Table, seed: int = 1) -> None:
        self._table, self._random = table, Random(seed)
        self._stopping = threading.Event()
        import_matches(table, sample_games(self._random))
        self._revision = table.start(Setup(COUPLE)).revision
        self._thread = threading.Thread(target=self._run, name="demo", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        setup = Setup(COUPLE)
        try:
            while True:
                history = play_game(setup, self._random)
                for _, action in history.entries:
                    self._pause(seconds_before(action))
                    self._revision = self._table.submit(action, revision=self._revision).revision
                self._pause(SECONDS_BETWEEN_GAMES)
                setup = Setup(COUPLE, next_dealer(history.match.game))
                self._revision = self._table.start(setup, revision=self._revision).revision
        except (Stale, InterruptedError):
            return

    def _pause(self, seconds: float) -> None:
        if self._stopping.wait(seconds):
            raise InterruptedError


def seconds_before(action: do.Action) -> float:
    if isinstance(action, do.Show):
        return SECONDS_A_HAND
    return SECONDS_A_CRIB_CARD if isinstance(action, do.CribCard | do.Pass) else SECONDS_A_CARD
