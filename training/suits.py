"""A suit's ink. Every maker cuts the four shapes a little differently."""

import cv2
import numpy as np

from training.dice import Dice
from training.paths import curve

SIDE = 96


def suit_ink(dice: Dice, suit: str) -> np.ndarray:
    """A square mask. Each shape is built as its right half, in outlines from 0 to 1 down the mask."""
    halves = {"C": _club, "D": _diamond, "H": _heart, "S": _spade}[suit](dice)
    ink = np.zeros((SIDE, SIDE), np.uint8)
    for half in halves:
        cv2.fillPoly(ink, [((half + np.array([0.5, 0])) * (SIDE - 1)).round().astype(np.int32)], 255)
    return np.maximum(ink, ink[:, ::-1])


def _diamond(dice: Dice) -> list[np.ndarray]:
    pull = dice.choice((0.25, dice.uniform(0.15, 0.26)))
    top = curve((0, 0), (pull, 0.5 - pull), (0.5, 0.5))
    return [np.vstack([(0, 0), top, curve((0.5, 0.5), (pull, 0.5 + pull), (0, 1))])]


def _heart(dice: Dice) -> list[np.ndarray]:
    notch, widest, crest = dice.uniform(0.14, 0.32), dice.uniform(0.22, 0.33), dice.uniform(0.23, 0.28)
    flank = (dice.uniform(0.23, 0.34), dice.uniform(0.63, 0.69))
    outline = [
        (0, notch),
        curve((0, notch), (0.05, 0), (crest, 0)),
        curve((crest, 0), (0.5, 0), (0.5, widest)),
        curve((0.5, widest), (0.5, widest + 0.16), flank),
        curve(flank, (flank[0] * dice.uniform(0.2, 0.5), 0.84), (0, 1)),
    ]
    return [np.vstack(outline)]


def _spade(dice: Dice) -> list[np.ndarray]:
    (heart,) = _heart(dice)
    leaf = heart * (1, -1) + np.array([0, 1])
    return [leaf * (1, dice.uniform(0.74, 0.9)), _stem(dice, 0.5)]


def _club(dice: Dice) -> list[np.ndarray]:
    radius, level = dice.uniform(0.185, 0.26), dice.uniform(0.52, 0.62)
    turn = np.linspace(0, 2 * np.pi, 24)
    leaf = np.column_stack([np.cos(turn), np.sin(turn)]) * radius
    neck = dice.choice((0.02, 0.04, 0.08, 0.12))
    cross = [(0, radius), (neck, radius), (neck * 0.7, level - neck), (0.3, level - neck)]
    cross += [(0.3, level + neck / 2), (0, level + neck / 2)]
    top, side = np.array([0, radius]), np.array([0.5 - radius, level])
    return [leaf + top, leaf + side, np.array(cross), _stem(dice, level)]


def _stem(dice: Dice, top: float) -> np.ndarray:
    neck, foot = dice.uniform(0.012, 0.045), dice.uniform(0.08, 0.24)
    flare = curve((neck, top), (neck, dice.uniform(0.75, 0.98)), (foot, 1))
    return np.vstack([(0, top), (neck, top), flare, (0, 1)])
