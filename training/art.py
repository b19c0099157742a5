"""What is printed on a card and is no index: court figures, ornament and backs."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from training.dice import Colour, Dice
from training.suits import suit_ink

WHITE = (255, 255, 255)
PRINTERS_INKS = [(30, 30, 30), (40, 35, 210), (40, 200, 240), (150, 70, 30), (60, 130, 50), (150, 180, 235)]


def court_figure(dice: Dice, width: int, height: int) -> np.ndarray:
    """A double-headed figure: an English court, recoloured, or a scribble that stands for other patterns."""
    half = _english_half(dice) if dice.chance(0.5) else _scribbled_half(dice)
    return cv2.resize(np.vstack([half, half[::-1, ::-1]]), (width, height))


@cache
def _english_courts() -> list[np.ndarray]:
    """The upper halves of Adrian Kennard's twelve courts (CC0)."""
    return np.hsplit(cv2.imread(str(Path(__file__).with_name("courts.png"))), 12)


def _english_half(dice: Dice) -> np.ndarray:
    half = dice.choice(_english_courts())[:, :: dice.choice((1, -1))]
    mix = np.eye(3) + dice.arrays.uniform(0, dice.choice((0.1, 0.5, 1.5)), (3, 3)) ** 2
    half = cv2.transform(half, mix / mix.sum(1, keepdims=True))
    if dice.chance(0.6):  # the sheet's outlines are blue, and most decks' are black
        half = cv2.addWeighted(half, 0.3, cv2.min(half, half[..., [1, 1, 2]].copy()), 0.7, 0)
    return half


def _scribbled_half(dice: Dice) -> np.ndarray:
    half = np.full((158, 200, 3), 255, np.uint8)
    inks = [dice.near(ink, 35) for ink in PRINTERS_INKS] + [WHITE]
    reach = dice.uniform(0.6, 1.3)
    for number in range(dice.randint(30, 60)):
        down = dice.uniform(12, 158)
        centre = (100 + dice.uniform(-1, 1) * reach * (35 + down * 0.35), down)
        outline = _blob(dice, centre, dice.spread(3, 14) if number > 15 else dice.uniform(15, 38))
        cv2.fillPoly(half, [outline], dice.choice(inks))
        cv2.polylines(half, [outline], True, inks[0], dice.choice((1, 1, 2)))
        if dice.chance(0.4):
            folds = [outline[:5] + np.array([step * 3, step], np.int32) for step in range(3)]
            cv2.polylines(half, folds, False, dice.choice(inks))
    for _ in range(dice.randint(0, 3)):
        _sprinkle_suits(dice, half, inks[:4])
    return half


def _sprinkle_suits(dice: Dice, half: np.ndarray, inks: list[Colour]) -> None:
    """Ermine and embroidery: a row of small suit signs, with no rank above them."""
    size = dice.randint(6, 15)
    sign = cv2.resize(suit_ink(dice, dice.choice("CDHSS")), (size, size), interpolation=cv2.INTER_AREA) > 110
    x, y, step, ink = dice.randint(50, 130), dice.randint(30, 80), dice.randint(-9, 9), dice.choice(inks)
    if dice.chance(0.6):
        cv2.line(half, (x + size // 2, y), (x + size // 2 + 3 * step, y + 70), WHITE, size + 8)
    for place in range(4):
        half[y + place * 18 :, x + place * step :][:size, :size][sign] = ink


def _blob(dice: Dice, centre: tuple[float, float], size: float) -> np.ndarray:
    turn = np.linspace(0, 2 * np.pi, dice.choice((4, 7, 14, 14)), endpoint=False) + dice.uniform(0, 6)
    radius = size * (1 + 0.45 * np.sin(turn * dice.randint(1, 4) + dice.uniform(0, 6)))
    return (np.column_stack([np.cos(turn), np.sin(turn)]) * radius[:, None] + centre).astype(np.int32)


def ornament(dice: Dice, width: int, height: int, ground: Colour, ink: Colour) -> np.ndarray:
    """A mirrored, repeating pattern, as on a card's back, a mat or a tablecloth."""
    side = round(dice.spread(4, 80))
    tile = np.zeros((side, side, 3), np.uint8)
    cv2.rectangle(tile, (0, 0), (side, side), ground, -1)
    for _ in range(dice.randint(1, 2 + side // 5)):
        outline = _blob(dice, (dice.uniform(0, side), dice.uniform(0, side)), dice.spread(2, side / 2))
        if dice.chance(0.35):
            cv2.fillPoly(tile, [outline], ink, cv2.LINE_AA)
        else:
            cv2.polylines(tile, [outline], True, ink, dice.randint(1, 2), cv2.LINE_AA)
    return cv2.copyMakeBorder(tile, 0, height, 0, width, cv2.BORDER_REFLECT)[:height, :width].copy()


def card_back(dice: Dice, width: int, height: int) -> np.ndarray:
    ground = dice.near(dice.choice([(40, 35, 190), (140, 60, 25), (30, 30, 30), dice.colour()]), 25)
    border = dice.choice((0, 12, 16, 22))
    inner = ornament(dice, width - 2 * border, height - 2 * border, ground, dice.near(WHITE, 40))
    return cv2.copyMakeBorder(inner, *[border] * 4, cv2.BORDER_CONSTANT, value=WHITE)
