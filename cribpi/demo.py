"""A board that plays by itself, with a few weeks of games to look through."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from random import Random

from cribpi.archive.importer import import_matches
from cribpi.notation.reader import Played
from cribpi.notation.record import Record
from cribpi.player.levels import steady
from cribpi.player.seats import play_deal
from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules.dealing import deal_from
from cribpi.rules.match import next_dealer
from cribpi.rules.refusals import Conflict
from cribpi.rules.setup import Setup
from cribpi.storage.store import Store
from cribpi.table.modes.camera import CameraMode
from cribpi.table.submissions import Seen, Submission
from cribpi.table.table import Table
from cribpi_bridge.vision.processes.camera import Camera

COUPLE = ("Ann", "Bob")
VISITS = (COUPLE, COUPLE, ("Ann", "Cy"), COUPLE, ("Cy", "Bob"), COUPLE)  # two games each, four days apart
SECONDS_A_CARD, SECONDS_A_CRIB_CARD, SECONDS_A_HAND, SECONDS_BETWEEN_GAMES = 1.8, 0.8, 5.0, 10.0
SECONDS_A_QUESTION, SECONDS_UNTIL_LOST = 5, 40


def play_game(setup: Setup, random: Random) -> histories.History:
    history, seed = histories.replay(setup, ()), str(random.random())
    while not history.match.finished:
        game = history.match.game
        for action, _ in play_deal(game, deal_from(seed, 1, game.deal.number), (steady, steady)):
            history = histories.apply(history, action)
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
    """Plays game after game at a human pace, and stops for good once anybody else makes a move.

    With a camera, which must be the simulated one, that plays the cards, and this only answers its questions.
    """

    def __init__(self, store: Store, table: Table, camera: Camera | None = None) -> None:
        self._table, self._camera, self._random = table, camera, Random(1)
        self._stopping = threading.Event()
        import_matches(store, sample_games(self._random))
        self._revision = table.start(Setup(COUPLE)).revision
        table.begin_demo()
        self._thread = threading.Thread(target=self._run, name="demo", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        try:
            while game := self._table.now.game:
                if game.phase == "over":
                    self._pause(SECONDS_BETWEEN_GAMES)
                    self._revision = self._table.start(
                        Setup(COUPLE, next_dealer(game)), revision=self._revision
                    ).revision
                elif self._camera:
                    self._wait_for_a_card(self._camera)
                else:
                    self._tap_a_game(game.setup)
        except (Conflict, InterruptedError):
            self._table.end_demo()

    def _tap_a_game(self, setup: Setup) -> None:
        for _, action in play_game(setup, self._random).entries:
            self._pause(seconds_before(action))
            self._revision = self._table.submit(Submission(action, seen=Seen(self._revision))).revision

    def _wait_for_a_card(self, camera: Camera) -> None:
        for second in range(1, SECONDS_UNTIL_LOST):
            self._pause(1)
            now = self._table.now
            if now.revision != self._revision:
                if not (isinstance(now.mode, CameraMode) and now.mode.moves_in_a_row):
                    raise InterruptedError
                self._revision = now.revision
                return
            question = camera.watcher.question
            if question and question.answers and second % SECONDS_A_QUESTION == 0:
                with suppress(Conflict):
                    camera.watcher.answer(question.answers[0])
        if not self._table.now.preferences.camera:
            raise InterruptedError
        self._revision = self._table.submit(Submission(do.VoidDeal(), seen=Seen(self._revision))).revision

    def _pause(self, seconds: float) -> None:
        if self._stopping.wait(seconds) or not self._table.now.is_demo:
            raise InterruptedError


def seconds_before(action: do.Action) -> float:
    if isinstance(action, do.Show):
        return SECONDS_A_HAND
    return SECONDS_A_CRIB_CARD if isinstance(action, do.CribCard | do.Pass) else SECONDS_A_CARD
