"""Where frames come from: the Pi's camera module, a webcam, or an MJPEG stream."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from math import inf

import cv2

from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.vision.capture.addresses import is_webcam, stream_address
from cribpi_bridge.vision.capture.frames import FRAMES_A_SECOND as FRAMES_A_SECOND
from cribpi_bridge.vision.capture.frames import Frame, Jpeg, Pixels, Undecodable
from cribpi_bridge.vision.capture.jpegs import split_jpegs
from cribpi_bridge.vision.capture.streams import Stream

FOCUSING_SECONDS = 4  # a webcam then keeps its focus, since every hand would start its lens hunting
RPICAM = (
    f"rpicam-vid -n -t 0 --codec mjpeg --quality 80 --framerate {FRAMES_A_SECOND} --flush -o -"
    # Left to choose a mode for this size, it takes only the middle of the sensor.
    " --width 1280 --height 720 --mode 1640:1232"
    # Fixed at 60 cm, since a hand would start the lens hunting, and a bare cloth gives it nothing to focus on.
    # A module without autofocus ignores these.
    " --autofocus-mode manual --lens-position 1.7"
)


def frames_from(source: str) -> Iterator[Frame]:
    """Yields a camera's frames.

    It ends only with a `DeviceFailure`. On macOS, only the main thread can ask leave to use a webcam.
    """
    if source == "pi":
        yield from _module()
    elif is_webcam(source):
        yield from _webcam(source)
    elif address := stream_address(source):
        yield from Stream(address)
    else:
        raise DeviceFailure("bad_source", "")


def _module() -> Iterator[Frame]:
    try:
        program = subprocess.Popen(
            RPICAM.split(), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
    except OSError as error:
        raise DeviceFailure("no_camera_module", f"rpicam-vid: {error.strerror}") from None
    with program:
        assert program.stdout
        output = program.stdout.fileno()
        for data in split_jpegs(iter(lambda: os.read(output, 1 << 16), b"")):
            with suppress(Undecodable):
                yield Jpeg(data)
    raise DeviceFailure("no_camera_module", f"rpicam-vid: {program.returncode}")


def _webcam(source: str) -> Iterator[Frame]:
    backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
    camera = (
        cv2.VideoCapture(int(source), backend) if source.isdecimal() else cv2.VideoCapture(source, backend)
    )
    camera.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    camera.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    camera.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    camera.set(cv2.CAP_PROP_AUTOFOCUS, 1)
    taken_at, focused_at = 0.0, time.monotonic() + FOCUSING_SECONDS
    while camera.grab():  # every frame is taken, or they would go stale, but few are decoded
        if time.monotonic() >= focused_at:
            focused_at = inf
            camera.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        if time.monotonic() - taken_at >= 0.9 / FRAMES_A_SECOND:
            taken_at, (decoded, picture) = time.monotonic(), camera.retrieve()
            if decoded:
                yield Pixels(picture)
    raise DeviceFailure("no_webcam", source)
