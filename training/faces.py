"""One card, each time from a newly made-up deck."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from cribpi_bridge.vision.recognition.indices import CARDS, RANKS, SUITS
from training.art import WHITE, card_back, court_figure
from training.dice import Colour, Dice
from training.ranks import SHAPES, rank_ink, text_ink
from training.suits import suit_ink

HEIGHT = 360
# Pips as (column, row), each from -1 to 1. Those in PAIRED_PIPS are repeated on the other half, turned.
PAIRED_PIPS = {
    "2": [(0, -1)],
    "3": [(0, -1)],
    "4": [(-1, -1), (1, -1)],
    "5": [(-1, -1), (1, -1)],
    "6": [(-1, -1), (1, -1)],
    "7": [(-1, -1), (1, -1)],
    "8": [(-1, -1), (1, -1), (0, -0.5)],
    "9": [(-1, -1), (1, -1), (-1, -0.34), (1, -0.34)],
    "T": [(-1, -1), (1, -1), (-1, -0.34), (1, -0.34), (0, -0.67)],
}
SINGLE_PIPS = {
    "3": [(0, 0)],
    "5": [(0, 0)],
    "6": [(-1, 0), (1, 0)],
    "7": [(-1, 0), (1, 0), (0, -0.5)],
    "8": [(-1, 0), (1, 0)],
    "9": [(0, 0)],
}


class Corner(NamedTuple):
    """Where the upper left index is, in the face's pixels."""

    x: float
    top: float
    rank_width: float
    rank_height: float
    gap: float
    suit_width: float
    suit_height: float

    @property
    def bottom(self) -> float:
        return self.top + self.rank_height + self.gap + self.suit_height

    @property
    def right(self) -> float:
        return self.x + max(self.rank_width, self.suit_width) / 2


class Face(NamedTuple):
    sizes: list[np.ndarray]  # the picture, and smaller copies that shrink without aliasing
    card: int  # its place in CARDS, or -1 for a back or a joker
    corner: Corner
    corners: int  # 2, 4, or 0 for a back or a joker


