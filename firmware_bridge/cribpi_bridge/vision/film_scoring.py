"""Scores a film with the tracker, the follower and the writer that a live camera has. Nobody is there to answer."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from cribpi.camera.deal_boundary import SWEPT
from cribpi.camera.moves import Question
from cribpi.rules.history import History
from cribpi.rules.match import next_dealer
from cribpi.rules.setup import Setup
from cribpi.table.table import Table
from cribpi.table.watcher import Watcher
from cribpi_bridge.vision.capture.frames import FRAMES_A_SECOND, Frame
from cribpi_bridge.vision.recognition.reader import Reader
from cribpi_bridge.vision.tracking.tracker import Tracker

AFTERWARDS = 30  # seconds for which the last picture is taken to stay, so that what it shows is counted


class AskedQuestion(NamedTuple):
    """A question that the table would have had. Its first answer was taken."""

    deal: int
    seconds: float
    question: Question


class FilmedGame(NamedTuple):
    history: History
    asked: list[AskedQuestion]


class FilmScoring:
    def __init__(self, table: Table, setup: Setup, knows_the_dealer: bool) -> None:
        self._table, self._tracker = table, Tracker(Reader())
        self._watcher = Watcher(table, knows_the_dealer)
        self._games: list[FilmedGame] = []
        self._asked: list[AskedQuestion] = []
        self._cards_seen_at = -inf
        table.start(setup)

    def games(self, frames: Iterable[tuple[float, Frame]]) -> list[FilmedGame]:
        seconds = 0.0
        for seconds, frame in frames:
            self._tracker.look(frame, seconds)
            self._follow(seconds)
        for tick in range(1, AFTERWARDS * FRAMES_A_SECOND):
            self._follow(seconds + tick / FRAMES_A_SECOND)
        last = FilmedGame(self._history, self._asked)
        return [*self._games, last] if last.history.entries or not self._games else self._games

    @property
    def has_seen_a_card(self) -> bool:
        return self._cards_seen_at > -inf

    @property
    def _history(self) -> History:
        assert self._table.now.stored
        return self._table.now.stored.history

    def _follow(self, seconds: float) -> None:
        self._watcher.see(self._tracker.detections, seconds)
        game, question = self._history.match.game, self._watcher.question
        if question and question.is_needed:
            if not any((each.deal, each.question) == (game.deal.number, question) for each in self._asked):
                self._asked.append(AskedQuestion(game.deal.number, seconds, question))
            if question.answers:
                self._watcher.answer(question.answers[0])
        if any(detection.candidates and detection.left is None for detection in self._tracker.detections):
            self._cards_seen_at = seconds
        elif game.phase == "over" and seconds - self._cards_seen_at >= SWEPT:
            self._games.append(FilmedGame(self._history, self._asked))
            self._asked = []
            self._table.start(replace(game.setup, dealer=next_dealer(game)))
