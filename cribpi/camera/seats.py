"""Where each player's cards lie. It starts from a guess, and learns from cards whose owner the rules give away."""

from collections import deque
from math import cos, dist, sin, tau
from statistics import median

from cribpi.camera.sightings import Sighting

CLEARLY_NEARER = 0.6  # than the next nearest seat
ONE_PLACE = 0.15  # of the picture. Seats that are no further apart than this play to one pile
REMEMBERED = 7  # cards for each seat

Place = tuple[float, float]


class Seats:
    def __init__(self, seats: int, turns: int = 0) -> None:
        """Seat 0 is at the bottom of the picture, or so many quarter turns on, and the rest follow clockwise."""
        angles = [tau * (seat / seats + turns / 4) for seat in range(seats)]
        self._guessed = [(0.5 - 0.3 * sin(angle), 0.5 + 0.3 * cos(angle)) for angle in angles]
        self._seen: list[deque[Place]] = [deque(maxlen=REMEMBERED) for _ in angles]
        self._agreed = 0  # cards in a row that lay where they were expected

    @property
    def places(self) -> list[Place]:
        return [
            (median(x for x, _ in seen), median(y for _, y in seen)) if seen else guess
            for seen, guess in zip(self._seen, self._guessed, strict=True)
        ]

    def owner(self, sighting: Sighting) -> int | None:
        """None where the place does not show it."""
        seat = self._nearest(sighting)
        if seat is None or self._agreed >= 2 or all(self._seen):
            return seat
        return (
            seat
            if self._seen[seat] and dist(self.places[seat], (sighting.x, sighting.y)) < ONE_PLACE
            else None
        )

    def learn(self, sighting: Sighting, seat: int) -> None:
        self._agreed = self._agreed + 1 if self._nearest(sighting) == seat else 0
        self._seen[seat].append((sighting.x, sighting.y))

    def _nearest(self, sighting: Sighting) -> int | None:
        distances = sorted(
            (dist(place, (sighting.x, sighting.y)), seat) for seat, place in enumerate(self.places)
        )
        (least, seat), (next_least, other) = distances[:2]
        is_one_pile = dist(self.places[seat], self.places[other]) < ONE_PLACE
        return seat if least < CLEARLY_NEARER * next_least and not is_one_pile else None
