"""Everything in a scene that is no card: the table, clutter and hands."""

import string

import cv2
import numpy as np

from training.art import court_figure, ornament
from training.dice import Dice

SKINS = [(170, 195, 240), (125, 160, 215), (90, 125, 180), (50, 70, 110)]
TABLES = [(60, 110, 30), (25, 25, 25), (60, 110, 170), (130, 180, 215), (235, 235, 235), (140, 80, 30)]
CLUTTER_TEXT = string.ascii_letters + string.digits * 4 + "AJQK" * 3 + "  .*+"


def mottle(dice: Dice, side: int, rows: int, columns: int) -> np.ndarray:
    """Smooth noise from about -1 to 1, with that many blotches down and across."""
    coarse = dice.arrays.random((rows, columns), np.float32) * 2 - 1
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def draw_table(dice: Dice, side: int) -> np.ndarray:
    """Felt, wood, a patterned cloth or a plain top, with things lying on it."""
    wide = side * 3 // 2  # so that it still fills the scene when turned
    ground = dice.near(dice.choice(TABLES), 25) if dice.chance(0.6) else dice.colour()
    if dice.chance(0.25):
        table = ornament(dice, wide, wide, ground, dice.choice((dice.colour(), dice.near(ground, 40))))
    elif dice.chance(0.1):  # a map, a magazine or a flowery cloth
        table = cv2.addWeighted(
            court_figure(dice, wide, wide),
            dice.uniform(0.4, 1),
            ornament(dice, wide, wide, ground, dice.colour()),
            0.3,
            -40,
        )
    else:
        table = cv2.rectangle(np.empty((wide, wide, 3), np.uint8), (0, 0), (wide, wide), ground, -1)
    rows = round(dice.spread(4, wide))
    grain = mottle(dice, wide, rows, dice.choice((rows, 4))) * dice.spread(2, 40)
    if dice.chance(0.3):  # a weave, or specks
        threads = round(dice.spread(25, 140))
        rough = mottle(dice, wide, threads, threads)
        wave = np.sin(np.arange(wide, dtype=np.float32) * threads * 3 / wide)
        grain += dice.choice((rough * 0.6 + np.outer(wave, wave), rough**5)) * dice.spread(10, 70)
    table = cv2.add(table, cv2.merge([grain] * 3), dtype=cv2.CV_8U)
    for _ in range(dice.choice((0, 0, 2, 6, 14))):
        draw_clutter(dice, table)
    turn = cv2.getRotationMatrix2D((wide / 2, wide / 2), dice.uniform(0, 360), dice.uniform(1, 1.4))
    turn[:, 2] -= (wide - side) / 2
    return cv2.warpAffine(table, turn, (side, side))


def draw_clutter(dice: Dice, picture: np.ndarray) -> None:
    side = len(picture)
    x, y, size = dice.randrange(side), dice.randrange(side), round(dice.spread(4, 70))
    match dice.choice(("chip", "line", "box", "print", "print", "holes")):
        case "chip":
            cv2.circle(picture, (x, y), size, dice.colour(), -1, cv2.LINE_AA)
            stripe = dice.colour()
            for start in range(0, 360, 60):
                cv2.ellipse(picture, (x, y), (size, size), 0, start, start + 25, stripe, 1 + size // 6)
        case "line":
            end = (dice.randrange(side), dice.randrange(side))
            cv2.line(picture, (x, y), end, dice.colour(), 1 + size // 8, cv2.LINE_AA)
        case "box":
            cv2.rectangle(picture, (x, y), (x + size * 2, y + size), dice.colour(), dice.choice((-1, 2)))
        case "holes":  # as in a cribbage board
            pitch, colour = 5 + size // 3, dice.near((30, 30, 30), 30)
            for hole in range(30):
                centre = (x + hole // 3 * pitch, y + hole % 3 * pitch)
                cv2.circle(picture, centre, pitch // 4, colour, -1, cv2.LINE_AA)
        case "print":
            _print(dice, picture, x - 40, y - 40)


def _print(dice: Dice, picture: np.ndarray, x: int, y: int) -> None:
    """Lines of type, as on a score sheet, a box or a keyboard."""
    height = round(dice.spread(8, 34))
    ink = dice.choice((dice.colour(), (30, 30, 30), (40, 40, 200)))
    if dice.chance(0.7):
        cv2.rectangle(picture, (x, y), (x + height * 6, y + height * 5), dice.near((235, 235, 235), 20), -1)
    font = dice.choice((cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX))
    for line in range(1, dice.randint(2, 5)):
        words = "".join(dice.choices(CLUTTER_TEXT, k=dice.randint(1, 7)))
        place = (x + height // 3, y + round(line * height * 1.2))
        cv2.putText(picture, words, place, font, height / 24, ink, dice.randint(1, 2), cv2.LINE_AA)


def draw_hand(dice: Dice, picture: np.ndarray, card_height: float) -> np.ndarray:
    """Reaches some fingers into the picture, and returns the mask of what they hide."""
    side = len(picture)
    thickness = round(card_height * dice.uniform(0.15, 0.22))
    angle, tip = dice.uniform(0, 2 * np.pi), dice.arrays.uniform(0, side, 2)
    skin = dice.near(dice.choice(SKINS), 15)
    hidden = np.zeros((side, side), np.uint8)
    for _ in range(dice.choice((1, 1, 2, 4))):
        along = np.array([np.cos(angle), np.sin(angle)])
        start, end = np.int32(tip).tolist(), np.int32(tip + along * card_height * 1.5).tolist()
        cv2.line(hidden, start, end, 255, thickness)
        for share, shade in ((1, 0.65), (0.88, 0.82), (0.7, 0.94), (0.4, 1)):
            cv2.line(
                picture, start, end, [part * shade for part in skin], round(thickness * share), cv2.LINE_AA
            )
        nail = dice.choice((dice.near(skin, 25), dice.near(skin, 25), dice.colour()))
        cv2.ellipse(picture, start, (thickness // 3, thickness // 4), np.degrees(angle), 0, 360, nail, -1)
        tip = tip + thickness * (along[::-1] * (-1, 1) + along * dice.uniform(-0.8, 0.8))
        angle -= dice.uniform(0, 0.15)
    return hidden
