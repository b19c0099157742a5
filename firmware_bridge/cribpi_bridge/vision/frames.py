"""One picture from the camera. Most are only glanced at, so each is decoded no further than it must be."""

from typing import Protocol

import cv2
import numpy as np

from cribpi_bridge.vision.indices import Picture

WIDEST = 1280  # a larger picture is scaled down to this
GLANCE_WIDTH = 160


class Frame(Protocol):
    def glance(self) -> Picture:
        """Small and grey, for noticing movement."""

    def whole(self) -> Picture: ...


class Undecodable(Exception):
    pass


class Jpeg:
    def __init__(self, data: bytes) -> None:
        self._data = np.frombuffer(data, np.uint8)

    def glance(self) -> Picture:
        return _at_width(self._decode(cv2.IMREAD_REDUCED_GRAYSCALE_8), GLANCE_WIDTH)

    def whole(self) -> Picture:
        return Pixels(self._decode(cv2.IMREAD_COLOR)).whole()

    def _decode(self, how: int) -> Picture:
        picture = cv2.imdecode(self._data, how)
        if picture is None:
            raise Undecodable
        return picture


class Pixels:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture

    def glance(self) -> Picture:
        return _at_width(cv2.cvtColor(self._picture, cv2.COLOR_BGR2GRAY), GLANCE_WIDTH)

    def whole(self) -> Picture:
        return self._picture if max(self._picture.shape[:2]) <= WIDEST else fitted(self._picture, WIDEST)


def fitted(picture: Picture, long_side: int) -> Picture:
    scale = long_side / max(picture.shape[:2])
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _at_width(picture: Picture, width: int) -> Picture:
    return picture if max(picture.shape) == width else fitted(picture, width)
