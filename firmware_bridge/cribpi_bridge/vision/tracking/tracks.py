"""One detection on the table, as the tracker knows it: where it is, what lay there before, and what it has been read as."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import dist

import numpy as np

from cribpi.camera.detections import Candidate, Detection
from cribpi.rules.card_parser import read_card
from cribpi_bridge.vision.recognition.indices import CARDS, Floats, Index
from cribpi_bridge.vision.recognition.voting import SURE_CHANCE, CardVote
from cribpi_bridge.vision.tracking.motion import Grey, Window, differing
from cribpi_bridge.vision.tracking.proportions import ONE_CARD, Proportions

MOST_NAMES, DEAREST_NAME = 6, 11.0
MODESTY = 1.7  # the reader is right in 499 of 500 readings that it puts at 97%
CLEAR_EVIDENCE = 13.0  # a reading with less, as of an index that is partly hidden, proves its name less
LEAST_EVIDENCE, MOST_CARDNESS = 3.0, 10.0
SAME_SPOT, NEAR_SPOT = 0.12, 0.4  # in heights of the index
LIKELY_ALIKE = 0.02  # the chance that two readings are of one card
JUST_POSSIBLE, PARALLEL = 0.003, 0.99  # a chance; a cosine
ALIKE = 0.3  # the share of its pixels that may differ, for a place to look as it did


@dataclass(eq=False)
class Track:
    id: int
    arrived: float
    window: Window  # of the glance
    under: Grey  # the table before it came
    with_it: Grey
    found: bool = False
    corners: list[Index] = field(default_factory=list)
    centre: tuple[float, float] = (0, 0)  # in pixels
    left: float | None = None
    taken: bool = False
    disturbed: bool = False  # something has moved over it since it was last read
    looks: int = 0
    _weight: float = 0
    _log_chances: Floats = field(default_factory=lambda: np.zeros(len(CARDS), np.float32))
    _evidence: float = 0
    _trust: float = 0

    @property
    def card(self) -> str:
        return CARDS[int(self._costs().argmin())]

    def add(self, verdict: CardVote, clarity: float) -> None:
        """Looks at one card are not independent, so they are averaged, and the sharp and bright ones count most."""
        trust = min(clarity, 1) * min(verdict.evidence / CLEAR_EVIDENCE, 1)
        weight = clarity**4 * min(verdict.evidence, 2 * CLEAR_EVIDENCE) ** 2
        self._log_chances += weight * np.log(verdict.chances + 1e-6)
        self._weight += weight
        self._evidence, self._trust = max(self._evidence, verdict.evidence), max(self._trust, trust)
        self.corners, self.centre, self.looks = verdict.corners, verdict.centre, self.looks + 1
        self.left, self.taken, self.disturbed = None, False, False

    def doubt(self, deck: Proportions) -> None:
        """Marks the track for rereading, since it was read before any card had shown their size."""
        if self.looks and self.corners and not deck.is_credible(self._evidence, self.corners[0]):
            self.corners, self.looks = [], 0
            self._log_chances, self._weight, self._evidence, self._trust = self._log_chances * 0, 0, 0, 0

    def mirrored(self, width: int) -> "Track":
        """Returns the same detection in the flipped picture, with nothing read of it yet."""
        (rows, columns), last = self.window, self.under.shape[1]
        window = rows, slice(max(last - columns.stop, 0), last - columns.start)
        corners = [each._replace(x=width - 1 - each.x, down_x=-each.down_x) for each in self.corners]
        centre = width - 1 - self.centre[0], self.centre[1]
        return Track(
            self.id,
            self.arrived,
            window,
            self.under[:, ::-1],
            self.with_it[:, ::-1],
            self.found,
            corners,
            centre,
        )

    def agrees_with(self, verdict: CardVote) -> bool:
        chances = np.exp(-self._costs() / MODESTY)
        read = verdict.chances ** min(verdict.evidence / CLEAR_EVIDENCE, 1) ** 2
        return self.looks > 0 and float(chances @ read / chances.sum() / read.sum()) > LIKELY_ALIKE

    def could_have_moved_to(self, verdict: CardVote, is_an_arrival: bool) -> bool:
        """Returns whether this card could have moved there, or shown another corner.

        A clear reading of a like card that has just come is of its neighbour.
        """
        if not self.looks:
            return False
        own = self.card
        is_weak = verdict.evidence < CLEAR_EVIDENCE or not is_an_arrival
        is_alike = self.agrees_with(verdict) or (not is_an_arrival and verdict.cards[0][0] == own[0])
        return verdict.cards[0] == own or (is_weak and is_alike)

    def lies_beside(self, verdict: CardVote, deck: Proportions) -> bool:
        """Returns whether this reading is of no corner that the card can have, where it lies."""
        pairs = [(own, other) for own in self.corners for other in verdict.corners]
        return bool(pairs) and all(deck.are_on_two_cards(*pair) for pair in pairs)

    def has_another_corner_in(self, verdict: CardVote, deck: Proportions) -> bool:
        """Returns whether this reading, of another name, lies squarely on this card and may just be of it."""
        if (
            self.looks == 0
            or verdict.cards[0] == self.card
            or self._has_a_corner_at(verdict.corners, NEAR_SPOT)
        ):
            return False
        own, other = self.corners[0], verdict.place
        is_parallel = (
            abs(own.down_x * other.down_x + own.down_y * other.down_y) > PARALLEL * own.height * other.height
        )
        may_be_it = verdict.chances[CARDS.index(self.card)] > JUST_POSSIBLE
        is_on_it = may_be_it and dist(self.centre, verdict.centre) < ONE_CARD * deck.card_height
        # Half of an 8 reads as a 3, or as a J.
        is_like_it = verdict.evidence < CLEAR_EVIDENCE or set(verdict.cards[0]) & set(self.card)
        is_half_hidden = is_like_it and deck.are_on_one_card(own, other)
        return is_parallel and len(verdict.corners) == 1 and bool(is_on_it or is_half_hidden)

    def is_where(self, verdict: CardVote) -> bool:
        """Returns whether this is another look at it, where it lay.

        Only an arrival puts another card on the very spot.
        """
        if self.taken or not self._has_a_corner_at(verdict.corners, NEAR_SPOT):
            return False
        if self.left is not None:  # it has been uncovered, unless a like card has been laid there since
            return self.looks > 0 and verdict.cards[0] == self.card and verdict.chances.max() > SURE_CHANCE
        if not self.looks or self.agrees_with(verdict):  # one with corners and no look was read in a mirror
            return True
        could_be_misread = (
            not verdict.sure
            or verdict.chances[CARDS.index(self.card)] > JUST_POSSIBLE
            or verdict.cards[0][0] == self.card[0]
        )
        return not self.disturbed or (could_be_misread and self._has_a_corner_at(verdict.corners, SAME_SPOT))

    def looks_like(self, then: Grey, now: Grey) -> bool:
        """Returns whether its place is as it was then, beside the difference that its arrival made."""
        made = np.count_nonzero(differing(self.under, self.with_it)[self.window])
        return bool(np.count_nonzero(differing(then, now)[self.window]) < ALIKE * made)

    def detection(self, width: int, height: int) -> Detection:
        place = round(self.centre[0] / width, 2), round(self.centre[1] / height, 2)
        costs = self._costs()
        likeliest = [at for at in np.argsort(costs)[:MOST_NAMES] if self.looks and costs[at] < DEAREST_NAME]
        names = tuple(Candidate(read_card(CARDS[at]), round(2 * float(costs[at])) / 2) for at in likeliest)
        card_log_odds = round(min(self._evidence - LEAST_EVIDENCE, MOST_CARDNESS)) if self.looks else 0
        return Detection(
            self.id, place, self.arrived, names, card_log_odds, self.left, self.taken, self.found
        )

    def _costs(self) -> Floats:
        mean = self._log_chances / (self._weight or 1)
        return np.asarray((mean.max() - mean) * MODESTY * self._trust**2, np.float32)

    def _has_a_corner_at(self, others: Sequence[Index], within: float) -> bool:
        return any(
            dist(own[:2], other[:2]) < within * own.height and dist(own[2:], other[2:]) < 0.5 * own.height
            for own in self.corners
            for other in others
        )
