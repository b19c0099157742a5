"""How large this deck is under this camera, and where its corners are, as its sure cards have shown."""

from collections import deque
from itertools import permutations
from math import dist, inf, log
from statistics import median

from cribpi_bridge.vision.frames import is_coarse
from cribpi_bridge.vision.indices import Index, Picture
from cribpi_bridge.vision.voting import CARD_EVIDENCE, Verdict

USUAL_INDEX, IDEAL_INDEX, SMALL_INDEX = 25, 30, 19  # pixels high
INDICES_A_CARD = 6  # in its height
SIZE_SPREAD, ODD_SIZE = 0.1, 5.0  # of the logarithm of the heights; the most evidence that an odd one loses
ON_THE_CORNER, OFF_THE_CORNER = 0.7, 1.0  # in heights of the index
ONE_CARD = 0.3  # in heights of a card, between two guesses at its centre
REMEMBERED = 9


class Proportions:
    def __init__(self) -> None:
        self._heights: deque[float] = deque(maxlen=REMEMBERED)
        self._pairs: deque[tuple[Index, Index]] = deque(maxlen=4 * REMEMBERED)  # corners of one card

    def learn(self, sure: Verdict) -> None:
        self._heights.append(sure.place.height)
        self._pairs.extend(permutations(sure.corners, 2))

    @property
    def is_known(self) -> bool:
        return bool(self._heights)

    @property
    def card_height(self) -> float:
        return INDICES_A_CARD * median(self._heights or [USUAL_INDEX])

    def scales(self, picture: Picture) -> list[float]:
        """To read at. Until a card has shown how large they are, several are tried."""
        if not self._heights:
            return [1.6, 1, 0.5] if is_coarse(picture) else [1, 0.5]
        height = median(self._heights)
        return [min(IDEAL_INDEX / height, 1.6 if height < SMALL_INDEX else 1)]

    def is_credible(self, evidence: float, index: Index) -> bool:
        """A deck's indices are of one size. A faint one of another size is a fleck in the table."""
        oddness = (log(index.height / median(self._heights or [index.height])) / SIZE_SPREAD) ** 2 / 2
        return evidence - min(oddness, ODD_SIZE) >= CARD_EVIDENCE

    def are_on_one_card(self, one: Index, other: Index) -> bool:
        """Whether the second lies just where the first one's card has another corner."""
        return self._astray(one, other) < ON_THE_CORNER

    def are_on_two_cards(self, one: Index, other: Index) -> bool:
        is_the_same = dist(one[:2], other[:2]) < OFF_THE_CORNER * one.height
        return bool(self._pairs) and not is_the_same and self._astray(one, other) > OFF_THE_CORNER

    def share_a_card(self, one: Verdict, other: Verdict) -> bool:
        """By their corners, where those settle it; or else by their rough centres."""
        is_near = dist(one.centre, other.centre) < ONE_CARD * self.card_height
        places = one.place, other.place
        return self.are_on_one_card(*places) or (is_near and not self.are_on_two_cards(*places))

    def _astray(self, one: Index, other: Index) -> float:
        here = one.offset(other.x, other.y)
        alike = (pair for pair in self._pairs if _are_turned(*pair) == _are_turned(one, other))
        return min((dist(first.offset(second.x, second.y), here) for first, second in alike), default=inf)


def _are_turned(one: Index, other: Index) -> bool:
    return one.down_x * other.down_x + one.down_y * other.down_y < 0
