"""The frames of a sitting. Nothing is drawn until a frame is looked at, and they may be taken in any order."""

import time
from collections import defaultdict
from contextlib import contextmanager
from functools import cached_property
from math import sin
from random import Random

import cv2
import numpy as np

from cribpi_bridge.vision.capture.frames import Jpeg
from tests.untidy.lens import ACROSS, DOWN, GLANCE, Look, develop
from tests.untidy.painter import Painter
from tests.untidy.stage import HEIGHT, WIDTH

FRAMES_A_SECOND = 6
_SKETCH = 4  # a glance is painted so many times smaller than life, and then halved


class Film:
    def __init__(self, seed, stage, seconds):
        self.seed, self._stage, self._seconds = seed, stage, seconds
        self._outages = [each for each in stage.effects if each.change is camera_down]
        self.drawing_seconds = 0.0  # of the processor, so that it is not taken for the scorer's work

    def __len__(self):
        return int(self._seconds * FRAMES_A_SECOND) + 2

    def __iter__(self):
        """Each frame, or None while the camera is down, and its time."""
        return ((self.frame(number), number / FRAMES_A_SECOND) for number in range(len(self)))

    def frame(self, number):
        now = number / FRAMES_A_SECOND
        return None if any(each.since <= now < each.until for each in self._outages) else Shot(self, number)

    def picture(self, number, smaller):
        now, shrink = number / FRAMES_A_SECOND, 1 if smaller == 1 else _SKETCH
        pieces, arms = (
            [each for each in seconds[int(now)] if each.path[0][0] <= now < each.until]
            for seconds in self._by_second
        )
        painter = self._painter if smaller == 1 else self._sketcher
        return develop(painter.paint(pieces, arms, now), shrink, self._look(now), number, smaller)

    @contextmanager
    def drawing(self):
        began = time.process_time()
        yield
        self.drawing_seconds += time.process_time() - began

    def _look(self, now):
        look = Look(self._daylight * (1 + 0.04 * sin(now / 7) + 0.03 * sin(now / 23)))
        for effect in self._stage.effects:
            if effect.since <= now < effect.until:
                look = effect.change(look, now)
        return look

    @cached_property
    def _daylight(self):
        """Brightest near a window."""
        random = Random(f"light {self.seed}")
        distance = np.hypot(ACROSS - random.uniform(0, WIDTH), DOWN - random.uniform(0, HEIGHT)) / WIDTH
        tint = np.array([random.uniform(0.94, 1), 0.98, random.uniform(0.94, 1)], np.float32)
        return random.uniform(0.85, 1) * (1 - 0.25 * distance**2) * tint

    @cached_property
    def _by_second(self):
        pieces, arms = defaultdict(list), defaultdict(list)
        bottom_first = sorted(self._stage.pieces, key=lambda piece: piece.layer)
        for seconds, things in (pieces, bottom_first), (arms, self._stage.arms):
            for each in things:
                for second in range(int(each.path[0][0]), int(min(each.until, self._seconds + 1)) + 1):
                    seconds[second].append(each)
        return pieces, arms

    @cached_property
    def _painter(self):
        return Painter(self.seed, self._stage, 1)

    @cached_property
    def _sketcher(self):
        return Painter(self.seed, self._stage, _SKETCH)


class Shot:
    """A frame. Its `number` is the key under which to record what a tracker made of it."""

    def __init__(self, film, number):
        self._film, self.number = film, number

    def glance(self):
        with self._film.drawing():
            return cv2.cvtColor(self._film.picture(self.number, GLANCE), cv2.COLOR_BGR2GRAY)

    def whole(self):
        return Jpeg(self.jpeg).whole()

    @cached_property
    def jpeg(self):
        with self._film.drawing():
            picture = self._film.picture(self.number, 1)
            return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def camera_down(look, _now):
    """The change of an effect during which there are no frames."""
    return look
