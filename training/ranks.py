"""A rank's ink, in card makers' own shapes or from a font."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.dice import Dice
from training.paths import strokes

HEIGHT = 80
LETTERS = {"A": "AAA1", "T": ["10"], "J": "JJJJBBVVW", "Q": "QQQDD", "K": "KKKR"}

OVAL = "5,0 ~10,0 10,5 ~10,10 5,10 ~0,10 0,5 ~0,0 5,0"
TRACK = "5,0 ~10,0 10,2.5 10,7.5 ~10,10 5,10 ~0,10 0,7.5 0,2.5 ~0,0 5,0"
BOX = "3,0 7,0 ~10,0 10,1.6 10,8.4 ~10,10 7,10 3,10 ~0,10 0,8.4 0,1.6 ~0,0 3,0"
Q_TRACK = "4.5,0 ~9,0 9,2.3 9,6.8 ~9,9.2 4.5,9.2 ~0,9.2 0,6.8 0,2.3 ~0,0 4.5,0"
Q_OVAL = "5,0 ~10,0 10,4.2 ~10,8.4 5,8.4 ~0,8.4 0,4.2 ~0,0 5,0"
BELLY = "~10,3.9 10,6.9 ~10,10 5,10 ~1,10 0,8.2"
SIXES = [
    "8,0 ~0,0.5 0,6.8 ~0,10 5,10 ~10,10 10,6.8 ~10,3.8 5,3.8 ~1,3.8 0,6.5",
    "9.5,1.6 ~8.5,0 5,0 ~0,0 0,3 0,7 ~0,10 5,10 ~10,10 10,7 ~10,4 5,4 ~0,4 0,7",
    "6.5,0 1,5.3 ~0,6.2 0,7.1 ~0,10 5,10 ~10,10 10,7 ~10,4.1 5,4.1 ~2,4.1 1,5.3",
    "10,1.8 ~10,0 7,0 3,0 ~0,0 0,1.8 0,8.2 ~0,10 3,10 7,10 ~10,10 10,8.2 10,6 ~10,4.3 7,4.3 0,4.3",
    "9,1.2 ~8,0 5.8,0 ~0,0 0,5.6 ~0,10 5,10 ~10,10 10,6.8 ~10,3.9 5.4,3.9 ~2,3.9 0,5.6",
]
# The middle line of each shape on a grid of ten by ten, with and without serifs.
SHAPES = {
    "A": [
        "0,10 5,0 10,10 | 1.7,7 8.3,7",
        "1.5,10 5,0 8.5,10 | 2.7,7 7.3,7 | 0,10 3.3,10 | 6.7,10 10,10",
        "1.5,10 4.5,0 5.5,0 8.5,10 | 2.5,6.5 7.5,6.5 | 0,10 3,10 | 7,10 10,10 | 2.5,0 5,0",
    ],
    "1": ["5,0 5,10", "1,2.2 6,0 6,10", "1,1.6 5,0 5,10 | 1,10 9,10", "2,0 5,0 5,10 | 2,10 8,10"],
    "0": [OVAL, TRACK, TRACK, BOX],
    "2": [
        "0.3,2.6 ~0.3,0 5,0 ~9.7,0 9.7,2.6 ~9.7,4.2 6,6 0,10 10,10",
        "0.3,2.8 ~0,0 5,0 ~10,0 10,2.6 ~10,4.4 5,5.8 ~0,7.2 0,10 10,10 10,8.3",
        "0,2.2 ~0,0 3,0 7,0 ~10,0 10,2 ~10,4 7,4.9 3,6 ~0,7 0,8.4 0,10 10,10",
        "2,2.9 ~0,3 0.4,2 ~1,0 5,0 ~9.5,0 9.5,2.6 ~9.5,5 0,10 9.5,10 10,8",
    ],
    "3": [
        f"0.5,0 9.5,0 4,3.9 {BELLY}",
        f"0.5,1.7 0.5,0 9.5,0 4,3.9 {BELLY}",
        "0,1.6 0,0 9.5,0 4,4 6,4 ~10,4 10,6 10,8 ~10,10 6.5,10 3.5,10 ~0,10 0,8",
        "0.5,1.8 ~1,0 5,0 ~9.4,0 9.4,2.4 ~9.4,4.7 4,4.7 ~10,4.7 10,7.3 ~10,10 5,10 ~0.5,10 0,7.9",
        "0,1.8 ~0,0 3,0 7,0 ~10,0 10,2.4 ~10,4.8 4,4.8 ~10,4.8 10,7.4 ~10,10 7,10 3,10 ~0,10 0,8.2",
    ],
    "4": [
        "7.5,10 7.5,0 0,7 10,7",
        "7.3,10 7.3,0 0,6.8 10,6.8 | 4.6,10 10,10",
        "7.3,10 7.3,0 6.3,0 0,6.4 0,7.2 10,7.2 | 5,10 9.6,10",
        "5,0 0,7.2 10,7.2 | 7.5,3.5 7.5,10",
    ],
    "5": [
        "9,0 1.4,0 0.6,4.7 ~2.5,3.6 5,3.6 ~10,3.6 10,6.8 ~10,10 5,10 ~1,10 0,8.2",
        "9.5,0 0.3,0 0.3,4.3 ~2,3.6 6,3.6 ~10,3.6 10,5.6 10,8 ~10,10 6,10 4,10 ~0,10 0,7.8",
        "10,0 9,0.5 3.6,0.5 1.6,3.6 ~9.5,3.8 9.5,7 ~9.3,10 3.5,10 ~1.2,10 0,9.3",
        "9.5,0 3.5,0 1.3,3.5 ~9.5,3.9 9.5,7 ~9.3,10 3,10 0,9.5",
        "9.3,1 9.3,0 2,0 0.8,4 5,4 ~10,4 10,7 ~10,10 4,10 ~1.5,10 0,9.2",
    ],
    "6": SIXES,
    "9": SIXES,
    "7": [
        "0,0 10,0 3,10",
        "0,2 0,0 10,0 ~4,5 4,10",
        "0,1.8 0,0 10,0 4,10 | 1.8,10 6.5,10",
        "0,2 0,0 10,0 3.5,10",
    ],
    "8": [
        "5,4.6 ~0.7,4.6 0.7,2.3 ~0.7,0 5,0 ~9.3,0 9.3,2.3 ~9.3,4.6 5,4.6"
        " ~0,4.6 0,7.3 ~0,10 5,10 ~10,10 10,7.3 ~10,4.6 5,4.6",
        "5,4.7 ~0.6,3.8 0.6,2.1 ~0.6,0 5,0 ~9.4,0 9.4,2.1 ~9.4,3.8 5,4.7"
        " ~0,5.7 0,7.6 ~0,10 5,10 ~10,10 10,7.6 ~10,5.7 5,4.7",
        f"{BOX} | 0,4.7 10,4.7",
    ],
    "J": [
        "9,0 9,7.4 ~9,10 4.5,10 ~0,10 0,7.2",
        "4.5,0 10,0 | 7.4,0 7.4,7.6 ~7.4,10 3.7,10 ~0,10 0,7.2",
        "2,0 10,0 | 6.5,0 6.5,7.5 ~6.5,10 3,10 ~0,10 0,8.4 1.2,8",
        "4,0 10,0 | 7.5,0 7.5,8.4 ~7.5,10 5,10 2.5,10 ~0,10 0,8.4 0,6.5",
    ],
    "Q": [
        f"{OVAL} | 5.5,7 10.5,10.5",
        f"{Q_TRACK} | 4.5,6.5 ~7,10 10,10",
        f"{Q_TRACK} | 0,6.8 ~4.5,5 6,8 ~7,10.2 10,10",
        f"{Q_TRACK} | -1.5,6.6 ~4,5.6 6,7.5 ~8,9.6 11,9.2",
        f"{Q_TRACK} | 5,9.2 ~6,10.3 10,10",
        f"{Q_OVAL} | 4.5,8.4 ~6,10.3 10,10",
        f"{Q_OVAL} | 2,7.4 ~4.5,4.8 6,7.6 ~7,11 10.5,9.3",
        f"{BOX} | 5,7 11,10.6",
    ],
    "K": [
        "0,0 0,10 | 9.5,0 0,6.3 | 3.4,4.1 10,10",
        "1.8,0 1.8,10 | 8,0 1.8,6.2 | 4.2,4 8.3,10 | 0,0 3.6,0 | 0,10 3.6,10 | 6.2,0 10,0 | 6.2,10 10,10",
        "2,0 2,10 | 8,0 2,5 8.3,10 | 0,0 3.8,0 | 0,10 3.8,10 | 6.4,0 9.6,0 | 6.6,10 10,10",
    ],
    "B": [
        "0,4.7 5,4.7 ~9.2,4.7 9.2,2.3 ~9.2,0 5,0 0,0 0,10 5,10 ~10,10 10,7.3 ~10,4.7 5,4.7",
        "0,0 5.5,0 ~9.3,0 9.3,2.3 ~9.3,4.7 5.5,4.7 ~10,4.7 10,7.3 ~10,10 5.5,10 0,10 | 2,0 2,10 | 2,4.7 6,4.7",
    ],
    "D": [
        "0,0 4,0 ~10,0 10,5 ~10,10 4,10 0,10 0,0",
        "0,0 5,0 ~10,0 10,3.5 10,6.5 ~10,10 5,10 0,10 | 2,0 2,10",
    ],
    "R": [
        "0,10 0,0 5,0 ~9.4,0 9.4,2.6 ~9.4,5.2 5,5.2 0,5.2 | 4.6,5.2 10,10",
        "0,0 5,0 ~9,0 9,2.5 ~9,5 5,5 2,5 | 2,0 2,10 | 0,10 4,10 | 5,5 ~7.6,5.4 7.8,8 ~8,10 10,10",
    ],
    "V": ["0,0 5,10 10,0", "1.5,0 5,10 8.5,0 | 0,0 3.4,0 | 6.6,0 10,0"],
    "W": ["0,0 2.5,10 5,1 7.5,10 10,0", "1,0 3,10 5,0 7,10 9,0 | 0,0 2.2,0 | 7.8,0 10,0"],
}


def rank_ink(dice: Dice, rank: str, fonts: list[Path]) -> np.ndarray:
    """A mask cut close to the rank, as wide as its shape is meant to be."""
    text = dice.choice(LETTERS.get(rank, rank))
    return _bent(dice, text_ink(dice, text, fonts))


def _bent(dice: Dice, ink: np.ndarray) -> np.ndarray:
    """Bends the shape a little, so that a few dozen designs stand for many more."""
    ink = np.pad(ink, 10)
    places = np.mgrid[: ink.shape[0], : ink.shape[1]].astype(np.float32)
    shifts = dice.arrays.normal(0, dice.uniform(0, 2.4), (2, 4, 3)).astype(np.float32)
    down, across = places + [
        cv2.resize(shift, ink.shape[::-1], interpolation=cv2.INTER_CUBIC) for shift in shifts
    ]
    return _trimmed(cv2.remap(ink, across, down, cv2.INTER_LINEAR))


def text_ink(dice: Dice, text: str, fonts: list[Path]) -> np.ndarray:
    if fonts and dice.chance(0.55):
        return _from_font(dice, text, dice.choice(fonts))
    thickness = dice.randint(5, 15)
    contrast = dice.choice((1, 1, 0.85, 0.6, 0.4))  # a flat nib makes upright strokes heavier
    nib = dice.choice((cv2.MORPH_RECT, cv2.MORPH_ELLIPSE))
    pen = cv2.getStructuringElement(nib, (thickness, max(3, round(thickness * contrast))))
    if text != "10":
        return _from_strokes(dice, text, dice.uniform(30, 56) * (1.3 if text == "W" else 1), pen)
    one = _from_strokes(dice, "1", dice.choice((1, 1, 14, 22)), pen)
    zero = _from_strokes(dice, "0", dice.uniform(22, 40), pen)
    gap = np.zeros((HEIGHT, dice.randint(3, 12)), np.uint8)
    return np.hstack([one, gap, zero])


def _from_strokes(dice: Dice, letter: str, width: float, pen: np.ndarray) -> np.ndarray:
    waist = dice.uniform(-0.7, 0.7)
    lines = []
    for stroke in strokes(dice.choice(SHAPES[letter])):
        across, down = (10 - stroke if letter == "9" else stroke).T
        down = down + waist * np.sin(down * np.pi / 10)
        lines.append(np.column_stack([across * width / 10 + 24, down * 7 + 12]).round().astype(np.int32))
    ink = np.zeros((104, 128), np.uint8)
    cv2.polylines(ink, lines, False, 255)
    return _trimmed(cv2.dilate(ink, pen))


def _from_font(dice: Dice, text: str, font: Path) -> np.ndarray:
    ink = np.hstack([np.pad(_glyph(font, letter), ((4, 4), (5, 5))) for letter in text])
    spread = dice.choice(((1, 1), (1, 1), (2, 2), (3, 2), (4, 3), (2, 5)))
    return _trimmed(cv2.dilate(ink, np.ones(spread, np.uint8)))


@cache
def _glyph(font: Path, letter: str) -> np.ndarray:
    page = Image.new("L", (200, 200))
    ImageDraw.Draw(page).text((30, 10), letter, 255, ImageFont.truetype(font, 110))
    return _trimmed(np.array(page))


def _trimmed(ink: np.ndarray) -> np.ndarray:
    left, top, width, height = cv2.boundingRect(ink)
    return cv2.resize(ink[top : top + height, left : left + width], (round(width * HEIGHT / height), HEIGHT))
