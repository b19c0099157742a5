"""The phone's picture of the board: three streets with a hole for every point, so that the leader is plainly ahead."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from cribpi.rules.pegs import Pegs, skunk

WIDTH, LEFT, RIGHT = 348, 22, 326
STREETS = 3
BETWEEN_FIVES = 0.6  # of a pitch


class Spot(NamedTuple):
    x: float
    y: float


class Track:
    def __init__(self, target: int, sides: int) -> None:
        self.target, self.sides = target, sides
        self._in_a_street = 5 * ceil((target - 1) / STREETS / 5)
        self._pitch = (RIGHT - LEFT) / (self._in_a_street - 1 + BETWEEN_FIVES * (self._in_a_street // 5 - 1))
        self._lane = 9 if sides == 2 else 7.5
        self._street = self._lane * (sides - 1) + 15
        self.width, self.height = WIDTH, round(STREETS * self._street + 14)
        # A line with these dashes and round ends is a row of holes in fives.
        self.dashes = " ".join([f"0 {self._pitch:.3f}"] * 4 + [f"0 {self._pitch * (1 + BETWEEN_FIVES):.3f}"])

    @property
    def game_hole(self) -> Spot:
        return Spot(WIDTH - 11, self._y(STREETS - 1, (self.sides - 1) / 2))

    def spot(self, score: int, side: int) -> Spot:
        if score == self.target:
            return self.game_hole
        if not score:
            return Spot(9, self._y(0, side))
        street, along = divmod(score - 1, self._in_a_street)
        distance = self._pitch * (along + BETWEEN_FIVES * (along // 5))
        return Spot(round(RIGHT - distance if street % 2 else LEFT + distance, 2), self._y(street, side))

    def pegs(self, pegs: Sequence[Pegs]) -> list[Spot]:
        """Each side's back peg, and then each side's front peg."""
        backs = [self.spot(each.back, side) for side, each in enumerate(pegs)]
        return backs + [self.spot(each.front, side) for side, each in enumerate(pegs)]

    def holes(self, side: int, up_to: int) -> str:
        """A path through a lane's first holes."""
        path, last = "", min(up_to, self.target - 1)
        for first in range(1, last + 1, self._in_a_street):
            start, end = self.spot(first, side), self.spot(min(first + self._in_a_street - 1, last), side)
            # A little past the end, so that rounding never drops the last hole.
            overrun = -1 if first // self._in_a_street % 2 else 1
            path += f"M{start.x} {start.y}H{end.x + overrun:g}"
        return path

    def turns(self) -> Iterator[tuple[int, Spot]]:
        for street in range(STREETS - 1):
            if (number := self._in_a_street * (street + 1)) < self.target:
                x = 10 if street % 2 else WIDTH - 11
                yield number, Spot(x, self._y(street, self.sides - 1) + 7.5)

    def skunk_line(self) -> tuple[Spot, float] | None:
        """Its top and its length. A loser who has not passed it is skunked."""
        last = next((score for score in range(self.target - 2, 0, -1) if skunk(score, self.target)), None)
        if last is None:
            return None
        here, onward = self.spot(last, 0), -1 if (last - 1) // self._in_a_street % 2 else 1
        gap = self._pitch * (1 + BETWEEN_FIVES if last % 5 == 0 else 1)
        return Spot(round(here.x + onward * gap / 2, 1), here.y - 5), self._lane * (self.sides - 1) + 10

    def _y(self, street: int, side: float) -> float:
        return 11 + street * self._street + side * self._lane
