"""The places that were read in a poor picture, and when one is worth reading again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from cribpi_bridge.vision.motion import Change, Motion, Window

BETTER = 1.2  # times its quality then
FINER = 1.04  # times the most detail that a glance has shown there, before the whole picture is decoded
MOST_PLACES = 20


@dataclass(eq=False)
class _Place:
    change: Change
    quality: float
    detail: float


class PoorlyRead:
    def __init__(self) -> None:
        self._places: list[_Place] = []

    def __bool__(self) -> bool:
        return bool(self._places)

    def add(self, change: Change, quality: float, motion: Motion) -> None:
        self._places = [*self._places[1 - MOST_PLACES :], _Place(change, quality, motion.detail(change.mask))]

    def forget_within(self, change: Change) -> None:
        self._places = [each for each in self._places if (each.change.mask & ~change.mask).any()]

    def improved(self, motion: Motion, quality_in: Callable[[Window], float]) -> Iterator[Change]:
        """Each is forgotten as it is given."""
        for place in list(self._places):
            mask = place.change.mask
            if motion.at_rest[mask].all() and (detail := motion.detail(mask)) > FINER * place.detail:
                place.detail = detail
                if quality_in(place.change.window) > BETTER * place.quality:
                    self._places.remove(place)
                    yield place.change._replace(size=0)
