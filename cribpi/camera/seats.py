"""Where each player's cards lie. It starts from a guess, and learns from each deal."""

from collections import deque
from collections.abc import Iterable, Iterator
from math import cos, sin, tau
from statistics import median

from msgspec import Struct

from cribpi.camera import costs
from cribpi.camera.detections import Point, distance

# Distances are in widths of the picture.
AT_A_PLACE = 0.11  # how far a player's cards spread
BLUR = 0.06  # how sharply that ends
ON_THE_PILE = 0.08
REMEMBERED = 8  # cards for each seat


class SeatPlan(Struct, frozen=True, cache_hash=True):
    """One way in which the table may be playing."""

    places: tuple[Point, ...]
    one_pile: bool = False

    def away(self, seat: int, place: Point) -> float:
        """Returns the cost of a card of this seat's lying there."""
        return _beyond(distance(self.places[seat], place), AT_A_PLACE)

    def played_away(self, seat: int, place: Point, last_card: Point | None) -> float:
        if not self.one_pile:
            return self.away(seat, place)
        if last_card:
            return _beyond(distance(last_card, place), ON_THE_PILE)
        return 0 if self.owner(place) is None else costs.NOT_IN_THE_MIDDLE

    def nearest(self, place: Point) -> int:
        return min(range(len(self.places)), key=lambda seat: distance(self.places[seat], place))

    def owner(self, place: Point) -> int | None:
        """Returns the seat at this place, or None for the middle of the table."""
        seat = self.nearest(place)
        return seat if distance(self.places[seat], place) < AT_A_PLACE + BLUR / 3 else None


class Seats:
    def __init__(self, seats: int, turns: int = 0) -> None:
        """Puts seat 0 at the bottom of the picture, or so many quarter turns on, and the rest clockwise from it."""
        self._turns, self._one_pile = turns, False
        self._seen: list[deque[Point]] = [deque(maxlen=REMEMBERED) for _ in range(seats)]

    @property
    def places(self) -> tuple[Point, ...]:
        if not all(self._seen):
            return self._guess(0)
        return tuple((median(x for x, _ in seen), median(y for _, y in seen)) for seen in self._seen)

    def layouts(self) -> Iterator[tuple[SeatPlan, float]]:
        places = self.places
        yield SeatPlan(places, self._one_pile), 0
        yield SeatPlan(places, not self._one_pile), costs.OTHER_HABIT
        if not all(self._seen):
            for turns in (1, 2, 3):
                is_a_swap = turns == 2 or len(places) > 2
                yield SeatPlan(self._guess(turns)), costs.SEATS_SWAPPED if is_a_swap else costs.SEATS_TURNED
        elif len(places) == 2:
            yield SeatPlan(places[::-1]), costs.KNOWN_SEATS_SWAPPED

    def learn(self, layout: SeatPlan, played: Iterable[tuple[int, Point]]) -> None:
        self._one_pile = layout.one_pile
        if layout.one_pile:
            return
        if layout.places != self.places:
            for seen in self._seen:
                seen.clear()
        for seat, place in played:
            self._seen[seat].append(place)

    def _guess(self, turns: int) -> tuple[Point, ...]:
        seats = len(self._seen)
        angles = (tau * (seat / seats + (self._turns + turns) / 4) for seat in range(seats))
        return tuple((0.5 - 0.3 * sin(angle), 0.5 + 0.3 * cos(angle)) for angle in angles)


def _beyond(distance: float, free: float) -> float:
    return min((max(distance - free, 0) / BLUR) ** 2 / 2, costs.AWAY)
