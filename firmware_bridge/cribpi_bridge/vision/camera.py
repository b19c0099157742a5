"""The camera as one more player's hand: it runs the camera's process, and enters what the follower makes of it."""

import logging
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import msgspec

from cribpi.camera.follower import Follower
from cribpi.camera.seats import Seats
from cribpi.camera.sightings import Answer, Complaint, Question, Sighting
from cribpi.rules import actions as do
from cribpi.rules.refusals import Failure, Problem
from cribpi.table.faults import Fault
from cribpi.table.judging import Submission
from cribpi.table.snapshot import Snapshot
from cribpi.table.table import Table
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.vision.messages import (
    SIMULATED,
    Broken,
    FromCamera,
    InView,
    PlayDeal,
    Still,
    TakeStill,
    ToCamera,
)
from cribpi_bridge.vision.photo_reader import has_opencv

STARTING_SECONDS, FROZEN_SECONDS = 30, 6  # without a word from the process
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1, 15  # starting OpenCV is seconds of work for a Pi
TICK_SECONDS = 0.2

log = logging.getLogger(__name__)
_read_message = msgspec.json.Decoder(FromCamera, dec_hook=do.decode_card).decode


class Camera:
    def __init__(self, table: Table, source: str) -> None:
        self._table, self._source, self.is_simulated = table, source, source == SIMULATED
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._one_still = threading.RLock(), threading.Lock()
        self._stills: queue.Queue[Still] = queue.Queue()
        self._follower, self._following = Follower(Seats(2)), ("", 0)
        self._seated: tuple[object, ...] = ()
        self._dealt_at: int | None = None  # the revision at which the simulated players last began a deal
        self.in_view: tuple[Sighting, ...] = ()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    @property
    def places(self) -> list[tuple[float, float]]:
        with self._lock:
            return self._follower.seats.places

    def answer(self, answer: Answer) -> None:
        with self._lock:
            self._follower.answer(answer)

    def best_account(self) -> tuple[do.GameAction, ...]:
        game = self._table.now.game
        with self._lock:
            return tuple(self._follower.best_account(game)) if game else ()

    def still(self, around: tuple[float, float] | None = None) -> tuple[bytes, tuple[Complaint, ...]]:
        """A JPEG, and what is wrong with the picture."""
        if self._one_still.acquire(timeout=2):
            try:
                self._stills = queue.Queue()  # without one that came too late for the last caller
                self._tell(TakeStill(around))
                with suppress(queue.Empty):
                    taken = self._stills.get(timeout=3)
                    return taken.jpeg, taken.complaints
            finally:
                self._one_still.release()
        raise Failure("no_picture")

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(2)

    def _run(self) -> None:
        pause = FIRST_RETRY_SECONDS
        while not self._stopping.is_set():
            if not self._table.now.preferences.camera:
                self._table.report("camera", None)
                self._stopping.wait(TICK_SECONDS)
                continue
            began = time.monotonic()
            try:
                self._watch()
            except DeviceFailure as failure:
                self._table.report("camera", Fault("camera", failure.code, failure.detail))
                had_worked = time.monotonic() - began > STARTING_SECONDS
                pause = FIRST_RETRY_SECONDS if had_worked else min(2 * pause, LONGEST_RETRY_SECONDS)
                self._stopping.wait(pause)

    def _watch(self) -> None:
        """Until the camera is switched off or fails."""
        if not has_opencv():
            raise DeviceFailure("no_reader", "")
        messages: queue.Queue[InView | Broken] = queue.Queue()
        try:
            self._start(messages)
            deadline, has_spoken = time.monotonic() + STARTING_SECONDS, False
            while self._table.now.preferences.camera and not self._stopping.is_set():
                with suppress(queue.Empty):
                    message = messages.get(timeout=TICK_SECONDS)
                    if isinstance(message, Broken):
                        raise DeviceFailure(message.code, message.detail)
                    self.in_view = message.cards
                    deadline, has_spoken = time.monotonic() + FROZEN_SECONDS, True
                    self._table.report("camera", None)
                if time.monotonic() > deadline:
                    raise DeviceFailure("camera_frozen", "")
                if has_spoken:
                    self._follow()
        except DeviceFailure:
            raise
        except Exception as error:  # a fault of ours must not end the watching in silence
            log.exception("The camera's thread failed.")
            self._following = ("", 0)
            raise DeviceFailure("camera_stopped", type(error).__name__) from None
        finally:
            self._stop()

    def _start(self, messages: "queue.Queue[InView | Broken]") -> None:
        command = [sys.executable, "-P", "-m", "cribpi_bridge.vision.watching"]
        try:
            self._process = process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise DeviceFailure("camera_stopped", error.strerror) from None
        self._tell(self._source)  # not on the command line, where others could read a password in it

        def listen() -> None:
            with suppress(msgspec.DecodeError, ValueError):
                for message in map(_read_message, process.stdout or ()):
                    if isinstance(message, Still):
                        self._stills.put(message)
                    else:
                        messages.put(message)
            messages.put(Broken("camera_stopped", str(process.wait())))

        threading.Thread(target=listen, name="camera messages", daemon=True).start()

    def _stop(self) -> None:
        process, self._process, self.in_view = self._process, None, ()
        self._dealt_at = None
        self._ask(None)
        if process:
            with suppress(OSError):
                if sys.platform != "win32":
                    os.killpg(process.pid, signal.SIGKILL)  # with the program that feeds it
                process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin
                process.stdin.close()

    def _tell(self, message: ToCamera | str) -> None:
        if (process := self._process) and process.stdin:
            with suppress(OSError, ValueError):
                process.stdin.write(do.to_json(message) + b"\n")
                process.stdin.flush()

    def _follow(self) -> None:
        with self._lock:
            while (
                (now := self._table.now).stored
                and now.preferences.camera
                and now.preferences.scoring != "numbers"
            ):
                self._keep_up(now)
                by_number = now.preferences.scoring == "mixed"
                move = self._follower.next(
                    now.stored.history, self.in_view, time.monotonic(), now.own_count, by_number
                )
                if move is None or isinstance(move, Question):
                    return self._ask(move)
                try:
                    self._table.submit(Submission(move, "camera", revision=now.revision))
                except Problem:  # a tap got there first, or the disk is full
                    return self._follower.not_entered()
            return self._ask(None)

    def _keep_up(self, now: Snapshot) -> None:
        """What was learnt of the seats lasts while the same players sit in them."""
        assert now.stored and now.game
        seated, turns = (now.stored.players, now.preferences.camera_turns), now.preferences.camera_turns
        if seated != self._seated:
            self._seated, self._follower.seats = seated, Seats(now.game.setup.seats, turns)
        if (match := (now.stored.uid, now.stored.history.match.number)) != self._following:
            self._following, self._follower = match, Follower(self._follower.seats)
        if self.is_simulated and now.game.phase == "starter" and now.revision != self._dealt_at:
            self._dealt_at = now.revision
            self._tell(PlayDeal(now.game.setup, now.game.deal.dealer))

    def _ask(self, question: Question | None) -> None:
        asking = self._table.now.question
        if (question and (question.kind, question.answers)) != (asking and (asking.kind, asking.answers)):
            self._table.publish(question=question)
