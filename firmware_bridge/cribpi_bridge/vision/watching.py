"""The camera's process: it takes frames from the source that its first line names, and reports what lies still."""

import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec

from cribpi.rules.actions import to_json
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.vision.frames import Frame, Undecodable
from cribpi_bridge.vision.lookout import Lookout
from cribpi_bridge.vision.messages import SIMULATED, Broken, FromCamera, InView, PlayDeal, TakeStill, ToCamera
from cribpi_bridge.vision.reader import Reader
from cribpi_bridge.vision.sources import FRAMES_A_SECOND, frames_from
from cribpi_bridge.vision.stills import take_still
from cribpi_bridge.vision.virtual_camera import VirtualCamera

SIGN_OF_LIFE_SECONDS = 1.0


def watch(source: str) -> None:
    virtual = VirtualCamera() if source == SIMULATED else None
    newest: queue.Queue[Frame | DeviceFailure] = queue.Queue(1)
    wanted: queue.Queue[TakeStill] = queue.Queue()
    _in_the_background(lambda: _keep_newest(virtual.frames() if virtual else frames_from(source), newest))
    _in_the_background(lambda: _listen(wanted, virtual))
    reader = Reader()
    lookout, said, said_at = Lookout(reader), InView(()), 0.0
    while not isinstance(frame := newest.get(), DeviceFailure):
        began = time.monotonic()
        with suppress(Undecodable):
            lookout.look(frame)
            # Until the first look has settled, an empty list would pass for a cleared table.
            if lookout.has_read and (
                InView(lookout.sightings) != said or began - said_at >= SIGN_OF_LIFE_SECONDS
            ):
                said, said_at = InView(lookout.sightings), began
                _say(said)
            while not wanted.empty():
                picture, around = frame.whole(), wanted.get().around
                readings = lookout.readings or ([] if around else reader.read_at(picture, 1.6))
                _say(take_still(picture, readings, around))
        time.sleep(max(began + 0.9 / FRAMES_A_SECOND - time.monotonic(), 0))
    _say(Broken(frame.code, frame.detail))


def _keep_newest(frames: Iterator[Frame], newest: "queue.Queue[Frame | DeviceFailure]") -> None:
    try:
        for frame in frames:
            with suppress(queue.Empty):
                newest.get_nowait()
            newest.put(frame)
    except DeviceFailure as failure:
        newest.put(failure)


def _listen(wanted: "queue.Queue[TakeStill]", virtual: VirtualCamera | None) -> None:
    for line in sys.stdin.buffer:
        message = msgspec.json.decode(line, type=ToCamera)
        if isinstance(message, TakeStill):
            wanted.put(message)
        elif virtual and isinstance(message, PlayDeal):
            virtual.play_deal(message.setup, message.dealer)
    os._exit(0)  # the server has gone


def _in_the_background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


def _say(message: FromCamera) -> None:
    sys.stdout.buffer.write(to_json(message) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)  # a tap comes first
    watch(msgspec.json.decode(sys.stdin.buffer.readline(), type=str))
    os._exit(0)  # without waiting for the thread that reads the input
