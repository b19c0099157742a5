"""A deck and some tables that the reader was never trained on, for tests and the simulated camera.

Nothing here is shared with `training/`: the ranks are in Aileron, the font inside Pillow, and the suits,
courts and tables are built in other ways. Pictures are rows of blue, green and red bytes, and a card has a
fourth byte for its opacity, since its corners are round.
"""

import math

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from cribpi_bridge.vision.recognition.indices import CARDS, Picture

WIDTH, HEIGHT = 250, 350
INDEX_HEIGHT = 59  # from the top of a rank to the bottom of its suit

_FINE = 3  # drawn this much larger and shrunk, which smooths the edges
_PAPER, _BLACK, _RED, _BLUE, _GOLD = "#faf8f0", "#1c1a20", "#c8202c", "#28468c", "#e0b030"
# The rows of pips, from 0 at the top to 1: down each side, and down the middle.
_PIPS: dict[str, tuple[list[float], list[float]]] = {
    "A": ([], [0.5]),
    "2": ([], [0, 1]),
    "3": ([], [0, 0.5, 1]),
    "4": ([0, 1], []),
    "5": ([0, 1], [0.5]),
    "6": ([0, 0.5, 1], []),
    "7": ([0, 0.5, 1], [0.25]),
    "8": ([0, 0.5, 1], [0.25, 0.75]),
    "9": ([0, 1 / 3, 2 / 3, 1], [0.5]),
    "T": ([0, 1 / 3, 2 / 3, 1], [1 / 6, 5 / 6]),
}


def face(card: str) -> Picture:
    """Returns a card such as "5H" or "TS", with an index in two corners."""
    if card not in CARDS:
        raise ValueError(f"{card!r} is not a card.")
    rank, suit = card[0], card[1]
    page = _blank()
    for turned in (False, True):
        _draw_rank(page, "10" if rank == "T" else rank, _RED if suit in "DH" else _BLACK)
        _draw_suit(page, suit, 24, 62, 22)
        if rank in _PIPS:
            _draw_pips(page, rank, suit, turned)
        else:
            _draw_court(page, rank, suit)
        page = page.rotate(180)
    return _finished(page)


def back() -> Picture:
    page = _blank()
    pen = ImageDraw.Draw(page)
    pen.rectangle(_fine(14, 14, WIDTH - 14, HEIGHT - 14), _BLUE)
    for x in range(35, WIDTH - 30, 20):
        for y in range(35, HEIGHT - 30, 20):
            pen.ellipse(_fine(x - 15, y - 15, x + 15, y + 15), outline=_PAPER, width=_FINE)
    return _finished(page)


