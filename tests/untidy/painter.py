"""Paints the table, its cards and the arms at one scale, and keeps what lies at rest."""

from functools import cache, lru_cache
from itertools import takewhile
from math import ceil, floor

import cv2
import numpy as np

from cribpi_bridge.simulated_table import drawn_deck
from tests.untidy.stage import BACK, HEIGHT, OUT_OF_SIGHT, WIDTH, Spot, along, direction

MARGIN = 64  # of table all round the picture, for a camera that is knocked
CANVAS = WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN
SKINS = (140, 170, 220), (95, 130, 180), (165, 190, 232), (65, 90, 135)
SLEEVES = (110, 75, 50), (225, 225, 220), (50, 50, 150), (45, 45, 45), (70, 120, 70)
_FRACTION = 4  # bits, in the coordinates of a line


class Painter:
    def __init__(self, seed, stage, shrink):
        self._seed, self._stage, self._shrink = seed, stage, shrink
        self._bare = cv2.resize(
            _table(seed), None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA
        )
        self._resting, self._at_rest = [], self._bare

    def paint(self, pieces, arms, now):
        """`pieces` come bottom first. The picture must not be changed, since it may be the one that is kept."""
        resting = list(takewhile(lambda piece: len(piece.path) == 1, pieces))
        if resting != self._resting:
            kept = len(self._resting) if resting[: len(self._resting)] == self._resting else 0
            self._resting, self._at_rest = resting, (self._at_rest if kept else self._bare).copy()
            for piece in resting[kept:]:
                self._lay(self._at_rest, piece.face, piece.spot)
        if len(resting) == len(pieces) and not arms:
            return self._at_rest
        picture = self._at_rest.copy()
        for piece in pieces[len(resting) :]:
            self._lay(picture, piece.face, along(piece.path, now))
        for arm in arms:
            self._draw_arm(picture, arm, along(arm.path, now))
        return picture

    def _lay(self, picture, face, spot):
        reach = self._stage.card_height
        if not (-reach < spot.x < WIDTH + reach and -reach < spot.y < HEIGHT + reach):
            return
        left, top, ink, clear = _placed(face, spot, self._stage.card_height, self._shrink)
        part = picture[max(top, 0) : max(top + len(ink), 0), max(left, 0) : max(left + len(ink), 0)]
        if part.size:
            within = np.s_[max(-top, 0) :, max(-left, 0) :]
            ink, clear = (each[within][: part.shape[0], : part.shape[1]] for each in (ink, clear))
            part[:] = cv2.add(cv2.multiply(part, clear, scale=1 / 255), ink)

    def _draw_arm(self, picture, arm, spot):
        right, down = direction(arm.seat, self._stage.seats)
        unit = self._stage.card_height
        skin = SKINS[(self._seed // 4 + arm.seat) % len(SKINS)]

        def point(back, aside):
            x, y = (
                spot.x + (right * back + down * aside) * unit,
                spot.y + (down * back - right * aside) * unit,
            )
            return [round(((each + MARGIN + 0.5) / self._shrink - 0.5) * 2**_FRACTION) for each in (x, y)]

        def limb(start, end, width, colour):
            thickness = round(width * unit / self._shrink)
            cv2.line(picture, point(*start), point(*end), colour, thickness, cv2.LINE_8, _FRACTION)

        sleeve = SLEEVES[(self._seed + arm.seat) % len(SLEEVES)]
        limb((1.0 if arm.is_flat else 1.5, 0.1), (OUT_OF_SIGHT / unit + 1, 0.5), 0.7, sleeve)
        if arm.is_flat:
            limb((-0.3, 0), (0.45, 0), 0.92, skin)
            return
        limb((0.8, 0.05), (1.1, 0.08), 0.62, skin)
        for aside, tip in (-0.2, 0.35), (-0.03, 0.15), (0.13, 0.2), (0.28, 0.42):
            limb((tip, aside), (0.8, aside * 0.8 + 0.03), 0.13, skin)


@lru_cache(maxsize=1)
def _table(seed):
    return drawn_deck.table(seed, CANVAS)


@cache
def _face(face):
    if face is BACK:
        return drawn_deck.back()
    return face() if callable(face) else drawn_deck.face(str(face))


@lru_cache(maxsize=128)
def _sized(face, height, shrink):
    """With its colours already weighted by its opacity."""
    full, scale = cv2.cvtColor(_face(face), cv2.COLOR_RGBA2mRGBA), height / shrink / drawn_deck.HEIGHT
    return cv2.resize(full, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


@lru_cache(maxsize=96)
def _placed(face, spot: Spot, height, shrink):
    """The corner of a square round the card, its ink there, and how much of the table shows through."""
    card, side = _sized(face, height, shrink), ceil(1.25 * height / shrink) + 3
    x, y = ((each + MARGIN + 0.5) / shrink - 0.5 for each in spot[:2])
    left, top = floor(x - side / 2), floor(y - side / 2)
    middle = (card.shape[1] - 1) / 2, (card.shape[0] - 1) / 2
    placing = cv2.getRotationMatrix2D(middle, spot.degrees, 1)
    placing[:, 2] += (x - left - middle[0], y - top - middle[1])
    laid = cv2.warpAffine(card, placing, (side, side))
    clear = cv2.cvtColor(255 - laid[..., 3], cv2.COLOR_GRAY2BGR)
    return left, top, cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR), clear
