"""The detections of the deal in hand, with what people have said about them."""

from collections.abc import Iterable, Sequence
from math import inf

from msgspec.structs import replace

from cribpi.camera import costs
from cribpi.camera.deal_boundary import Boundary
from cribpi.camera.detections import Candidate, Detection, could_be
from cribpi.rules.cards import DECK, Card


class DealDetections:
    def __init__(self, boundary: Boundary) -> None:
        self._boundary = boundary
        self._detections: dict[int, Detection] = {}
        self._left_out: set[int] = set()
        self.pinned: dict[
            int, Card
        ] = {}  # what people say that a detection is. The camera may supply its suit
        self._turned_again: Detection | None = (
            None  # a detection of the last deal that may be this one's starter
        )

    @property
    def detections(self) -> list[Detection]:
        began = self._boundary.began
        return [
            each
            for each in self._detections.values()
            if each.arrived > began and each.id not in self._left_out
        ]

    def update(self, reported: Sequence[Detection], has_starter: bool, now: float) -> None:
        if not has_starter:
            self._look_for_the_same_starter(reported, now)
        reported = [self._as_known(detection) for detection in reported]
        self.leave_out(detection.id for detection in self._boundary.leftovers(reported, has_starter, now))
        self._detections |= {detection.id: detection for detection in reported}
        for unreported in self._detections.keys() - {detection.id for detection in reported}:
            if (detection := self._detections[unreported]).arrived <= self._boundary.began:
                del self._detections[unreported]
                self._left_out.discard(unreported)
                self.pinned.pop(unreported, None)
            elif detection.left is None:  # the camera has stopped
                self._detections[unreported] = replace(detection, left=now)

    def leave_out(self, ids: Iterable[int]) -> None:
        self._left_out.update(ids)

    def _look_for_the_same_starter(self, reported: Sequence[Detection], now: float) -> None:
        """Treats the last deal's card as a new starter if it reappears alone on a cleared table.

        The tracker takes it for one that was uncovered.
        """
        began = self._boundary.began
        for detection in reported:
            old = self._detections.get(detection.id)
            if not old or old.arrived > began or old.left is None or detection.left is not None:
                continue
            if self._turned_again and self._turned_again.arrived > began:
                self._left_out.add(self._turned_again.id)
            elif self._boundary.is_bare(now):
                self._turned_again = self._detections[old.id] = replace(old, arrived=now, found=False)
                self._left_out.discard(old.id)

    def _as_known(self, detection: Detection) -> Detection:
        """Returns the detection with its first time and place, and with its first candidates while it is beyond doubt, so that the search need not start again."""
        old = self._detections.get(detection.id)
        if old and old.arrived != detection.arrived:
            detection = replace(detection, arrived=old.arrived, found=old.found)
        if detection.id in self.pinned:
            detection = replace(
                detection,
                candidates=_names_for(self.pinned[detection.id], detection),
                card_log_odds=costs.FORGOTTEN,
            )
        if old and old.card is detection.card and _is_beyond_doubt(old) and _is_beyond_doubt(detection):
            detection = replace(detection, candidates=old.candidates, card_log_odds=old.card_log_odds)
        return replace(detection, place=old.place) if old and old.candidates else detection


def _names_for(pinned: Card, detection: Detection) -> tuple[Candidate, ...]:
    read = [name for name in detection.candidates if could_be(name.card, pinned)]
    names = read or [Candidate(each, 0) for each in DECK if could_be(each, pinned)]
    return tuple(Candidate(name.card, name.cost - names[0].cost) for name in names)


def _is_beyond_doubt(detection: Detection) -> bool:
    return (
        min(detection.card_log_odds, *(name.cost for name in detection.candidates[1:]), inf)
        > costs.BEYOND_DOUBT
    )
