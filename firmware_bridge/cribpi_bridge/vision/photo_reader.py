"""Has a photo read in a process of its own, so that the server stays small and a crash there loses nothing."""

import importlib.util
import subprocess
import sys
import threading

import msgspec
from msgspec import Struct

from cribpi.camera.sightings import Sighting
from cribpi.rules.refusals import Code, Failure, Unreadable
from cribpi.rules.spelling import read_card

LARGEST_PHOTO = 64 * 1024 * 1024
PATIENCE_SECONDS = 60  # a Zero 2 W is some ten times slower than a laptop

_one_at_a_time = threading.Lock()


class PhotoCard(Struct):
    card: str
    sure: bool
    x: float
    y: float


class Outcome(Struct):
    cards: list[PhotoCard]
    problem: Code | None = None
    facts: dict[str, int] = {}


def has_opencv() -> bool:
    return importlib.util.find_spec("cv2") is not None


def read_in_a_process(data: bytes) -> list[Sighting]:
    if not _one_at_a_time.acquire(blocking=False):
        raise Failure("reading_another")
    try:
        command = [sys.executable, "-P", "-m", "cribpi_bridge.vision.photos"]
        done = subprocess.run(command, input=data, capture_output=True, timeout=PATIENCE_SECONDS)
        outcome = msgspec.json.decode(done.stdout, type=Outcome)
    except (OSError, subprocess.TimeoutExpired, msgspec.DecodeError):
        raise Failure("reader_failed") from None
    finally:
        _one_at_a_time.release()
    if outcome.problem:
        raise Unreadable(outcome.problem, **outcome.facts)
    return [Sighting(read_card(each.card), each.sure, each.x, each.y) for each in outcome.cards]