def table(seed: int, size: tuple[int, int]) -> Picture:
    """Returns a bare table of this width and height. Seeds take turns at planks, gingham, marble and terrazzo."""
    chance = np.random.default_rng(seed)
    y, x = np.mgrid[: size[1], : size[0]].astype(np.float32)
    pitch = int(chance.integers(18, 45))
    swirl = cv2.resize(chance.normal(size=(6, 8)), size, interpolation=cv2.INTER_CUBIC)
    match seed % 4:
        case 0:
            shade = 0.5 + 0.3 * np.sin(y / 3 + swirl * 5 + y // (pitch * 4) * 9)
            shade[y % (pitch * 4) < 2] = -0.6
            dark, light = (45, 80, 125), (90, 140, 190)
        case 1:
            shade = (x // pitch % 2 + y // pitch % 2) / 2
            dark, light = (60, 55, 175), (225, 228, 232)
        case 2:
            shade = np.abs(np.sin((x + y) / (pitch * 3) + swirl * 2)) ** 0.3
            dark, light = (95, 100, 100), (210, 215, 215)
        case _:
            chips = cv2.GaussianBlur(chance.normal(size=x.shape), (0, 0), pitch / 8)
            shade = np.clip(5 - np.abs(chips) / chips.std() * 4, 0, 1)
            dark, light = (55, 65, 70), (165, 180, 185)
    picture = np.add(dark, shade[..., None] * np.subtract(light, dark)) + chance.uniform(-12, 12, 3)
    return np.asarray(np.clip(picture, 0, 255), np.uint8)


def lay(picture: Picture, card: Picture, x: float, y: float, height: float, degrees: float = 0) -> None:
    """Paints a face or a back on the picture: centred on a pixel, so many pixels high, turned anticlockwise."""
    card = cv2.resize(card, None, fx=height / HEIGHT, fy=height / HEIGHT, interpolation=cv2.INTER_AREA)
    middle = (card.shape[1] / 2, card.shape[0] / 2)
    placing = cv2.getRotationMatrix2D(middle, degrees, 1)
    placing[:, 2] += (x - middle[0], y - middle[1])
    laid = cv2.warpAffine(card, placing, (picture.shape[1], picture.shape[0]))
    cover = laid[..., 3].astype(np.float32) / 255
    picture[:] = cv2.blendLinear(cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR), picture, cover, 1 - cover)


def _fine(*lengths: float) -> list[float]:
    return [length * _FINE for length in lengths]


def _blank() -> Image.Image:
    page = Image.new("RGBA", (WIDTH * _FINE, HEIGHT * _FINE), "#80808000")
    box = (0, 0, page.width - 1, page.height - 1)
    ImageDraw.Draw(page).rounded_rectangle(box, 14 * _FINE, _PAPER, "#a0a0a0", _FINE)
    return page


def _finished(page: Image.Image) -> Picture:
    return cv2.cvtColor(np.array(page.reduce(_FINE)), cv2.COLOR_RGBA2BGRA)


def _draw_rank(page: Image.Image, text: str, colour: str) -> None:
    ink = Image.new("L", (300, 200))
    ImageDraw.Draw(ink).text((20, 20), text, 255, ImageFont.load_default(130), stroke_width=2)
    ink = ink.crop(ink.getbbox())
    width = min(round(ink.width * 0.9), 30 * _FINE)
    page.paste(colour, (24 * _FINE - width // 2, 14 * _FINE), ink.resize((width, 32 * _FINE)))


def _draw_suit(page: Image.Image, suit: str, x: float, y: float, height: float) -> None:
    pen = ImageDraw.Draw(page)
    for outline in _suit_outlines(suit):
        points = [
            ((x + right * height * 0.9) * _FINE, (y + down * height) * _FINE) for right, down in outline
        ]
        pen.polygon(points, _RED if suit in "DH" else _BLACK)


def _suit_outlines(suit: str) -> list[list[tuple[float, float]]]:
    """Shapes that reach from -0.5 to 0.5 each way, made from textbook curves."""
    turns = [step * math.tau / 60 for step in range(60)]
    heart = [
        (
            math.sin(turn) ** 3 / 2,
            -(
                13 * math.cos(turn)
                - 5 * math.cos(2 * turn)
                - 2 * math.cos(3 * turn)
                - math.cos(4 * turn)
                + 2.5
            )
            / 29,
        )
        for turn in turns
    ]
    stem = [(0, -0.1), (0.15, 0.5), (-0.15, 0.5)]
    match suit:
        case "H":
            return [heart]
        case "S":
            return [[(right, -0.09 - down * 0.82) for right, down in heart], stem]
        case "D":
            return [[(0, -0.5), (0.44, 0), (0, 0.5), (-0.44, 0)]]
    leaves = [(0, -0.26), (-0.26, 0.08), (0.26, 0.08)]
    return [stem] + [
        [(x + 0.24 * math.cos(turn), y + 0.24 * math.sin(turn)) for turn in turns] for x, y in leaves
    ]


def _draw_pips(page: Image.Image, rank: str, suit: str, turned: bool) -> None:
    """Draws the pips that are upright now; the lower ones are drawn when the card has been turned."""
    sides, middle = _PIPS[rank]
    for x, rows in ((76, sides), (WIDTH / 2, middle), (WIDTH - 76, sides)):
        for row in rows:
            if (row > 0.5) == turned:
                _draw_suit(page, suit, x, 65 + 220 * min(row, 1 - row), 90 if rank == "A" else 50)


def _draw_court(page: Image.Image, rank: str, suit: str) -> None:
    pen = ImageDraw.Draw(page)
    robe = {"J": _BLUE, "Q": _RED, "K": _GOLD}[rank]
    pen.line(_fine(46, 175, 46, 30, 204, 30, 204, 175), _BLUE, 2 * _FINE)
    pen.polygon(_fine(52, 175, 78, 122, 135, 104, 186, 122, 200, 175), robe, _BLACK, _FINE)
    for x in range(80, 185, 17):
        pen.line(_fine(x, 126, x + 8, 142, x, 158, x + 8, 174), _BLACK if x % 2 else _PAPER, 3 * _FINE)
    pen.ellipse(_fine(113, 60, 159, 116), "#f0d0b0", _BLACK, _FINE)
    pen.polygon(_fine(113, 72, 109, 40, 124, 54, 136, 36, 148, 54, 163, 40, 159, 72), _GOLD, _BLACK, _FINE)
    for x, y in ((122, 84), (141, 84), (132, 103)):
        pen.line(_fine(x, y, x + 9, y), _BLACK, 2 * _FINE)
    _draw_suit(page, suit, 76, 62, 44)
