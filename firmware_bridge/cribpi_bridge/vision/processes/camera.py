"""Runs the camera's process, and passes the detections that it reports to the table's watcher."""

import logging
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import count
from typing import IO, TypeVar

import msgspec

from cribpi.camera.detections import Complaint, Detection, Sighting
from cribpi.health import Fault
from cribpi.rules import actions as do
from cribpi.rules.refusals import Failure
from cribpi.storage.store import Store
from cribpi.table.table import Table
from cribpi.table.watcher import Watcher
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.vision.error_codes import NO_PICTURE, READER_FAILED
from cribpi_bridge.vision.processes import messages as say
from cribpi_bridge.vision.processes import photo_reader
from cribpi_bridge.vision.processes.kept_pictures import Album

Reply = TypeVar("Reply", say.Still, say.PhotoRead)
CameraNews = say.Detections | say.FramesCome | say.Broken

STARTING_SECONDS, FROZEN_SECONDS = 30, 6  # without a frame
READING_SECONDS = 30  # without a report of the detections: a Zero 2 W takes seconds over a whole picture
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1, 15  # starting OpenCV is seconds of work for a Pi
TICK_SECONDS = 0.2
STILL_SECONDS, PHOTO_SECONDS = 3, 20  # for a reply
SETTING_UP_SECONDS = 3  # after the set-up page last asked for a picture
IDS_A_RUN = 10**9

log = logging.getLogger(__name__)
_read_message = msgspec.json.Decoder(say.FromCamera, dec_hook=do.decode_card).decode