def draw_face(dice: Dice, fonts: list[Path]) -> Face:
    width = round(HEIGHT * dice.uniform(0.62, 0.73))
    rank, suit = dice.choice(RANKS + "JJQ"), dice.choice(SUITS)  # jacks and queens have the most shapes
    card = CARDS.index(rank + suit)
    letter, pip = rank_ink(dice, rank, fonts), suit_ink(dice, suit)
    corner = _lay_out_corner(dice, letter)
    if dice.chance(0.07):
        return Face(_sizes(dice, card_back(dice, width, HEIGHT)), -1, corner, 0)
    if dice.chance(0.02):
        return Face(_sizes(dice, _joker(dice, width, fonts)), -1, corner, 0)

    corners = dice.choice((2, 4)) if corner.right < width / 4 else 2
    columns = [corner.x, width - corner.x][: corners // 2]
    paper = np.full((HEIGHT, width, 3), 255, np.uint8)
    ink = np.zeros((HEIGHT, width), np.uint8)
    if rank in "JQK":
        _court(dice, paper, ink, pip, corner, columns)
    else:
        _pips(dice, paper, ink, pip, corner, rank)
    for x in columns:
        _stamp(ink, letter, x, corner.top + corner.rank_height / 2, corner.rank_width, corner.rank_height)
        _stamp(ink, pip, x, corner.bottom - corner.suit_height / 2, corner.suit_width, corner.suit_height)
    return Face(_sizes(dice, _printed(paper, ink, _ink_colour(dice, suit))), card, corner, corners)


def _lay_out_corner(dice: Dice, letter: np.ndarray) -> Corner:
    jumbo = dice.chance(0.17)
    height = dice.uniform(46, 70) if jumbo else dice.uniform(23, 44)
    shape = letter.shape[1] / letter.shape[0]
    width = height * min(shape * dice.uniform(0.62, 1.15), dice.uniform(0.75, 1.35))
    suit_height = height * dice.uniform(0.48, 1)
    suit_width = suit_height * dice.uniform(0.68, 1.12)
    x = max(width, suit_width, height * 0.5) / 2 + dice.spread(4, 22)
    return Corner(
        x, dice.spread(7, 27), width, height, height * dice.spread(0.06, 0.44), suit_width, suit_height
    )


def _pips(dice: Dice, paper: np.ndarray, ink: np.ndarray, pip: np.ndarray, corner: Corner, rank: str) -> None:
    middle = ink.shape[1] / 2
    room = max(36, middle - corner.right - dice.uniform(-2, 10))
    width = min(dice.uniform(40, 66), room * dice.uniform(0.6, 0.85))
    height = min(width * corner.suit_height / corner.suit_width, 68)
    across = min(room - width / 2, dice.uniform(48, 75))
    jumbo = corner.rank_height > 45
    down = dice.uniform(75, 115) if jumbo else HEIGHT / 2 - height / 2 - dice.uniform(16, 45)
    if dice.chance(0.6 if jumbo else 0.05):
        reach = np.array([room, down + height / 2 + 6])
        start, end = (np.int32((middle, HEIGHT / 2) + side * reach).tolist() for side in (-1, 1))
        cv2.rectangle(paper, start, end, dice.near((205, 240, 250), 25), -1)
        cv2.rectangle(paper, start, end, dice.colour(), dice.randint(1, 2))
    if rank == "A":
        grown = dice.choice((1, 1, dice.uniform(1, 2.6)))
        _stamp(ink, pip, middle, HEIGHT / 2, width * grown, height * grown, paired=False)
        if grown > 1.5:
            _engrave(dice, ink, middle, width * grown / 2)
    for pips, paired in ((PAIRED_PIPS, True), (SINGLE_PIPS, False)):
        for column, row in pips.get(rank, []):
            _stamp(ink, pip, middle + column * across, HEIGHT / 2 + row * down, width, height, paired)


def _engrave(dice: Dice, ink: np.ndarray, middle: float, radius: float) -> None:
    """Scrollwork in a big ace, and its maker's name below."""
    for _ in range(25):
        centre = np.int32(dice.arrays.normal((middle, HEIGHT / 2), radius / 2.5)).tolist()
        cv2.circle(ink, centre, dice.randint(2, 14), 0, dice.randint(1, 2))
    for line in range(dice.randint(0, 3)):
        name = "".join(dice.choices("ABCDEGIKLNOPRSTU 0128", k=12))
        cv2.putText(ink, name, (round(middle) - 50, 268 + line * 16), cv2.FONT_HERSHEY_SIMPLEX, 0.45, 255)


def _court(
    dice: Dice, paper: np.ndarray, ink: np.ndarray, pip: np.ndarray, corner: Corner, columns: list[float]
) -> None:
    """The frame runs beside the index, or further out with a notch cut for it."""
    width = ink.shape[1]
    clear = round(corner.right + dice.uniform(2, 7))
    left = clear if dice.chance(0.55) else round(corner.x * dice.uniform(0.3, 1))
    top = round(corner.top * dice.uniform(0.6, 1) + dice.choice((0, 10, 22)))
    paper[top:-top, left:-left] = court_figure(dice, width - 2 * left, HEIGHT - 2 * top)
    line = dice.near(dice.choice(((40, 40, 40), (150, 80, 40))), 30)
    framed = dice.chance(0.8)
    if framed:
        cv2.rectangle(paper, (left, top), (width - left, HEIGHT - top), line, dice.randint(1, 2))
    height = dice.uniform(36, 60)
    pip_width = height * corner.suit_width / corner.suit_height
    x, y = clear + pip_width / 2 + dice.uniform(2, 10), top + height / 2 + dice.uniform(3, 12)
    x = dice.choice((x, x, width - x))
    _stamp(ink, pip, x, y, pip_width, height)
    paper[cv2.dilate(ink, np.ones((9, 9), np.uint8)) > 0] = 255
    if left < clear:
        bottom, outlined = round(corner.bottom + dice.uniform(3, 12)), framed and dice.chance(0.6)
        notch = np.array([(left, bottom), (clear, bottom), (clear, top), (clear, 0), (0, 0), (0, bottom)])
        notches = [notch, np.abs(notch - (width, 0))][: len(columns)]
        for outline in notches + [(width, HEIGHT) - outline for outline in notches]:
            cv2.fillPoly(paper, [outline.astype(np.int32)], WHITE)
            if outlined:
                cv2.polylines(paper, [outline[:3].astype(np.int32)], False, line)


def _joker(dice: Dice, width: int, fonts: list[Path]) -> np.ndarray:
    """Letters down the corner with no suit beneath them, which must not be read as an index."""
    paper = np.full((HEIGHT, width, 3), 255, np.uint8)
    paper[50:-50, 50:-50] = court_figure(dice, width - 100, HEIGHT - 100)
    ink = np.zeros((HEIGHT, width), np.uint8)
    size = dice.uniform(16, 30)
    for place, letter in enumerate(["J", "0", "K", dice.choice(list(SHAPES)), "R"]):
        _stamp(ink, text_ink(dice, letter, fonts), 24, 28 + place * size * 1.15, size * 0.7, size)
    return _printed(paper, ink, _ink_colour(dice, dice.choice("HS")))


def _stamp(
    ink: np.ndarray, mask: np.ndarray, x: float, y: float, width: float, height: float, paired: bool = True
) -> None:
    """Inks the mask around (x, y), and if it is paired, again upside down on the card's other half."""
    mask = cv2.resize(mask, (max(2, round(width)), max(2, round(height))), interpolation=cv2.INTER_AREA)
    left, top = max(0, round(x - width / 2)), max(0, round(y - height / 2))
    for page in [ink, ink[::-1, ::-1]] if paired else [ink]:
        place = page[top : top + mask.shape[0], left : left + mask.shape[1]]
        np.maximum(place, mask[: place.shape[0], : place.shape[1]], out=place)


def _ink_colour(dice: Dice, suit: str) -> Colour:
    if suit in "CD" and dice.chance(0.015):  # a four-colour deck
        return dice.near((50, 130, 30) if suit == "C" else (190, 90, 30), 25)
    if suit in "DH":
        return dice.uniform(10, 80), dice.uniform(10, 70), dice.uniform(160, 250)
    grey = dice.uniform(10, 55)
    return dice.near((grey, grey, grey), 9)


def _printed(paper: np.ndarray, ink: np.ndarray, colour: Colour) -> np.ndarray:
    shades = np.linspace(WHITE, colour, 256).astype(np.uint8)[:, None]
    return cv2.min(paper, cv2.applyColorMap(ink, shades))


def _sizes(dice: Dice, picture: np.ndarray) -> list[np.ndarray]:
    picture = cv2.transform(picture, np.diag(dice.near((236, 242, 245), 10)) / 255)  # no paper is pure white
    half = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return [picture, half, cv2.resize(half, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)]
