"""A deal's detections, as what happened in order of time."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from cribpi.camera.detections import Candidate, Detection, Point, distance
from cribpi.rules.cards import Card

TOGETHER = 0.7  # seconds within which cards came to rest in no certain order
ONE_LAYOUT, LAYOUT_WIDTH = 1.7, 0.2  # seconds and widths of the picture, between cards that are laid out
A_CROWD = 3  # so many new cards at once are no play
REALLY_GONE = 0.6  # seconds out of view
SOON, ALONE = 6.0, 1.2  # seconds on the table; and seconds in which nothing else left


class Arrival(Struct, frozen=True):
    detection: int
    place: Point
    at: float
    candidates: tuple[Candidate, ...]
    card_log_odds: float
    found: bool
    company: frozenset[Card]  # cards that had been on the table before, and are laid out with this one
    in_a_crowd: bool

    @property
    def is_shown(self) -> bool:
        return bool(self.company) or self.in_a_crowd


class Arrivals(Struct, frozen=True):
    """Cards that came together, and the places of nameless detections that came since the last."""

    cards: tuple[Arrival, ...]
    nameless: tuple[Point, ...]


class Departure(Struct, frozen=True):
    detection: int
    taken_back: bool  # it seems to have been taken back, since it left soon and alone
    is_the_second: bool  # it left straight after another card that seemed to be taken back
    is_covered: bool  # it may only be covered, since another card came as it went


Event = Arrivals | Departure


def events_of(detections: Sequence[Detection], now: float) -> list[Event]:
    named = sorted(
        (detection for detection in detections if detection.candidates),
        key=lambda detection: (detection.arrived, detection.id),
    )
    timed: list[tuple[float, Event]] = []
    since = float("-inf")
    for group in _groups(_arrivals(named)):
        nameless = (
            each.place for each in detections if not each.candidates and since < each.arrived <= group[0].at
        )
        timed.append((group[0].at, Arrivals(group, tuple(nameless))))
        since = group[-1].at
    timed += _departures(named, since, now)
    return [event for _, event in sorted(timed, key=lambda each: each[0])]


def _departures(named: Sequence[Detection], last_arrival: float, now: float) -> Iterator[tuple[float, Event]]:
    left = [(detection.left, detection) for detection in reversed(named) if detection.left is not None]
    last_taken_back = float("-inf")
    for at, detection in sorted(left, key=lambda each: each[0]):
        if now - at < REALLY_GONE and at > last_arrival:
            continue
        going = [(then, other) for then, other in left if abs(then - at) <= ALONE]
        taken = [other for _, other in going if other.taken]
        is_alone = len(going) <= 2 and taken == [detection]  # a hand may hide another
        lying = [each for each in named if each.arrived < at and (each.left or now) >= at - ALONE]
        is_the_last_pair = len(going) == 2 < len(lying) and taken == lying[:-3:-1]
        since = taken[0].arrived if is_the_last_pair else max(detection.arrived, last_taken_back)
        taken_back = (is_alone or is_the_last_pair) and at - since < SOON
        is_the_second = taken_back and at - last_taken_back < SOON
        last_taken_back = at if taken_back else last_taken_back
        is_covered = any(max(detection.arrived, at - ALONE) < other.arrived < at + ALONE for other in named)
        if is_the_last_pair and detection is taken[1]:
            at = max(at, going[0][0] + 0.01)  # the later card is taken back first
        # A card that replaces it in one movement is seen a moment before it is missed.
        yield (
            max(at - 0.3, detection.arrived + 0.01),
            Departure(detection.id, taken_back, is_the_second, is_covered),
        )


def _arrivals(named: Sequence[Detection]) -> Iterator[Arrival]:
    first = {detection.card: detection for detection in reversed(named)}
    for layout in _layouts(named):
        again = {
            detection.card
            for detection in layout
            if first[detection.card] is not detection and not detection.found
        }
        if len(again) < 2:  # one alone was only uncovered, or pushed
            again = set()
        for detection in layout:
            crowd = sum(abs(other.arrived - detection.arrived) < TOGETHER / 2 for other in layout)
            company = frozenset(card for card in again if card and card is not detection.card)
            in_a_crowd = crowd >= A_CROWD and not detection.found
            yield Arrival(
                detection.id,
                detection.place,
                detection.arrived,
                detection.candidates,
                detection.card_log_odds,
                detection.found,
                company,
                in_a_crowd,
            )


def _layouts(named: Sequence[Detection]) -> list[list[Detection]]:
    """Returns the groups of detections that came one after another, side by side."""
    layouts: list[list[Detection]] = []
    for detection in named:
        joined: list[Detection] = []
        for layout in [each for each in layouts if detection.arrived - each[-1].arrived <= ONE_LAYOUT]:
            if any(distance(detection.place, each.place) < LAYOUT_WIDTH for each in layout):
                layouts.remove(layout)
                joined += layout
        layouts.append([*joined, detection])
    return layouts


def _groups(arrivals: Iterator[Arrival]) -> list[tuple[Arrival, ...]]:
    groups: list[tuple[Arrival, ...]] = []
    for arrival in sorted(arrivals, key=lambda each: (each.at, each.detection)):
        if groups and arrival.at - groups[-1][0].at <= TOGETHER:
            groups[-1] += (arrival,)
        else:
            groups.append((arrival,))
    return groups