class Camera:
    def __init__(self, table: Table, store: Store, source: str) -> None:
        self._table, self._source, self.is_simulated = table, source, source == say.SIMULATED
        self._health, self.watcher = store.health, Watcher(table)
        self.detections: tuple[Detection, ...] = ()
        self._process: subprocess.Popen[bytes] | None = None
        self._runs, self._one_request, self._one_message = count(), threading.Lock(), threading.Lock()
        self._replies: queue.Queue[say.Still | say.PhotoRead] = queue.Queue()
        self._album = Album(store.folder.path / "pictures")
        self._keeping: object = None  # the deal whose pictures are being kept
        self._keep = say.KeepPictures(None)  # which a new process is told again
        self._dealt: object = None  # the deal that the simulated players last began
        self._setting_up_until = 0.0
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def still(self, to_set_up: bool) -> tuple[bytes, tuple[Complaint, ...]]:
        """Returns a JPEG, and what is wrong with the picture. Cards that are laid to set the camera up do not count."""
        if to_set_up:
            self._setting_up_until = time.monotonic() + SETTING_UP_SECONDS
        if not (taken := self._request(say.TakeStill(), say.Still, STILL_SECONDS)):
            raise Failure(NO_PICTURE)
        return taken.jpeg, taken.complaints

    def read_photo(self, data: bytes) -> list[Sighting]:
        """Reads a photo, in the camera's own process if it can, since a Zero 2 W has no room for a second reader."""
        is_running = self._process and not self._health.fault_of("camera")
        if not (is_running and photo_reader.is_light(data)):
            return photo_reader.read_in_a_process(data)
        if not (read := self._request(say.ReadPhoto(data), say.PhotoRead, PHOTO_SECONDS)):
            raise Failure(READER_FAILED)
        return photo_reader.cards_in(read.outcome)

    def write_pictures(self, file: IO[bytes], game: str, this_deal: bool) -> bool:
        return self._album.write_zip(file, game, this_deal)

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(2)

    def _run(self) -> None:
        pause = FIRST_RETRY_SECONDS
        while not self._stopping.is_set():
            self._forget_unwanted_pictures()
            if not self._table.now.preferences.camera:
                self._health.report("camera", None)
                self._stopping.wait(TICK_SECONDS)
                continue
            began = time.monotonic()
            try:
                self._watch()
            except DeviceFailure as failure:
                self._health.report("camera", Fault("camera", failure.code, failure.detail))
                had_worked = time.monotonic() - began > STARTING_SECONDS
                pause = FIRST_RETRY_SECONDS if had_worked else min(2 * pause, LONGEST_RETRY_SECONDS)
                self._stopping.wait(pause)

    def _watch(self) -> None:
        """Runs the camera's process until the camera is switched off or fails."""
        if not photo_reader.has_opencv():
            raise DeviceFailure("no_reader", "")
        messages: queue.Queue[CameraNews] = queue.Queue()
        try:
            self._start(messages)
            frame_due, has_spoken = time.monotonic() + STARTING_SECONDS, False
            detections_due = frame_due + READING_SECONDS
            while self._table.now.preferences.camera and not self._stopping.is_set():
                with suppress(queue.Empty):
                    message = messages.get(timeout=TICK_SECONDS)
                    if isinstance(message, say.Broken):
                        raise DeviceFailure(message.code, message.detail)
                    frame_due = time.monotonic() + FROZEN_SECONDS
                    if isinstance(message, say.Detections):
                        self.detections, has_spoken = message.detections, True
                        detections_due = time.monotonic() + READING_SECONDS
                        self._health.report("camera", None)
                if time.monotonic() > min(frame_due, detections_due):
                    raise DeviceFailure("camera_frozen", "")
                if has_spoken:
                    self._follow()
        except DeviceFailure:
            raise
        except Exception as error:  # a fault of ours must not end the watching in silence
            log.exception("The camera's thread failed.")
            self.watcher = Watcher(self._table)
            raise DeviceFailure("camera_stopped", type(error).__name__) from None
        finally:
            self._stop()

    def _start(self, messages: queue.Queue[CameraNews]) -> None:
        command = [sys.executable, "-P", "-m", "cribpi_bridge.vision.processes.camera_process"]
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
        self._tell(say.Begin(self._source, next(self._runs) * IDS_A_RUN))
        self._tell(self._keep)

        def listen() -> None:
            with suppress(msgspec.DecodeError, ValueError):
                for message in map(_read_message, process.stdout or ()):
                    if isinstance(message, say.Still | say.PhotoRead):
                        self._replies.put(message)
                    else:
                        messages.put(message)
            messages.put(say.Broken("camera_stopped", str(process.wait())))

        threading.Thread(target=listen, name="camera messages", daemon=True).start()

    def _stop(self) -> None:
        process, self._process, self.detections = self._process, None, ()
        self._dealt = None
        self.watcher.lose_sight(time.monotonic())
        if process:
            with suppress(OSError):
                if sys.platform != "win32":
                    os.killpg(process.pid, signal.SIGKILL)  # with the program that feeds it
                process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin
                process.stdin.close()

    def _tell(self, message: say.ToCamera | say.Begin) -> None:
        if (process := self._process) and process.stdin:
            with self._one_message, suppress(OSError, ValueError):
                process.stdin.write(do.to_json(message) + b"\n")
                process.stdin.flush()

    def _request(self, message: say.ToCamera, kind: type[Reply], seconds: float) -> Reply | None:
        if not self._one_request.acquire(timeout=seconds):
            return None
        try:
            self._replies = queue.Queue()  # without one that came too late for the last caller
            self._tell(message)
            with suppress(queue.Empty):
                reply = self._replies.get(timeout=seconds)
                return reply if isinstance(reply, kind) else None
            return None
        finally:
            self._one_request.release()

    def _forget_unwanted_pictures(self) -> None:
        if not self._table.now.preferences.keep_pictures and self._album.has_deals:
            self._album.forget()
            self._keeping, self._keep = None, say.KeepPictures(None)
            self._tell(self._keep)

    def _follow(self) -> None:
        clock = time.monotonic()
        self.watcher.see(self.detections, clock, is_a_test=clock < self._setting_up_until)
        self._forget_unwanted_pictures()
        now = self._table.now
        if not now.stored or not now.game:
            return
        deal = now.stored.uid, now.stored.history.match.number, now.game.deal.number
        if (keeping := deal if now.preferences.keep_pictures else None) != self._keeping:
            self._keeping, folder = keeping, self._album.begin_deal() if keeping else None
            self._keep = say.KeepPictures(str(folder) if folder else None)
            self._tell(self._keep)
        if self.is_simulated and now.game.phase == "starter" and deal != self._dealt:
            self._dealt = deal
            self._tell(say.PlayDeal(now.game.setup, now.game.deal.dealer))
