"""What the camera does to the painted table. A glance and the whole picture go through the same steps."""

from functools import cache
from typing import Literal, NamedTuple

import cv2
import numpy as np

from tests.untidy.painter import MARGIN
from tests.untidy.stage import HEIGHT, WIDTH, Spot

GLANCE = 8  # times smaller than the whole
# Where each value of a light falls, in the picture's pixels.
DOWN, ACROSS = np.mgrid[: HEIGHT // GLANCE, : WIDTH // GLANCE, :1][:2].astype(np.float32) * GLANCE
_NOISE_LEVEL, _NOISE_MIDDLE, _NOISE_PATTERNS = 16, 128, 31
_FULL_LIGHT = 160  # as a byte


class Tear(NamedTuple):
    """From this row down, the picture is lost or has slipped sideways."""

    row: int
    how: Literal["grey", "smeared", "slipped"]
    sideways: int


class Look(NamedTuple):
    light: np.ndarray  # a factor for each colour of each of the glance's pixels
    view: Spot = Spot(0, 0)
    blur: float = 0.6  # pixels
    noise: float = 3  # grey levels
    tear: Tear | None = None
    is_mirrored: bool = False


def develop(canvas, shrink, look, number, smaller):
    """From a canvas that is `shrink` times smaller than life, a picture that is `smaller` times smaller."""
    size = WIDTH // smaller, HEIGHT // smaller
    picture = _viewed(canvas, shrink, look.view)
    if smaller != shrink:
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    if look.blur / smaller > 0.2:
        picture = cv2.GaussianBlur(picture, (0, 0) if look.blur > 0.7 else (3, 3), look.blur / smaller)
    light = cv2.resize(cv2.convertScaleAbs(look.light, alpha=_FULL_LIGHT), size)
    picture = cv2.multiply(picture, light, scale=1 / _FULL_LIGHT)
    noise = _noise(smaller)[number * 7 % _NOISE_PATTERNS * GLANCE // smaller :][: size[1]]
    strength = look.noise / _NOISE_LEVEL
    picture = cv2.addWeighted(picture, 1, noise, strength, -_NOISE_MIDDLE * strength)
    if look.is_mirrored:
        picture = cv2.flip(picture, 1)
    if look.tear:
        _tear(picture, look.tear, smaller)
    return picture


def _viewed(canvas, shrink, view):
    width, height, margin = WIDTH // shrink, HEIGHT // shrink, MARGIN // shrink
    if not any(view):
        return canvas[margin : margin + height, margin : margin + width]
    placing = cv2.getRotationMatrix2D((margin + width / 2, margin + height / 2), view.degrees, 1)
    placing[:, 2] += (view.x / shrink - margin, view.y / shrink - margin)
    return cv2.warpAffine(canvas, placing, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _tear(picture, tear, smaller):
    row = tear.row // smaller
    if tear.how == "grey":
        picture[row:] = 128
    elif tear.how == "smeared":
        picture[row:] = picture[row - GLANCE // smaller : row].mean(axis=0)
    else:
        picture[row:] = np.roll(picture[row:], tear.sideways // smaller, axis=1)


@cache
def _noise(smaller):
    if smaller > 1:
        return cv2.resize(_noise(1), None, fx=1 / smaller, fy=1 / smaller, interpolation=cv2.INTER_AREA)
    shape = HEIGHT + _NOISE_PATTERNS * GLANCE, WIDTH, 3
    noise = np.random.default_rng(0).standard_normal(shape, np.float32) * _NOISE_LEVEL + _NOISE_MIDDLE + 0.5
    return noise.clip(0, 255).astype(np.uint8)
