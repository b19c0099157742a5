"""What is written on a board's face, for the pictures and the template. All in LED pitches."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from cribpi.board.layout import Hole, Lane, Layout, hole_at, lap_of
from cribpi.rules.pegs import skunk


class Mark(NamedTuple):
    text: str
    x: float
    y: float


def gaps_between_fives(layout: Layout) -> list[float]:
    """Returns the x of each gap between one five and the next along a row."""
    pairs = (pair for lane in layout.lanes for pair in zip(lane[4::5], lane[5::5], strict=False))
    return sorted({round((one.x + other.x) / 2, 2) for one, other in pairs if one.y == other.y})


def in_fives(layout: Layout, gap: float) -> Layout:
    """Returns the layout with a gap after each five holes. It is for pictures, since a real strip is evenly spaced."""
    gaps = gaps_between_fives(layout)

    def spread(lane: Lane) -> Lane:
        return tuple(hole._replace(x=hole.x + gap * sum(x < hole.x for x in gaps)) for hole in lane)

    return replace(layout, lanes=tuple(map(spread, layout.lanes)), track=spread(layout.track))


def size_of(layout: Layout) -> tuple[float, float]:
    return max(hole.x for hole in layout.holes), max(hole.y for hole in layout.holes)


def numbers(layout: Layout, lane: Lane, offset: float) -> Iterator[Mark]:
    """Yields every fifth hole's number, on whichever side of it has more room."""
    for number in range(5, lap_of(lane) + 1, 5):
        hole = lane[number - 1]
        above, below = (_room(layout, hole, direction) for direction in (-1, 1))
        if max(above, below) >= 2 * offset:
            yield Mark(str(number), hole.x, hole.y + (offset if below > above else -offset))


def skunk_lines(lane: Lane, target: int) -> Iterator[Mark]:
    """Yields a mark just past the last hole on which a loser is skunked (S) or double skunked (SS)."""
    for last, safer in pairwise(range(1, target)):
        if skunk(last, target) > skunk(safer, target):
            here, previous = hole_at(lane, last, target), hole_at(lane, max(last - 1, 1), target)
            following = hole_at(lane, safer, target)
            onward = following.x - here.x if following.y == here.y else here.x - previous.x
            yield Mark(
                "S" * skunk(last, target), here.x + onward * (0.5 if following.y == here.y else 0.8), here.y
            )


def _room(layout: Layout, hole: Hole, direction: int) -> float:
    distances = ((other.y - hole.y) * direction for other in layout.holes if abs(other.x - hole.x) < 0.9)
    return min((distance for distance in distances if distance > 0), default=100)
