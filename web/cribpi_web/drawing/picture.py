"""The board as SVG geometry, large or small, from the same layout that drives the strip."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from math import copysign
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from cribpi.board import markings
from cribpi.board.layout import Hole, Lane, Layout, hole_at, lap_of, on_second_lap
from cribpi.board.markings import Mark
from cribpi.rules.pegs import Pegs

UNITS = 20  # to an LED pitch, so that whole numbers are fine enough
GAP_BETWEEN_FIVES = 0.5
ROW_SPREAD = 1.45


class Spot(NamedTuple):
    x: int
    y: int


class BoardLabel(NamedTuple):
    text: str
    x: int
    y: int


class BoardPicture:
    def __init__(self, layout: Layout, number_offset: float = 0.8) -> None:
        self._layout = markings.in_fives(layout, GAP_BETWEEN_FIVES)
        self.width, self.height = (round(size * UNITS) for size in markings.size_of(self._layout))
        self.leds = [(hole.led, _spot(hole)) for hole in self._layout.holes]
        self.holes = _dots(list(self._layout.holes))
        self.scale = round(self.width / 630, 2)  # of pegs and words, which keep their size on a longer board
        lanes = filter(None, (*layout.lanes, layout.track))
        sides = {lane[0].x > lane[1].x for lane in lanes}  # on which pegs wait to start: True is the right
        self.margins = [
            round(self.scale * units)
            for units in (54 if False in sides else 24, 40, 54 if True in sides else 24)
        ]
        # A screen is drawn for every tap.
        self.tracks, self.skunk_lines, self._trail = (
            cache(self._tracks),
            cache(self._skunk_lines),
            cache(self._dots_of),
        )
        self.numbers_svg = lru_cache(maxsize=16)(self._numbers_svg)
        self._lanes = cache(self._lanes_in_use)
        self._numbers = cache(lambda lane: list(markings.numbers(self._layout, lane, number_offset)))

    def pegs(self, pegs: Sequence[Pegs], target: int) -> list[Spot]:
        """Returns each side's back peg, and then each side's front peg."""
        scores = [each.back for each in pegs] + [each.front for each in pegs]
        return [self._peg(place % len(pegs), len(pegs), score, target) for place, score in enumerate(scores)]

    def trail(self, side: int, sides: int, score: int, target: int) -> str:
        """Returns the holes of this lap that a side has passed."""
        lane = self._lane(side, sides)
        holes = score - lap_of(lane) * on_second_lap(lane, score, target)
        return self._trail(side, sides, holes) if len(self._lanes(sides)) == sides else ""

    def second_laps(self, pegs: Sequence[Pegs], target: int) -> frozenset[int]:
        """Returns the sides that are on their second lap."""
        lanes = (self._lane(side, len(pegs)) for side in range(len(pegs)))
        return frozenset(
            side for side, lane in enumerate(lanes) if on_second_lap(lane, pegs[side].front, target)
        )

    def _tracks(self, sides: int) -> list[tuple[list[int], str]]:
        """Returns each lane in use, with the sides that run along it."""
        return [(users, _path(lane)) for lane, users in self._lanes(sides).items()]

    def numbers(self, sides: int, second_laps: Collection[int]) -> list[BoardLabel]:
        """Returns the holes' numbers. On a second lap they go on counting."""
        return [
            _label(mark._replace(text=str(int(mark.text) + lap_of(lane) * (users[0] in second_laps))))
            for lane, users in self._lanes(sides).items()
            for mark in self._numbers(lane)
        ]

    def _numbers_svg(self, sides: int, second_laps: frozenset[int]) -> Markup:
        labels = self.numbers(sides, second_laps)
        return Markup("").join(Markup('<text x="{1}" y="{2}">{0}</text>').format(*label) for label in labels)

    def _skunk_lines(self, sides: int, target: int) -> list[BoardLabel]:
        return [_label(mark) for lane in self._lanes(sides) for mark in markings.skunk_lines(lane, target)]

    def starts(self, sides: int) -> list[tuple[list[int], Spot, bool]]:
        """Returns where each lane's names go: beside its first hole, on the side away from its other rows."""
        found = []
        for lane, users in self._lanes(sides).items():
            found.append((users, _spot(lane[0]), lane[0].y > lane[-1].y))
        return found

    def _peg(self, side: int, sides: int, score: int, target: int) -> Spot:
        lane = self._lane(side, sides)
        sharers = next(users for users in self._lanes(sides).values() if side in users)
        aside = sharers.index(side) - (len(sharers) - 1) / 2
        if score:
            x, y = _spot(hole_at(lane, score, target))
            return Spot(x, round(y + 5 * aside))
        x, y = _spot(lane[0])
        return Spot(
            round(x + copysign(32 * self.scale, lane[0].x - lane[1].x)), round(y + 22 * sharers.index(side))
        )

    def _dots_of(self, side: int, sides: int, holes: int) -> str:
        return _dots(self._lane(side, sides)[:holes])

    def _lane(self, side: int, sides: int) -> Lane:
        return self._layout.lane_for(side, sides)

    def _lanes_in_use(self, sides: int) -> dict[Lane, list[int]]:
        lanes: dict[Lane, list[int]] = {}
        for side in range(sides):
            lanes.setdefault(self._lane(side, sides), []).append(side)
        return lanes


class SmallPictures:
    """The board for a phone. Its rows are spread out to leave room for numbers, and either edge can be the near one."""

    def __init__(self, layout: Layout) -> None:
        _, height = markings.size_of(layout)
        self._layout, self._height = layout, height
        self._as_built, self._flipped = (
            BoardPicture(_with_rows_at(layout, place), number_offset=1.1)
            for place in (lambda y: y * ROW_SPREAD, lambda y: (height - y) * ROW_SPREAD)
        )

    def facing(self, near_side: int | None, sides: int) -> BoardPicture:
        """Returns the picture in which this side's lane is nearer the bottom."""
        if near_side is None:
            return self._as_built
        is_at_the_top = self._layout.lane_for(near_side, sides)[0].y < self._height / 2
        return self._flipped if is_at_the_top and sides <= len(self._layout.lanes) else self._as_built


def _with_rows_at(layout: Layout, place: Callable[[float], float]) -> Layout:
    def moved(lane: Lane) -> Lane:
        return tuple(hole._replace(y=place(hole.y)) for hole in lane)

    return replace(layout, lanes=tuple(map(moved, layout.lanes)), track=moved(layout.track))


def _spot(hole: Hole | Mark) -> Spot:
    return Spot(round(hole.x * UNITS), round(hole.y * UNITS))


def _label(mark: Mark) -> BoardLabel:
    return BoardLabel(mark.text, *_spot(mark))


def _dots(holes: Sequence[Hole]) -> str:
    """Returns the holes as lines of no length, which round caps draw as dots."""
    return "".join(f"M{x} {y}h0" for x, y in map(_spot, holes))


def _path(lane: Lane) -> str:
    ends = (0, len(lane) - 1)
    corners = [
        hole for at, hole in enumerate(lane) if at in ends or not lane[at - 1].y == hole.y == lane[at + 1].y
    ]
    return "M" + "L".join(f"{x} {y}" for x, y in map(_spot, corners))
