"""Which LED is which hole, and where it lies. The strip, the pictures and the template all read this."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from msgspec import Struct


class Hole(NamedTuple):
    led: int
    x: float  # in LED pitches
    y: float


Lane = tuple[Hole, ...]


class Layout(Struct, frozen=True):
    leds: int
    lanes: tuple[Lane, ...]
    track: Lane  # shared, when there are more sides than lanes; it may be empty
    leds_per_metre: float

    @property
    def holes(self) -> Iterator[Hole]:
        return chain.from_iterable(self.lanes)

    def lane_for(self, side: int, sides: int) -> Lane:
        return self.track if sides > len(self.lanes) and self.track else self.lanes[side % len(self.lanes)]


def lap_of(lane: Lane) -> int:
    return len(lane) - len(lane) % 60


def on_second_lap(lane: Lane, score: int, target: int) -> bool:
    """Returns whether a peg is on its second lap.

    A win in the hole just past the first lap, as in a game to 61, starts no second one.
    """
    return lap_of(lane) < min(score, target - 1)


def hole_at(lane: Lane, score: int, target: int) -> Hole:
    """Returns the hole for a score of at least 1. The winning peg takes the game hole, where there is one."""
    if score == target and score % lap_of(lane) == 1 and len(lane) > lap_of(lane):
        return lane[-1]
    return lane[(score - 1) % lap_of(lane)]
