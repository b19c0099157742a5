"""The lit board as SVG geometry, from the same layout that drives the strip."""

from collections.abc import Sequence
from typing import NamedTuple

from cribpi.board import markings
from cribpi.board.layout import Hole, Lane, Layout
from cribpi.board.markings import Mark

UNITS = 20  # to an LED pitch, so that whole numbers are fine enough
GAP_BETWEEN_FIVES = 0.5


class Spot(NamedTuple):
    x: int
    y: int


class Label(NamedTuple):
    text: str
    x: int
    y: int


class Picture:
    def __init__(self, layout: Layout) -> None:
        self._layout = markings.in_fives(layout, GAP_BETWEEN_FIVES)
        self.width, self.height = (round(size * UNITS) for size in markings.size_of(self._layout))
        self.leds = [(hole.led, _spot(hole)) for hole in self._layout.holes]
        self.holes = _dots(list(self._layout.holes))

    def tracks(self, sides: int) -> list[tuple[list[int], str]]:
        """Each lane in use, with the sides that run along it."""
        return [(users, _path(lane)) for lane, users in self._lanes(sides).items()]

    def numbers(self, sides: int) -> list[Label]:
        return [
            _label(mark) for lane in self._lanes(sides) for mark in markings.numbers(self._layout, lane, 0.8)
        ]

    def skunk_lines(self, sides: int, target: int) -> list[Label]:
        return [_label(mark) for lane in self._lanes(sides) for mark in markings.skunk_lines(lane, target)]

    def starts(self, sides: int) -> list[tuple[list[int], Spot, bool]]:
        """Where each lane's names go: beside its first hole, on the side away from its other rows."""
        found = []
        for lane, users in self._lanes(sides).items():
            found.append((users, _spot(lane[0]), lane[0].y > lane[-1].y))
        return found

    def _lane(self, side: int, sides: int) -> Lane:
        return self._layout.lane_for(side, sides)

    def _lanes(self, sides: int) -> dict[Lane, list[int]]:
        lanes: dict[Lane, list[int]] = {}
        for side in range(sides):
            lanes.setdefault(self._lane(side, sides), []).append(side)
        return lanes


def _spot(hole: Hole | Mark) -> Spot:
    return Spot(round(hole.x * UNITS), round(hole.y * UNITS))


def _label(mark: Mark) -> Label:
    return Label(mark.text, *_spot(mark))


def _dots(holes: Sequence[Hole]) -> str:
    """Lines of no length, which round caps draw as dots."""
    return "".join(f"M{x} {y}h0" for x, y in map(_spot, holes))


def _path(lane: Lane) -> str:
    ends = (0, len(lane) - 1)
    corners = [
        hole for at, hole in enumerate(lane) if at in ends or not lane[at - 1].y == hole.y == lane[at + 1].y
    ]
    return "M" + "L".join(f"{x} {y}" for x, y in map(_spot, corners))
