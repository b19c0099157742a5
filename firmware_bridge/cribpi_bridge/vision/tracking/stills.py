"""A picture for a phone, with whatever is wrong with it."""

from collections.abc import Iterator, Sequence
from statistics import median

import cv2
import numpy as np

from cribpi.camera.detections import Complaint
from cribpi_bridge.vision.capture.frames import fitted, is_coarse
from cribpi_bridge.vision.processes.messages import Still
from cribpi_bridge.vision.recognition.indices import Picture

SMALLEST_INDEX = 19  # pixels high
DARKEST = 70  # grey level of the brightest pixels in view, which a white card should be
LEAST_SHARPNESS = 0.3  # the steepest step between neighbouring pixels, as a share of the contrast
BRIGHT = 120  # grey level above which more light makes a picture no better


def take_still(picture: Picture, index_heights: Sequence[float]) -> Still:
    return Still(as_jpeg(fitted(picture, 800)), tuple(complaints(picture, index_heights)))


def quality_of(picture: Picture) -> float:
    """Returns how sharp and bright a picture is, on a scale that means something only for one camera."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    levels = np.sort(grey[::4, ::4], axis=None, kind="stable")
    darkest, brightest = int(levels[len(levels) // 200]), int(levels[-1 - len(levels) // 200])
    steps = cv2.morphologyEx(cv2.blur(grey, (2, 2)), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))[::2, ::2]
    steepest = int(np.sort(steps, axis=None, kind="stable")[-1 - steps.size // 330]) + 1
    return float(steepest / (brightest - darkest + 20) * min((brightest + 1) / BRIGHT, 1))


def is_dark(picture: Picture) -> bool:
    return bool(np.percentile(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)[::4, ::4], 99.5) < DARKEST)


def complaints(picture: Picture, index_heights: Sequence[float]) -> Iterator[Complaint]:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    if is_dark(picture):
        yield "dark"
    if is_coarse(picture):
        yield "coarse"
    elif index_heights and median(index_heights) < SMALLEST_INDEX:
        yield "small"
    darkest, brightest = np.percentile(grey[::2, ::2], (0.05, 99.95))
    steepest = np.percentile(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)), 99.98)
    if brightest - darkest > 100 and steepest < LEAST_SHARPNESS * (brightest - darkest):
        yield "blurred"


def as_jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes()
