"""The camera as one more hand at the table: it enters what the follower makes of the detections, and passes on answers."""

import threading
from collections.abc import Sequence

from msgspec.structs import replace

from cribpi.camera.detections import Detection, Point
from cribpi.camera.follower import Follower, TableState
from cribpi.camera.moves import Answer, CameraMove, Question
from cribpi.camera.seats import Seats
from cribpi.rules.refusals import Conflict, Problem
from cribpi.table.error_codes import STALE
from cribpi.table.modes.camera import CameraMode
from cribpi.table.snapshot import Snapshot
from cribpi.table.submissions import Seen, Submission
from cribpi.table.table import Table

MOST_MOVES = 40  # at one look: more than a deal has, so that a fault of ours cannot fill the log


class Watcher:
    def __init__(self, table: Table, knows_the_dealer: bool = True) -> None:
        self._table, self._lock = table, threading.Lock()
        self._follower = Follower(Seats(2), knows_the_dealer)
        self._seated: tuple[object, ...] = ()

    @property
    def places(self) -> tuple[Point, ...]:
        with self._lock:
            return self._follower.seats.places

    @property
    def question(self) -> Question | None:
        mode = self._table.now.mode
        return mode.question if isinstance(mode, CameraMode) else None

    def see(self, detections: Sequence[Detection], now: float, is_a_test: bool = False) -> None:
        with self._lock:
            self._seat_players(self._table.now)
            if is_a_test:
                self._follower.ignore(detections)
            for _ in range(MOST_MOVES):
                table = self._table.now
                standing = _standing(table)
                move = standing and self._follower.next(standing, detections, now)
                if not isinstance(move, CameraMove):
                    return self.ask(Question("setting_up", is_needed=False) if is_a_test else move or None)
                try:
                    after = self._table.submit(
                        Submission(move.command, "camera", Seen(table.revision), reason=move.reason)
                    )
                except Problem:  # a tap got there first, or the disk is full
                    return None
                assert after.stored
                self._follower.entered(after.stored.history, now)
        return None

    def lose_sight(self, now: float) -> None:
        with self._lock:
            self._follower.lose_sight(now)
            self.ask(None)

    def answer(self, answer: Answer) -> None:
        """Raises a `Conflict` if the question has gone, as when another phone has answered it."""
        with self._lock, self._table.writing():
            stored, question = self._table.now.stored, self.question
            if not (stored and question and answer in question.answers):
                raise Conflict(STALE)
            if command := self._follower.answered(question, answer, stored.history):
                self._table.submit(Submission(command, "phone"))
            self.ask(None)

    def ask(self, question: Question | None) -> None:
        now = self._table.now
        if isinstance(now.mode, CameraMode) and question != now.mode.question:
            self._table.update_mode(now.revision, replace(now.mode, question=question))

    def _seat_players(self, now: Snapshot) -> None:
        """Starts a follower for these players. What was learnt of the seats lasts while the same players sit in them."""
        if now.stored and (seated := (now.stored.players, now.preferences.camera_turns)) != self._seated:
            self._seated = seated
            self._follower.seat(Seats(len(now.stored.players), now.preferences.camera_turns))


def _standing(now: Snapshot) -> TableState | None:
    if not now.stored or not isinstance(now.mode, CameraMode):
        return None
    by_number = now.preferences.scoring == "mixed"
    return TableState(now.stored.uid, now.stored.history, now.own_count, by_number, now.mode.confirmed)
