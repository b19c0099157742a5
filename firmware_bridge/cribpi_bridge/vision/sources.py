"""Where frames come from: the Pi's camera module, a webcam, or an MJPEG stream."""

import os
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator
from http.client import HTTPException
from urllib.parse import unquote, urlsplit

import cv2

from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.vision.frames import Frame, Jpeg, Pixels

FRAMES_A_SECOND = 6
RPICAM = (
    f"rpicam-vid -n -t 0 --codec mjpeg --width 1280 --height 720 --framerate {FRAMES_A_SECOND} --flush -o -"
)
LARGEST_FRAME = 16 * 1024 * 1024
STREAM_SECONDS = 5

_START, _SCAN, _END = b"\xff\xd8\xff", 0xDA, b"\xff\xd9"


def frames_from(source: str) -> Iterator[Frame]:
    """It ends only with a `DeviceFailure`."""
    if source == "pi":
        return _module()
    if source.lower().startswith(("http://", "https://")):
        return _stream(source)
    return _webcam(source)


def split_jpegs(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """Whatever lies between the pictures, such as a stream's headers, is passed over."""
    data = b""
    while piece := read(1 << 16):
        data += piece
        while (start := data.find(_START)) >= 0 and (end := _end_of(data, start)):
            yield data[start:end]
            data = data[end:]
        if len(data) > LARGEST_FRAME:
            return


def _end_of(data: bytes, start: int) -> int | None:
    """The segments before the scan are skipped by their lengths, since one may hold a thumbnail with an end of its own."""
    at = start + 2
    while at + 4 <= len(data) and data[at] == 0xFF and data[at + 1] != _SCAN:
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    end = data.find(_END, at)
    return end + 2 if end >= 0 else None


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
        yield from map(Jpeg, split_jpegs(lambda size: os.read(output, size)))
    raise DeviceFailure("no_camera_module", f"rpicam-vid: {program.returncode}")


def _stream(address: str) -> Iterator[Frame]:
    name = address.rpartition("@")[2] if "@" in address else address  # a password stays out of the message
    try:
        parts, passwords = urlsplit(address), urllib.request.HTTPPasswordMgrWithDefaultRealm()
        bare = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        if parts.username:
            passwords.add_password(None, bare, unquote(parts.username), unquote(parts.password or ""))
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPBasicAuthHandler(passwords)
        )
        with opener.open(bare, timeout=STREAM_SECONDS) as stream:
            yield from map(Jpeg, split_jpegs(stream.read1))
    except TimeoutError:
        raise DeviceFailure("camera_frozen", "") from None
    except (OSError, HTTPException, ValueError):
        pass
    raise DeviceFailure("no_stream", name)


def _webcam(source: str) -> Iterator[Frame]:
    backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
    camera = (
        cv2.VideoCapture(int(source), backend) if source.isdecimal() else cv2.VideoCapture(source, backend)
    )
    camera.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    camera.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    camera.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    taken_at = 0.0
    while camera.grab():  # every frame is taken, or they would go stale, but few are decoded
        if time.monotonic() - taken_at >= 0.9 / FRAMES_A_SECOND:
            taken_at, (decoded, picture) = time.monotonic(), camera.retrieve()
            if decoded:
                yield Pixels(picture)
    raise DeviceFailure("no_webcam", source)
