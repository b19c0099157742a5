"""Finds the places in a picture that look like a corner index, at any angle."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from cribpi_bridge.vision.recognition.indices import Floats, Index, Picture
from cribpi_bridge.vision.recognition.model import Model

STRIDE = 8  # the network answers once for each square of this many pixels
USUAL_HEIGHT = 28
LEAST_SCORE = -1.0  # low, because the classifier has the last word
BAND_PIXELS = 400_000  # a picture is read in bands of this size, which bounds the memory
MARGIN = 32


class Proposal(NamedTuple):
    score: float  # log odds that an index is there
    place: Index


class Finder:
    def __init__(self, file: Path) -> None:
        self._model = Model(file)

    def find(self, picture: Picture) -> list[Proposal]:
        """Returns each likely index that is between about 14 and 54 pixels high."""
        return peaks(np.concatenate(list(self._bands(picture)), axis=1))

    def _bands(self, picture: Picture) -> Iterator[Floats]:
        height, width = picture.shape[:2]
        count = math.ceil(height * width / BAND_PIXELS)
        rows = math.ceil(height / count / STRIDE) * STRIDE
        for top in range(0, height, rows):
            above = min(top, MARGIN)
            cells = self._model(as_input([picture[top - above : top + rows + MARGIN]]))[0]
            yield cells[:, above // STRIDE : (above + rows) // STRIDE]


def as_input(pictures: list[Picture]) -> Floats:
    batch = np.ascontiguousarray(np.stack(pictures).transpose(0, 3, 1, 2), np.float32)
    batch -= 128
    batch /= 64
    return batch


def peaks(cells: Floats, least_score: float = LEAST_SCORE) -> list[Proposal]:
    scores = np.ascontiguousarray(cells[0])
    best_around = cv2.dilate(scores, np.ones((3, 3), np.uint8))
    places = np.argwhere((scores >= best_around) & (scores > least_score)).tolist()
    return [Proposal(float(scores[row, column]), _index(cells, row, column)) for row, column in places]


def _index(cells: Floats, row: int, column: int) -> Index:
    """Decodes the index in one cell.

    The axis comes as twice its angle, which stays right when the network cannot tell up from down.
    """
    _, right, down, growth, down_x, down_y, axis_cos, axis_sin = cells[:, row, column].tolist()
    angle = math.atan2(axis_sin, axis_cos) / 2
    cos, sin = math.cos(angle), math.sin(angle)
    height = math.copysign(USUAL_HEIGHT * math.exp(growth), cos * down_x + sin * down_y)
    return Index((column + right) * STRIDE, (row + down) * STRIDE, cos * height, sin * height)
