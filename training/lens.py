"""What light and a cheap camera do to a scene."""

import cv2
import numpy as np

from training.dice import Dice
from training.surroundings import mottle


def photograph(dice: Dice, scene: np.ndarray, index_height: float) -> np.ndarray:
    """The blur is limited by the height of the indices, so that they stay legible."""
    picture = _blurred(dice, _lit(dice, scene), index_height)
    if dice.chance(0.4):  # phones sharpen, which leaves a halo around ink
        amount = dice.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (7, 7), 1.4), -amount, 0)
    grain = (dice.arrays.random(picture.shape, np.float32) - 0.5) * dice.spread(1, 22)
    picture = cv2.add(picture, grain, dtype=cv2.CV_8U)
    gamma = (np.linspace(0, 1, 256) ** dice.spread(0.7, 1.5) * 255).astype(np.uint8)
    _, jpeg = cv2.imencode(".jpg", cv2.LUT(picture, gamma), (cv2.IMWRITE_JPEG_QUALITY, dice.randint(50, 95)))
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)


def _lit(dice: Dice, scene: np.ndarray) -> np.ndarray:
    side = len(scene)
    light = 1 + mottle(dice, side, 2, 3) * dice.uniform(0, 0.2)
    if dice.chance(0.25):  # the edge of a shadow
        light *= 1 - dice.uniform(0.2, 0.7) * np.clip(mottle(dice, side, 3, 3) * dice.spread(2, 30), 0, 1)
    exposure = dice.uniform(0.7, 1.15) if dice.chance(0.7) else dice.uniform(0.28, 0.7)
    warmth, green = dice.gauss(0.04, 0.11), dice.gauss(0, 0.04)
    cast = np.array([1 - warmth * 1.3, 1 + green, 1 + warmth * 0.7])
    picture = scene.astype(np.float32)
    if dice.chance(0.3):  # glare off a card's varnish, which greys the ink
        glare = np.clip(mottle(dice, side, 3, 3) * dice.uniform(0.5, 2) + 0.4, 0, 1) * dice.uniform(0.2, 0.7)
        glare *= 1 + mottle(dice, side, side // 2, side // 2) * dice.uniform(0, 0.25)
        picture += (255 - picture) * cv2.merge([glare] * 3)
    saturation = dice.uniform(0.6, 1.15)
    mix = (np.eye(3) * saturation + (1 - saturation) / 3) * (cast / cast.max() * exposure)[:, None]
    return cv2.min(cv2.transform(picture * cv2.merge([light] * 3), mix), (255, 255, 255, 0))


def _blurred(dice: Dice, picture: np.ndarray, index_height: float) -> np.ndarray:
    if dice.chance(0.15):  # a shaking hand
        reach = dice.arrays.uniform(-1, 1, 2) * min(4, index_height / 20)
        trail = np.zeros((9, 9), np.float32)
        cv2.line(trail, np.int32(4.5 - reach).tolist(), np.int32(4.5 + reach).tolist(), 1)
        return cv2.filter2D(picture, -1, trail / trail.sum())
    return cv2.GaussianBlur(picture, (0, 0), dice.spread(0.3, 0.15 + index_height / 30))
