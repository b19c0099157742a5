"""How large this deck is under this camera, and where its corners are, as its sure cards have shown."""

from collections import deque
from itertools import permutations
from math import dist, hypot, inf, log
from statistics import median
from typing import NamedTuple

from cribpi_bridge.vision.capture.frames import is_coarse
from cribpi_bridge.vision.recognition.indices import Index, Picture
from cribpi_bridge.vision.recognition.voting import CARD_EVIDENCE, CardVote

USUAL_INDEX, IDEAL_INDEX, SMALL_INDEX = 25, 30, 19  # pixels high
INDICES_A_CARD = 6  # in its height
SIZE_SPREAD, ODD_SIZE = 0.1, 5.0  # of the logarithm of the heights; the most evidence that an odd one loses
ON_THE_CORNER, OFF_THE_CORNER = 0.7, 1.0  # in heights of the index
ONE_CARD = 0.3  # in heights of a card, between two guesses at its centre
APART = 1.5  # in heights of the index: corners nearer than this across, or down, are in line
REMEMBERED, ENOUGH_CARDS = 9, 3


class _Offset(NamedTuple):
    """Where one index lies from another, in heights of that one."""

    right: float
    down: float
    is_turned: bool

    @property
    def is_diagonal(self) -> bool:
        return min(abs(self.right), self.down) > APART


class Proportions:
    def __init__(self) -> None:
        self._heights: deque[float] = deque(maxlen=REMEMBERED)
        self._offsets: deque[_Offset] = deque(maxlen=4 * REMEMBERED)  # between corners of one card
        self._cards: set[str] = set()  # that have shown more than one corner

    def learn(self, sure: CardVote) -> None:
        self._heights.append(sure.place.height)
        self._offsets.extend(_offset(*pair) for pair in permutations(sure.corners, 2))
        if len(sure.corners) > 1:
            self._cards.add(sure.cards[0])

    @property
    def is_known(self) -> bool:
        return bool(self._heights)

    @property
    def card_height(self) -> float:
        return INDICES_A_CARD * median(self._heights or [USUAL_INDEX])

    def scales(self, picture: Picture) -> list[float]:
        """Returns the scales to read at. Until a card has shown how large they are, several are tried."""
        if not self._heights:
            return [1.6, 1, 0.5] if is_coarse(picture) else [1, 0.5]
        height = median(self._heights)
        return [min(IDEAL_INDEX / height, 1.6 if height < SMALL_INDEX else 1)]

    def is_credible(self, evidence: float, index: Index) -> bool:
        """Returns whether an index is of a credible size.

        A deck's indices are of one size. A faint one of another size is a fleck in the table.
        """
        oddness = (log(index.height / median(self._heights or [index.height])) / SIZE_SPREAD) ** 2 / 2
        return evidence - min(oddness, ODD_SIZE) >= CARD_EVIDENCE

    def are_on_one_card(self, one: Index, other: Index) -> bool:
        """Returns whether the second lies just where the first one's card has another corner."""
        return self._astray(one, other) < ON_THE_CORNER

    def are_on_two_cards(self, one: Index, other: Index) -> bool:
        """Returns whether two indices must be on different cards.

        A deck may have four indices a card, of which any two are found, until it has shown only diagonals.
        """
        if not self._offsets or dist(one[:2], other[:2]) < OFF_THE_CORNER * one.height:
            return False
        has_two = len(self._cards) >= ENOUGH_CARDS and all(each.is_diagonal for each in self._offsets)
        return (self._astray if has_two else self._off_the_rectangle)(one, other) > OFF_THE_CORNER

    def share_a_card(self, one: CardVote, other: CardVote) -> bool:
        """Returns whether two readings are of one card: by their corners where those settle it, or else by their rough centres."""
        is_near = dist(one.centre, other.centre) < ONE_CARD * self.card_height
        places = one.place, other.place
        return self.are_on_one_card(*places) or (is_near and not self.are_on_two_cards(*places))

    def _astray(self, one: Index, other: Index) -> float:
        here = _offset(one, other)
        alike = (each for each in self._offsets if each.is_turned == here.is_turned)
        return min((dist(each[:2], here[:2]) for each in alike), default=inf)

    def _off_the_rectangle(self, one: Index, other: Index) -> float:
        """Returns the distance from the nearest of a card's other three corners.

        A side that has not been seen may have any length.
        """
        right, down, is_turned = _offset(one, other)
        widths = [abs(each.right) for each in self._offsets if abs(each.right) > APART]
        heights = [each.down for each in self._offsets if each.down > APART]
        across = min((abs(abs(right) - each) for each in widths), default=0)
        if not is_turned:
            return hypot(across, down)
        return hypot(min(across, abs(right)), min((abs(down - each) for each in heights), default=0))


def _offset(one: Index, other: Index) -> _Offset:
    return _Offset(*one.offset(other.x, other.y), one.down_x * other.down_x + one.down_y * other.down_y < 0)
