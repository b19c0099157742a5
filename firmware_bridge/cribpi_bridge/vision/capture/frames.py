"""One picture from the camera. Most are only glanced at, so each is decoded no further than it must be."""

from typing import Protocol

import cv2
import numpy as np

from cribpi_bridge.vision.capture.jpegs import header_of
from cribpi_bridge.vision.recognition.indices import Picture

FRAMES_A_SECOND = 6
WIDEST = 1280  # a larger picture is scaled down to this
GLANCE_WIDTH = 160
SHORTEST_SIDE, MOST_OBLONG = 90, 4
MOST_PIXELS = 36_000_000  # 8K
MOST_PROGRESSIVE_PIXELS = 4_000_000  # such a JPEG takes up to six bytes a pixel, however small it is decoded

# How to decode a JPEG at a fraction of its size, by the divisor.
_GREY = {
    8: cv2.IMREAD_REDUCED_GRAYSCALE_8,
    4: cv2.IMREAD_REDUCED_GRAYSCALE_4,
    2: cv2.IMREAD_REDUCED_GRAYSCALE_2,
    1: cv2.IMREAD_GRAYSCALE,
}
_COLOUR = {
    8: cv2.IMREAD_REDUCED_COLOR_8,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    1: cv2.IMREAD_COLOR,
}


class Frame(Protocol):
    def glance(self) -> Picture:
        """Returns the picture small and grey, for noticing movement."""

    def whole(self) -> Picture: ...


class Undecodable(Exception):
    pass


class Jpeg:
    def __init__(self, data: bytes) -> None:
        """Raises `Undecodable` for an absurd header, before the picture can take any memory."""
        header = header_of(data)
        if not header or not could_show_cards(header.width, header.height):
            raise Undecodable
        if header.progressive and header.width * header.height > MOST_PROGRESSIVE_PIXELS:
            raise Undecodable
        self._data, self._long_side = np.frombuffer(data, np.uint8), max(header.width, header.height)

    def glance(self) -> Picture:
        return _at_width(self._decode(_GREY, GLANCE_WIDTH), GLANCE_WIDTH)

    def whole(self) -> Picture:
        return Pixels(self._decode(_COLOUR, WIDEST)).whole()

    def _decode(self, ways: dict[int, int], at_least: int) -> Picture:
        divisor = max((each for each in ways if self._long_side >= each * at_least), default=1)
        picture = cv2.imdecode(self._data, ways[divisor])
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


def could_show_cards(width: float, height: float) -> bool:
    short, long = sorted((width, height))
    return short >= SHORTEST_SIDE and long <= MOST_OBLONG * short and width * height <= MOST_PIXELS


def is_coarse(picture: Picture) -> bool:
    """Returns whether the camera should be set to a larger picture. At 640 x 480, half the cards are unsure."""
    return bool(max(picture.shape[:2]) < WIDEST)


def fitted(picture: Picture, long_side: int) -> Picture:
    height, width = picture.shape[:2]
    scale = long_side / max(height, width)
    across, down = max(scale, 1 / width), max(scale, 1 / height)  # so that a sliver keeps one pixel
    return cv2.resize(picture, None, fx=across, fy=down, interpolation=cv2.INTER_AREA)


def _at_width(picture: Picture, width: int) -> Picture:
    return picture if max(picture.shape) == width else fitted(picture, width)
