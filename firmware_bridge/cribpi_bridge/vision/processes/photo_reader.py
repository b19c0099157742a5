"""Has a photo read in a process of its own, so that the server stays small and a crash there loses nothing."""

import importlib.util
import subprocess
import sys
import threading

import msgspec
from msgspec import Struct

from cribpi.camera.detections import Sighting
from cribpi.rules.card_parser import read_card
from cribpi.rules.refusals import ErrorCode, Failure, Unreadable
from cribpi_bridge.vision.capture.jpegs import header_of
from cribpi_bridge.vision.error_codes import READER_FAILED, READING_ANOTHER

LARGEST_PHOTO = 64 * 1024 * 1024
LONG_SIDE = 1600  # that a photo is read at
PATIENCE_SECONDS = 60  # a Zero 2 W is some ten times slower than a laptop

_one_at_a_time = threading.Lock()


class PhotoCard(Struct):
    card: str
    sure: bool
    x: float
    y: float


class PhotoOutcome(Struct):
    cards: list[PhotoCard]
    problem: ErrorCode | None = None
    facts: dict[str, int] = {}


def has_opencv() -> bool:
    return importlib.util.find_spec("cv2") is not None


def is_light(data: bytes) -> bool:
    """Returns whether it is a JPEG as the page scales one. Any other photo may take hundreds of megabytes to decode."""
    header = header_of(data)
    return header is not None and max(header.width, header.height) <= LONG_SIDE


def read_in_a_process(data: bytes) -> list[Sighting]:
    if not _one_at_a_time.acquire(blocking=False):
        raise Failure(READING_ANOTHER)
    try:
        command = [sys.executable, "-P", "-m", "cribpi_bridge.vision.processes.photo_process"]
        done = subprocess.run(command, input=data, capture_output=True, timeout=PATIENCE_SECONDS)
        outcome = msgspec.json.decode(done.stdout, type=PhotoOutcome)
    except (OSError, subprocess.TimeoutExpired, msgspec.DecodeError):
        raise Failure(READER_FAILED) from None
    finally:
        _one_at_a_time.release()
    return cards_in(outcome)


def cards_in(outcome: PhotoOutcome) -> list[Sighting]:
    if outcome.problem:
        raise Unreadable(outcome.problem, **outcome.facts)
    return [Sighting(read_card(each.card), each.sure, each.x, each.y) for each in outcome.cards]
