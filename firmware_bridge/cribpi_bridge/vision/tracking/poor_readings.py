"""The places that were read in a poor picture, and when one is worth reading again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from cribpi_bridge.vision.tracking.motion import ChangedArea, MotionDetector, Window

BETTER = 1.2  # times its quality then
FINER = 1.04  # times the most detail that a glance has shown there, before the whole picture is decoded
CHECK_SECONDS = 0.3
MOST_PLACES = 20


@dataclass(eq=False)
class _Place:
    change: ChangedArea
    quality: float
    detail: float


class PoorlyRead:
    def __init__(self) -> None:
        self._places: list[_Place] = []
        self._next_check = 0.0

    def __bool__(self) -> bool:
        return bool(self._places)

    def add(self, change: ChangedArea, quality: float, motion: MotionDetector) -> None:
        self._places = [*self._places[1 - MOST_PLACES :], _Place(change, quality, motion.detail(change.mask))]

    def forget_within(self, change: ChangedArea) -> None:
        self._places = [each for each in self._places if (each.change.mask & ~change.mask).any()]

    def improved(
        self,
        motion: MotionDetector,
        quality_in: Callable[[Window], float],
        in_doubt: Sequence[Window],
        now: float,
    ) -> Iterator[ChangedArea]:
        """Yields the places that are now worth reading again, and forgets each.

        A small frame misses the last of the focus, which a card in doubt may need.
        """
        if now < self._next_check:
            return
        self._next_check = now + CHECK_SECONDS
        for place in list(self._places):
            mask = place.change.mask
            if not motion.at_rest[mask].all():
                continue
            detail = motion.detail(mask)
            if detail > FINER * place.detail or any(mask[each].any() for each in in_doubt):
                place.detail = max(detail, place.detail)
                if quality_in(place.change.window) > BETTER * place.quality:
                    self._places.remove(place)
                    yield place.change._replace(size=0)
