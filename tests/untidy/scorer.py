"""cribpi as the judge's scorer: the real tracker, follower and writer, on the film's clock."""

import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from cribpi.camera import entries
from cribpi.health import Fault
from cribpi.rules import actions as do
from cribpi.rules.cards import card
from cribpi.rules.refusals import Problem
from cribpi.storage.folder import Folder
from cribpi.storage.store import Store
from cribpi.table.submissions import Submission
from cribpi.table.table import Table
from cribpi.table.watcher import Watcher
from cribpi_bridge.vision.recognition.reader import Reader
from cribpi_bridge.vision.tracking.tracker import Tracker

reader = cache(Reader)


class Eye:
    """After an outage the camera's process starts afresh."""

    def __init__(self):
        self._tracker, self._starts = None, 0

    def detections(self, frame, now):
        if frame is None:
            self._tracker = None
            return None
        if not self._tracker:
            self._starts += 1
            self._tracker = Tracker(reader(), self._starts * 10**6)
        self._tracker.look(frame, now)
        return self._tracker.detections if self._tracker.has_read else None


class Scorer:
    def __init__(self, _seed, eye=None):
        self._folder = tempfile.TemporaryDirectory()
        self.table = Table(Store(Folder(Path(self._folder.name))), has_camera=True)
        self._eye = eye or Eye()
        self._watcher = Watcher(self.table)

    def close(self):
        self.table.store.close()
        self._folder.cleanup()

    @property
    def history(self):
        return self.table.now.stored.history

    @property
    def is_asking(self):
        return bool(self._watcher.question and self._watcher.question.is_needed)

    def start(self, setup):
        self.table.start(setup)

    def count_own(self, is_on):
        now = self.table.now
        if is_on != bool(now.own_count):
            self.table.prefer(own_count=now.with_own_count(range(len(now.names) * is_on)))

    def see(self, frame, now):
        detections = self._eye.detections(frame, now)
        self.table.store.health.report(
            "camera", Fault("camera", "camera_stopped") if detections is None else None
        )
        if detections is None:
            self._watcher.lose_sight(now)
        else:
            self._watcher.see(detections, now)

    def tap(self, rank, seat):
        with suppress(Problem):
            return bool(self.table.submit(Submission(do.CardKey(rank, seat), "phone")))
        return False

    def enter(self, command):
        self.table.submit(Submission(command, "phone"))

    def answer(self, true_actions):
        question, true = self._watcher.question, _cards(true_actions)
        for answer in question.answers if question.kind != "cleared" else ():
            if entries.begins_with(true, _cards(answer.line)) or _is_in_the_crib(answer.says, true):
                self._watcher.answer(answer)
                return True
        entered = _cards(step.action for step in self.history.deal_steps())
        lacking = [each for each in true if not any(entries.is_entry_for(entry, each) for entry in entered)]
        is_next = question.kind == "missed" and lacking and len(entered) + len(lacking) == len(true)
        return bool(is_next) and self.tap(card(lacking[0].card.rank), getattr(lacking[0], "seat", None))


def _cards(actions):
    return [each for each in actions if isinstance(each, do.CardAction)]


def _is_in_the_crib(action, true):
    return isinstance(action, do.CribCard) and action in true
