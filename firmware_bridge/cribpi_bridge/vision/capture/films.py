"""A film from a phone, as the frames that a camera over the table would have given."""

import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import cv2

from cribpi.rules.refusals import Unreadable
from cribpi_bridge.vision.capture.frames import (
    FRAMES_A_SECOND,
    MOST_PIXELS,
    Frame,
    Jpeg,
    Pixels,
    Undecodable,
    could_show_cards,
)
from cribpi_bridge.vision.error_codes import EMPTY_FILM, NO_FILM, NOT_A_FILM, ODD_FILM_NAME

USUAL_RATE = 30.0  # for a film that states none
LONGEST_HOLD_SECONDS = 60  # a longer gap between two pictures is skipped, since it may be a damaged time
MOST_DAMAGED_FRAMES = 2000  # in a row. OpenCV reports a damaged frame just as it does the end
ROUNDING = 0.01  # of a frame's time, in sixths of a second

_TEXT = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg plays a text file as a film of a terminal


class Film:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        _check_file(self._path)
        with self._playing() as video:
            if not _is_a_film(video):
                raise Unreadable(NOT_A_FILM, name=self._path.name)
            frames = video.get(cv2.CAP_PROP_FRAME_COUNT)
            # A recording that was never finished does not state its length.
            self.seconds = frames / _rate(video) if frames > 1 else max(_times(video), default=0.0)
            self._frames, self._frames_read = max(frames, 0), 0

    @property
    def seconds_unread(self) -> float:
        """Returns how much of the film was damaged or cut off, once it has been played."""
        missing = self._frames - self._frames_read
        return self.seconds * missing / self._frames if missing > 0 else 0

    def __iter__(self) -> Iterator[tuple[float, Frame]]:
        """Yields six frames to each second of the film, with their times. A slower film's pictures are repeated."""
        tick, frame, self._frames_read = 0, None, 0
        with self._playing() as video:
            for seconds in _times(video):
                self._frames_read += 1
                due = int(seconds * FRAMES_A_SECOND + ROUNDING)
                if due < tick:
                    continue
                decoded, picture = video.retrieve()
                if not decoded:
                    continue
                for held in range(tick, due)[: LONGEST_HOLD_SECONDS * FRAMES_A_SECOND]:
                    yield held / FRAMES_A_SECOND, frame or Pixels(picture)
                tick, frame = due + 1, Pixels(picture)
                yield due / FRAMES_A_SECOND, frame

    @contextmanager
    def _playing(self) -> Iterator[cv2.VideoCapture]:
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # or it prints a line for each damaged frame
        level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        # The prefix keeps FFmpeg from taking a name for an address. An open file would stop at 2 GiB.
        video = cv2.VideoCapture(f"file:{self._path.absolute()}", cv2.CAP_FFMPEG)
        try:
            video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
            yield video
        finally:
            video.release()
            cv2.utils.logging.setLogLevel(level)


def _check_file(path: Path) -> None:
    try:
        with path.open("rb") as file:
            if not file.read(1):
                raise Unreadable(EMPTY_FILM, name=path.name)
        str(path.absolute()).encode()  # OpenCV crashes on a name that is not Unicode
    except UnicodeError:
        raise Unreadable(ODD_FILM_NAME, name=ascii(path.name)) from None
    except OSError as error:
        raise Unreadable(NO_FILM, name=str(path), reason=str(error.strerror)) from None


def _is_a_film(video: cv2.VideoCapture) -> bool:
    """Returns whether there is more than one frame. FFmpeg also opens a photo, as a film of one."""
    width, height = video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT)
    if not could_show_cards(width, height) or video.get(cv2.CAP_PROP_FOURCC) == _TEXT:
        return False
    return len(list(islice(_times(video), 2))) == 2


def _rate(video: cv2.VideoCapture) -> float:
    rate = video.get(cv2.CAP_PROP_FPS)
    return rate if rate > 0 else USUAL_RATE


def _times(video: cv2.VideoCapture) -> Iterator[float]:
    """Steps through the frames without converting them, which is left to `retrieve`."""
    step = 1 / _rate(video)
    seconds = -step
    while any(video.grab() for _ in range(MOST_DAMAGED_FRAMES)):
        stated = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        seconds = stated if stated > 0 else seconds + step  # a bare stream has no times
        yield seconds


class KeptDeal:
    """The pictures that a board kept of a deal, from its download. Each stays until the next."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._opened() as archive:
            self._names = sorted(name for name in archive.namelist() if re.fullmatch(r"\d{8}\.jpg", name))
        if not self._names:
            raise Unreadable(NOT_A_FILM, name=path.name)
        self.seconds, self.seconds_unread = int(self._names[-1][:8]) / 1000, 0.0

    def __iter__(self) -> Iterator[tuple[float, Frame]]:
        times = [int(name[:8]) / 1000 for name in self._names]
        with self._opened() as archive:
            for name, seconds, until in zip(self._names, times, [*times[1:], times[-1]], strict=True):
                with archive.open(name) as file:
                    frame = Jpeg(file.read(MOST_PIXELS))
                for held in range(
                    max(round(min(until - seconds, LONGEST_HOLD_SECONDS) * FRAMES_A_SECOND), 1)
                ):
                    yield seconds + held / FRAMES_A_SECOND, frame

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self._path) as archive:
                yield archive
        except (zipfile.BadZipFile, Undecodable):
            raise Unreadable(NOT_A_FILM, name=self._path.name) from None
