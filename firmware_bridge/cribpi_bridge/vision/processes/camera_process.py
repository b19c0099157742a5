"""The camera's process: it takes frames from the source that its first line names, and reports the detections in them."""

import os
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from cribpi.rules.actions import to_json
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.vision.capture.frames import FRAMES_A_SECOND, Frame, Undecodable
from cribpi_bridge.vision.capture.sources import frames_from
from cribpi_bridge.vision.capture.virtual_camera import VirtualCamera
from cribpi_bridge.vision.processes import messages as say
from cribpi_bridge.vision.processes.kept_pictures import PictureRecorder
from cribpi_bridge.vision.processes.photo_process import outcome_of
from cribpi_bridge.vision.processes.replies import answer
from cribpi_bridge.vision.recognition.reader import Reader
from cribpi_bridge.vision.tracking.stills import as_jpeg, take_still
from cribpi_bridge.vision.tracking.tracker import Tracker

SIGN_OF_LIFE_SECONDS = 1.0


class CameraLoop:
    def __init__(self, begin: say.Begin) -> None:
        self._begin = begin
        self._virtual = VirtualCamera() if begin.source == say.SIMULATED else None
        self._newest: queue.Queue[Frame | DeviceFailure] = queue.Queue(1)
        self._wanted: queue.Queue[say.ToCamera] = queue.Queue()
        self._keeper: PictureRecorder | None = None

    def run(self) -> None:
        """Takes frames on the main thread, since only there can macOS ask for the camera's permission."""
        for work in (self._listen, self._look):
            threading.Thread(target=_then_exit, args=(work,), daemon=True).start()
        said_at = 0.0
        try:
            for frame in self._virtual.frames() if self._virtual else frames_from(self._begin.source):
                with suppress(queue.Empty):
                    self._newest.get_nowait()
                self._newest.put(frame)
                if time.monotonic() - said_at >= SIGN_OF_LIFE_SECONDS:
                    said_at = time.monotonic()
                    _say(say.FramesCome())
        except DeviceFailure as failure:
            self._newest.put(failure)
            threading.Event().wait()

    def _listen(self) -> None:
        """Obeys the server's messages until it has gone."""
        for line in sys.stdin.buffer:
            self._wanted.put(msgspec.json.decode(line, type=say.ToCamera))

    def _look(self) -> None:
        reader = Reader()
        tracker, said, said_at = Tracker(reader, self._begin.first_id), say.Detections(()), 0.0
        while not isinstance(frame := self._newest.get(), DeviceFailure):
            began = time.monotonic()
            with suppress(Undecodable):
                is_busy = tracker.look(frame, began)
                # Until the first look has settled, an empty list would pass for a cleared table.
                if tracker.has_read and (
                    tracker.detections != said.detections or began - said_at >= SIGN_OF_LIFE_SECONDS
                ):
                    said, said_at = say.Detections(tracker.detections), began
                    _say(said)
                if self._keeper and self._keeper.wants_a_picture(is_busy):
                    self._keeper.keep(as_jpeg(frame.whole()), began)
                while not self._wanted.empty():
                    self._do(self._wanted.get(), frame, tracker, reader)
            time.sleep(max(began + 0.9 / FRAMES_A_SECOND - time.monotonic(), 0))
        _say(say.Broken(frame.code, frame.detail))

    def _do(self, wanted: say.ToCamera, frame: Frame, tracker: Tracker, reader: Reader) -> None:
        match wanted:
            case say.TakeStill():
                picture = tracker.upright(frame.whole())
                _say(
                    take_still(
                        picture,
                        tracker.index_heights or [each.height for each in reader.read_at(picture, 1.6)],
                    )
                )
            case say.ReadPhoto(data):
                _say(say.PhotoRead(outcome_of(reader, data)))
            case say.KeepPictures(folder):
                self._keeper = PictureRecorder(Path(folder)) if folder else None
            case say.PlayDeal(setup, dealer) if self._virtual:
                self._virtual.play_deal(setup, dealer)


def _then_exit(work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def _say(message: say.FromCamera) -> None:
    answer(to_json(message) + b"\n")


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)  # a tap comes first
    CameraLoop(msgspec.json.decode(sys.stdin.buffer.readline(), type=say.Begin)).run()
