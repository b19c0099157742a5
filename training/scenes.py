"""Cards laid on a table, photographed, with the truth about each index."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from cribpi_bridge.vision.recognition.indices import CARDS, Index
from training.dice import Dice
from training.faces import HEIGHT, Face, draw_face
from training.lens import photograph
from training.surroundings import draw_clutter, draw_hand, draw_table

SIDE = 192
INDEX_HEIGHTS = (14, 54)  # about two doublings, since the reader halves a photo between looks
TAUGHT_HEIGHTS = (11, 70)  # an index outside these is treated as neither whole nor broken
WHOLE, BROKEN = 0.93, 0.6  # shares of an index in view; nothing is taught about those between
NO_CARD = 255


class Truth(NamedTuple):
    index: Index
    card: int
    card_centre: tuple[float, float]
    in_view: float  # the share of its rank or of its suit that shows, whichever is less


class Scene(NamedTuple):
    picture: np.ndarray
    truths: list[Truth]


def draw_scenes(seed: int, fonts: list[Path], side: int = SIDE) -> Iterator[Scene]:
    """Scenes without end. A face is slow to draw, so each is used in a few of them."""
    dice = Dice(seed)
    faces = deque((draw_face(dice, fonts) for _ in range(20)), maxlen=100)
    while True:
        faces.append(draw_face(dice, fonts))
        yield _draw_scene(dice, dice.sample(faces, dice.choice((0, 1, 2, 3, 3, 4, 4, 5, 5, 6))), side)


def _draw_scene(dice: Dice, faces: list[Face], side: int) -> Scene:
    picture = draw_table(dice, side)
    owners = np.full((side, side), NO_CARD, np.uint8)
    index_height = dice.spread(*INDEX_HEIGHTS)
    placings = _lay_out(dice, faces, index_height, side)
    if faces and dice.chance(0.1):
        faces, placings = _at_the_wrong_scale(dice, faces, side)
    for number, (face, placing) in enumerate(zip(faces, placings, strict=True)):
        owners[_lay(dice, picture, face, placing) > 127] = number
    if dice.chance(0.15):
        owners[draw_hand(dice, picture, index_height * 5.5) > 0] = NO_CARD
    if dice.chance(0.05):
        bare = picture.copy()
        draw_clutter(dice, picture)
        owners[(picture != bare).any(2)] = NO_CARD
    truths = [
        truth
        for number, (face, placing) in enumerate(zip(faces, placings, strict=True))
        for truth in _truths(face, placing, owners == number)
    ]
    return Scene(photograph(dice, picture, index_height), truths)


def _turn(angle: float) -> np.ndarray:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def _lay_out(dice: Dice, faces: list[Face], index_height: float, side: int) -> list[np.ndarray]:
    """For each face, the matrix from its pixels to the scene's: in a fan, or scattered."""
    steepest = float(np.interp(index_height, (14, 30), (0.7, 0.42)))  # a small index would be squeezed away
    tilt = dice.uniform(steepest, 0.85) if dice.chance(0.38) else dice.uniform(0.85, 1)
    view = _turn(dice.uniform(0, 7)) @ np.diag([tilt**-0.3, tilt**0.7]) @ _turn(dice.uniform(0, 7))
    fanned, in_rows = dice.chance(0.35), dice.chance(0.3)
    step, spread = dice.uniform(0.45, 1.2) * index_height, dice.uniform(0, 0.28)
    middle = dice.arrays.uniform(0.3, 0.7, 2) * side
    placings = []
    for number, face in enumerate(faces):
        corner = face.corner
        scale = index_height / (corner.bottom - corner.top) * dice.uniform(0.9, 1.1)
        if fanned:
            place = number - len(faces) / 2
            angle = place * spread + dice.gauss(0, 0.04)
            offset = _turn(angle / 2) @ (place * step, dice.gauss(0, index_height * 0.15))
            at = middle + view @ offset
        else:
            angle = dice.choice((0, np.pi)) + dice.gauss(0, 0.05) if in_rows else dice.uniform(0, 7)
            at = dice.arrays.uniform(0.08, 0.92, 2) * side
        matrix = view @ _turn(angle) * scale
        anchor = np.array([corner.x, (corner.top + corner.bottom) / 2])
        if not fanned and face.corners == 4 and dice.chance(0.5):
            anchor[0] = face.sizes[0].shape[1] - corner.x
        placings.append(np.column_stack([matrix, at - matrix @ anchor]))
    return placings


