"""Keeps a list of the cards that lie still, and reads only where the picture has changed and come to rest."""

from collections.abc import Iterator
from math import dist
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from cribpi.camera.sightings import Sighting
from cribpi.rules.spelling import read_card
from cribpi_bridge.vision.frames import Frame
from cribpi_bridge.vision.indices import Picture
from cribpi_bridge.vision.reader import Reader, Reading

STILL_FRAMES = 3  # a card that is held, passing or flashed moves within so many
CHANGE, CHANGE_WHERE_BRIGHT = 10, 0.05  # grey levels, and a share of the level
MOVING_MARGIN, CHANGED_MARGIN = 9, 7  # in the glance's pixels: the side of a square that is drawn round each
CONTEXT = 40  # pixels round a region, so that an index at its edge is whole
IDEAL_INDEX = 30  # pixels high
ONE_CARD = 0.25  # of the picture: corners that are further apart are not one card's
SECOND_LOOKS = (1.4, 0.8)  # other scales, tried on later frames for an unsure card

Mask = NDArray[np.bool_]
Grey = NDArray[np.float32]


class Lookout:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.readings: list[Reading] = []
        self.has_read = False
        self._previous: Grey | None = None
        self._as_read: Grey | None = None
        self._still_for: NDArray[np.int32] = np.zeros((1, 1), np.int32)
        self._unread: Mask = np.ones((1, 1), np.bool_)
        self._second_looks: dict[str, int] = {}

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        """Each card once, though it may show several corners."""
        best = {each.card: each for each in sorted(self.readings, key=lambda each: each.sure)}
        for each in self.readings:
            if (
                not each.sure
                and each.others
                and dist((each.x, each.y), (best[each.card].x, best[each.card].y)) > ONE_CARD
            ):
                # That card lies elsewhere, so this is another.
                best.setdefault(
                    each.others[0], each._replace(card=each.others[0], others=(*each.others[1:], each.card))
                )
        return tuple(
            Sighting(
                read_card(each.card),
                each.sure,
                round(each.x, 3),
                round(each.y, 3),
                tuple(map(read_card, each.others)),
            )
            for _, each in sorted(best.items())
        )

    def look(self, frame: Frame) -> None:
        glance = cv2.GaussianBlur(frame.glance(), (3, 3), 0).astype(np.float32)
        if self._previous is None or self._as_read is None or self._previous.shape != glance.shape:
            self._previous, self._as_read = glance, glance.copy()
            self._unread = np.ones(glance.shape, np.bool_)
            self._still_for = np.zeros(glance.shape, np.int32)
        moving = _grown(_differing(self._previous, glance), MOVING_MARGIN)
        self._previous = glance
        self._still_for = np.where(moving, 0, self._still_for + 1)
        still = self._still_for >= STILL_FRAMES - 1
        changed = _grown((_differing(self._as_read, glance) | self._unread) & still, CHANGED_MARGIN) & still
        # Whatever still moves beside a change may be the rest of it, so the change waits unless that goes on and on.
        changed &= ~_touching(changed, ~still) | (self._still_for >= STILL_FRAMES + 1)
        doubts = [each for each in self.readings if self._wants_another_look(each) and _at(still, each)]
        if changed.any() or doubts:
            picture = frame.whole()
            for doubt in doubts:
                self._look_again(picture, doubt)
            self._read(picture, changed, still)
            self._as_read *= _gain(self._as_read, glance)
            self._as_read[changed], self._unread[changed], self.has_read = glance[changed], False, True

    def _read(self, picture: Picture, changed: Mask, still: Mask) -> None:
        scale = self._scale()
        found = [
            each
            for box in _boxes(changed, picture)
            for each in self._read_box(picture, box, scale)
            if _at(still, each)
        ]
        kept = [each for each in self.readings if not _at(changed, each)]
        sure = {each.card for each in kept if each.sure}
        fresh = [each for each in found if _at(changed, each) or (each.sure and each.card not in sure)]
        for each in fresh:
            self._second_looks.pop(each.card, None)
        self.readings = [
            each for each in kept if each.sure or not any(_same_place(each, new) for new in fresh)
        ] + fresh

    def _wants_another_look(self, reading: Reading) -> bool:
        return not reading.sure and self._second_looks.get(reading.card, 0) < len(SECOND_LOOKS)

    def _look_again(self, picture: Picture, doubt: Reading) -> None:
        tries = self._second_looks.get(doubt.card, 0)
        self._second_looks[doubt.card] = tries + 1
        height, width = picture.shape[:2]
        x, y, reach = doubt.x * width, doubt.y * height, 6 * doubt.height
        box = max(int(x - reach), 0), max(int(y - reach), 0), int(x + reach), int(y + reach)
        for each in self._read_box(picture, box, min(SECOND_LOOKS[tries] * IDEAL_INDEX / doubt.height, 2)):
            if each.sure and (each.card == doubt.card or _same_place(each, doubt)) and doubt in self.readings:
                self.readings[self.readings.index(doubt)] = each

    def _read_box(self, picture: Picture, box: tuple[int, int, int, int], scale: float) -> Iterator[Reading]:
        (left, top, right, bottom), (height, width) = box, picture.shape[:2]
        part = picture[top:bottom, left:right]
        for each in self._reader.read_at(part, scale):
            yield each._replace(
                x=(left + each.x * part.shape[1]) / width, y=(top + each.y * part.shape[0]) / height
            )

    def _scale(self) -> float:
        """Cards that are close to the camera are read from a smaller picture."""
        heights = [each.height for each in self.readings if each.sure]
        return min(IDEAL_INDEX / median(heights), 1) if heights else 1


def _differing(before: Grey, after: Grey) -> Mask:
    """A change of light changes no card."""
    expected = before * _gain(before, after)
    differing: Mask = np.abs(after - np.minimum(expected, 255)) > CHANGE + CHANGE_WHERE_BRIGHT * expected
    return differing


def _gain(before: Grey, after: Grey) -> float:
    return float(np.median((after[::3, ::3] + 1) / (before[::3, ::3] + 1)))


def _grown(mask: Mask, side: int) -> Mask:
    return cv2.dilate(mask.astype(np.uint8), np.ones((side, side), np.uint8)) > 0


def _touching(mask: Mask, other: Mask) -> Mask:
    """The connected parts of `mask` that border on `other`."""
    if not mask.any():
        return mask
    _, parts = cv2.connectedComponents(mask.astype(np.uint8))
    return np.isin(parts, parts[_grown(other, 3) & mask]) & mask


def _boxes(mask: Mask, picture: Picture) -> Iterator[tuple[int, int, int, int]]:
    size = picture.shape[1] / mask.shape[1]
    _, _, parts, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    for left, top, width, height, _ in parts[1:]:
        yield (
            max(int(left * size) - CONTEXT, 0),
            max(int(top * size) - CONTEXT, 0),
            int((left + width) * size) + CONTEXT,
            int((top + height) * size) + CONTEXT,
        )


def _at(mask: Mask, reading: Reading) -> bool:
    rows, columns = mask.shape
    return bool(mask[min(int(reading.y * rows), rows - 1), min(int(reading.x * columns), columns - 1)])


def _same_place(one: Reading, other: Reading) -> bool:
    return abs(one.x - other.x) < 0.01 and abs(one.y - other.y) < 0.018
