"""A card's corner index, which is its rank above its suit, and how one is cut out for the classifier."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

RANKS = "A23456789TJQK"
SUITS = "CDHS"
CARDS = [rank + suit for rank in RANKS for suit in SUITS]

CROP_WIDTH, CROP_HEIGHT = 40, 48
HEIGHT_IN_CROP = 36

Picture = NDArray[Any]  # rows of blue, green and red bytes; OpenCV's own types promise no more
Floats = NDArray[np.float32]


class Index(NamedTuple):
    """Its centre, and the arrow from the top of its rank to the bottom of its suit, in pixels."""

    x: float
    y: float
    down_x: float
    down_y: float

    @property
    def height(self) -> float:
        return math.hypot(self.down_x, self.down_y)

    def point(self, right: float, down: float) -> tuple[float, float]:
        """Returns the place in the picture that is so many of its heights to its right and below it."""
        return (
            self.x + right * self.down_y + down * self.down_x,
            self.y - right * self.down_x + down * self.down_y,
        )

    def offset(self, x: float, y: float) -> tuple[float, float]:
        """Returns the opposite of `point`."""
        x, y, square = x - self.x, y - self.y, self.height**2
        return (x * self.down_y - y * self.down_x) / square, (x * self.down_x + y * self.down_y) / square

    def moved(self, right: float, down: float, turn: float, growth: float) -> "Index":
        """Returns the index shifted as in `point`, turned by radians, and grown by a natural logarithm."""
        cos, sin = math.exp(growth) * math.cos(turn), math.exp(growth) * math.sin(turn)
        arrow = self.down_x * cos - self.down_y * sin, self.down_x * sin + self.down_y * cos
        return Index(*self.point(right, down), *arrow)

    def scaled(self, scale: float) -> "Index":
        """Returns the same index in a resized picture, where the middle of the first pixel is still 0."""
        x, y = (self.x + 0.5) * scale - 0.5, (self.y + 0.5) * scale - 0.5
        return Index(x, y, self.down_x * scale, self.down_y * scale)


def cut_out(picture: Picture, index: Index) -> Picture:
    """Returns the index upright, with a little of what lies around it."""
    left, top = index.point((1 - CROP_WIDTH) / 2 / HEIGHT_IN_CROP, (1 - CROP_HEIGHT) / 2 / HEIGHT_IN_CROP)
    x, y = index.down_x / HEIGHT_IN_CROP, index.down_y / HEIGHT_IN_CROP
    return cv2.warpAffine(
        picture,
        np.array([[y, x, left], [-x, y, top]]),
        (CROP_WIDTH, CROP_HEIGHT),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )


def as_batch(crops: list[Picture]) -> Floats:
    """Returns the classifier's input. The paper is made white and the ink strong, whatever the light was."""
    batch = np.stack(crops).transpose(0, 3, 1, 2).astype(np.float32) + 4
    middle = np.sort(batch[:, :, 6:-6:2, 10:-10:2].reshape(len(crops), 3, -1))
    paper = middle[:, :, middle.shape[2] * 4 // 5, None]
    contrast = (middle / paper).std(axis=(1, 2)) + 0.02
    evened = (batch / paper[..., None] - 1) / contrast[:, None, None, None]
    return np.asarray(np.clip(evened + 1, -4, 3), np.float32)
