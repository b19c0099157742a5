"""Where every card and arm is at every moment. It holds no pixels, so a game can be judged without drawing."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import count, pairwise
from math import cos, inf, sin, tau
from typing import NamedTuple

WIDTH, HEIGHT = 1280, 720
OUT_OF_SIGHT = 800  # pixels from anywhere on the table, towards a seat
CARRYING = 0.55  # seconds for a hand to come, and as many to go
BACK = None  # the face of a card that is turned down


class Spot(NamedTuple):
    x: float
    y: float
    degrees: float = 0

    def moved(self, right: float, down: float, degrees: float = 0) -> "Spot":
        return Spot(self.x + right, self.y + down, self.degrees + degrees)


Path = list[tuple[float, Spot]]


@dataclass(eq=False)
class Piece:
    """A card for a while: at rest if its path has one point. `face` is a card, BACK, or a function that draws one."""

    face: object
    layer: int
    path: Path
    until: float = inf

    @property
    def spot(self) -> Spot:
        return self.path[-1][1]


@dataclass(eq=False)
class Arm:
    seat: int
    path: Path  # of the card that it holds by the near edge
    is_flat: bool = False  # then it lies over that card

    @property
    def until(self) -> float:
        return self.path[-1][0]


class Effect(NamedTuple):
    since: float
    until: float
    change: Callable  # given a `Look` and the time, it returns another


def along(path: Path, now: float) -> Spot:
    for (began, start), (ended, end) in pairwise(path):
        if began <= now < ended:
            share = (now - began) / (ended - began)
            eased = share * share * (3 - 2 * share)
            return Spot(*(a + (b - a) * eased for a, b in zip(start, end, strict=True)))
    return path[-1][1]


def direction(seat: int, seats: int) -> tuple[float, float]:
    """From the middle of the table. Seat 0 is at the bottom, and the rest follow clockwise."""
    return -sin(tau * seat / seats), cos(tau * seat / seats)


@dataclass
class Stage:
    """Each movement is timed by `at`, when the hand is at the cards. A piece goes by its card, or by any other key."""

    seats: int
    card_height: int
    pieces: list[Piece] = field(default_factory=list)
    arms: list[Arm] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    lying: dict[Hashable, Piece] = field(default_factory=dict)
    view: Spot = field(default_factory=lambda: Spot(0, 0))  # how far the camera has been knocked
    _layers: count = field(default_factory=count)

    def bring(self, seat, at, spots, linger=0.1, face_up=True, carrying=CARRYING) -> None:
        for key, spot in spots.items():
            face, layer = key if face_up else BACK, next(self._layers)
            self._glide(face, layer, [(at - carrying, self.away(seat, spot)), (at, spot)])
            self._rest(key, face, layer, at, spot)
        self.reach(seat, [(at, spot), (at + linger, spot)], carrying)

    def toss(self, at, key, start, end, face=BACK) -> None:
        layer = next(self._layers)
        self._glide(face, layer, [(at - 0.3, start), (at, end)])
        self._rest(key, face, layer, at, end)

    def take(self, seat, at, keys, seconds=0.4) -> None:
        """They are pushed together, and leave with the hand."""
        pieces = [self._lift(key, at) for key in keys]
        if not pieces:
            return
        heap, gone = pieces[-1].spot, at + seconds + CARRYING
        for piece in pieces:
            path = [(at, piece.spot), (at + seconds, heap), (gone, self.away(seat, heap))]
            self._glide(piece.face, piece.layer, path)
        self.reach(seat, [(at, pieces[0].spot), (at + seconds, heap)])

    def slide(self, seat, at, spots, seconds=0.4) -> None:
        for key, spot in spots.items():
            piece = self._lift(key, at)
            self._glide(piece.face, piece.layer, [(at, piece.spot), (at + seconds, spot)])
            self._rest(key, piece.face, piece.layer, at + seconds, spot)
        self.reach(seat, [(at, piece.spot), (at + seconds, spot)])

    def turn_down(self, seat, at, keys) -> None:
        touched = []
        for index, key in enumerate(keys):
            piece = self._lift(key, when := at + 0.15 * index)
            self._rest(key, BACK, piece.layer, when, piece.spot)
            touched.append((when, piece.spot))
        if touched:
            self.reach(seat, touched)

    def reach(self, seat, path, carrying=CARRYING, is_flat=False) -> None:
        (began, first), (ended, last) = path[0], path[-1]
        coming, going = (began - carrying, self.away(seat, first)), (ended + carrying, self.away(seat, last))
        self.arms.append(Arm(seat, [coming, *path, going], is_flat))

    def away(self, seat: int, spot: Spot) -> Spot:
        right, down = direction(seat, self.seats)
        return spot.moved(right * OUT_OF_SIGHT, down * OUT_OF_SIGHT, 25)

    def _lift(self, key, at) -> Piece:
        piece = self.lying.pop(key)
        piece.until = at
        return piece

    def _glide(self, face, layer, path) -> None:
        self.pieces.append(Piece(face, layer, path, path[-1][0]))

    def _rest(self, key, face, layer, at, spot) -> None:
        assert key not in self.lying, key
        self.lying[key] = Piece(face, layer, [(at, spot)])
        self.pieces.append(self.lying[key])
