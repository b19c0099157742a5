"""A picture for a phone, with whatever is wrong with it."""

from collections.abc import Iterator, Sequence
from statistics import median

import cv2
import numpy as np

from cribpi.camera.sightings import Complaint
from cribpi_bridge.vision.frames import fitted
from cribpi_bridge.vision.indices import Picture
from cribpi_bridge.vision.messages import Still
from cribpi_bridge.vision.reader import Reading

SMALLEST_INDEX = 19  # pixels high
DARKEST = 70  # grey level of the brightest things in view, which a white card should be
LEAST_SHARPNESS = 0.3  # the steepest step between neighbouring pixels, as a share of the contrast
CLOSE_LOOK = 130  # pixels each way


def take_still(picture: Picture, readings: Sequence[Reading], around: tuple[float, float] | None) -> Still:
    if around:
        return Still(_jpeg(_part(picture, *around, CLOSE_LOOK)), ())
    return Still(_jpeg(fitted(picture, 800)), tuple(complaints(picture, readings)))


def complaints(picture: Picture, readings: Sequence[Reading]) -> Iterator[Complaint]:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    if np.percentile(grey[::4, ::4], 99.5) < DARKEST:
        yield "dark"
    if readings and median(each.height for each in readings) < SMALLEST_INDEX:
        yield "small"
    darkest, brightest = np.percentile(grey[::2, ::2], (0.05, 99.95))
    steepest = np.percentile(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)), 99.98)
    if brightest - darkest > 100 and steepest < LEAST_SHARPNESS * (brightest - darkest):
        yield "blurred"


def _part(picture: Picture, x: float, y: float, reach: int) -> Picture:
    row, column = int(y * (picture.shape[0] - 1)), int(x * (picture.shape[1] - 1))
    return picture[max(row - reach, 0) : row + reach, max(column - reach, 0) : column + reach]


def _jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes()