def _at_the_wrong_scale(dice: Dice, faces: list[Face], side: int) -> tuple[list[Face], list[np.ndarray]]:
    """The reader looks at every scale, so it also meets tiny cards, and a robe or a pip that fills its view."""
    if dice.chance(0.3):
        return faces, _lay_out(dice, faces, dice.uniform(7, 12), side)
    face = next((face for face in faces if CARDS[face.card][0] in "JQK"), faces[0])
    matrix = _turn(dice.uniform(0, 7)) * dice.spread(1.1, 3.2)
    middle = np.array([face.sizes[0].shape[1] * dice.uniform(0.35, 0.65), HEIGHT * dice.uniform(0.2, 0.5)])
    return [face], [np.column_stack([matrix, side / 2 - matrix @ middle])]


def _lay(dice: Dice, picture: np.ndarray, face: Face, placing: np.ndarray) -> np.ndarray:
    """Paints the card and its shadow, and returns its mask."""
    size = picture.shape[1::-1]
    scale = np.sqrt(np.linalg.det(placing[:, :2]))
    halvings = int(np.clip(np.log2(1.15 / scale), 0, 2))
    shrunk = placing * (2**halvings, 2**halvings, 1)
    shrunk[:, 2] += placing[:, :2].sum(1) * (2**halvings - 1) / 2
    printed = cv2.warpAffine(face.sizes[halvings], shrunk, size, borderMode=cv2.BORDER_REPLICATE)

    outline = (_outline(face.sizes[0].shape[1]) @ placing.T * 16).astype(np.int32)
    mask = cv2.fillConvexPoly(np.zeros(size, np.uint8), outline, 255, cv2.LINE_AA, 4)
    fallen = outline + dice.arrays.integers(-24, 25, 2, np.int32)
    shadow = cv2.fillConvexPoly(np.zeros(size, np.uint8), fallen, dice.spread(25, 150), cv2.LINE_AA, 4)
    shadow = cv2.blur(shadow, (dice.choice((3, 3, 5, 9)),) * 2)
    shaded = cv2.multiply(picture, cv2.merge([255 - shadow] * 3), scale=1 / 255)
    cover = mask * np.float32(1 / 255)
    picture[:] = cv2.blendLinear(printed, shaded, cover, 1 - cover)
    return mask


def _outline(width: int, radius: int = 14) -> np.ndarray:
    turn = (np.arange(4)[:, None] + np.linspace(0, 1, 5)).ravel() * np.pi / 2
    right, bottom = width - radius, HEIGHT - radius
    centres = np.repeat([(right, bottom), (radius, bottom), (radius, radius), (right, radius)], 5, 0)
    points = centres + radius * np.column_stack([np.cos(turn), np.sin(turn)])
    return np.column_stack([points, np.ones(20)])


def _truths(face: Face, placing: np.ndarray, shown: np.ndarray) -> Iterator[Truth]:
    corner, width = face.corner, face.sizes[0].shape[1]
    upside_down = placing @ np.array([[-1, 0, width - 1], [0, -1, HEIGHT - 1], [0, 0, 1]])
    centre_x, centre_y = placing @ (width / 2, HEIGHT / 2, 1)
    for column in [corner.x, width - corner.x][: face.corners // 2]:
        for matrix in (placing, upside_down):
            x, y = matrix @ (column, (corner.top + corner.bottom) / 2, 1)
            if not (0 <= x < len(shown) and 0 <= y < len(shown)):
                continue
            down_x, down_y = matrix[:, 1] * (corner.bottom - corner.top)
            rank = (column, corner.top, corner.rank_width, corner.rank_height)
            suit = (column, corner.bottom - corner.suit_height, corner.suit_width, corner.suit_height)
            in_view = min(_share_shown(shown, matrix, *box) for box in (rank, suit))
            if not TAUGHT_HEIGHTS[0] < np.hypot(down_x, down_y) < TAUGHT_HEIGHTS[1]:
                in_view = min(in_view, (WHOLE + BROKEN) / 2)
            yield Truth(Index(x, y, down_x, down_y), face.card, (centre_x, centre_y), in_view)


_GRID = np.mgrid[-0.45:0.45:5j, 0.05:0.95:5j].reshape(2, -1).T


def _share_shown(
    shown: np.ndarray, matrix: np.ndarray, x: float, top: float, width: float, height: float
) -> float:
    points = ((_GRID * (width, height) + (x, top)) @ matrix[:, :2].T + matrix[:, 2]).round().astype(int)
    inside = points[((points >= 0) & (points < len(shown))).all(1)]
    return float(shown[inside[:, 1], inside[:, 0]].sum() / len(points))
