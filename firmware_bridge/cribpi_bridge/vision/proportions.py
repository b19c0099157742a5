"""How large this deck is under this camera, and where its corners are, as its sure cards have shown."""

from collections import deque
from math import dist, log
from statistics import median

from cribpi_bridge.vision.frames import is_coarse
from cribpi_bridge.vision.indices import Index, Picture
from cribpi_bridge.vision.voting import CARD_EVIDENCE, Verdict

USUAL_INDEX, IDEAL_INDEX, SMALL_INDEX = 25, 30, 19  # pixels high
INDICES_A_CARD = 6  # in its height
SIZE_SPREAD, ODD_SIZE = 0.1, 5.0  # of the logarithm of the heights; the most evidence that an odd one loses
ON_THE_CORNER = 0.7  # in heights of the index
REMEMBERED = 9


class Proportions:
    def __init__(self) -> None:
        self._heights: deque[float] = deque(maxlen=REMEMBERED)
        self._diagonals: deque[tuple[float, float]] = deque(maxlen=REMEMBERED)  # as `Index.offset` gives

    def learn(self, sure: Verdict) -> None:
        self._heights.append(sure.place.height)
        right, down = max((sure.place.offset(each.x, each.y) for each in sure.corners), key=sum)
        if min(right, down) > 1:
            self._diagonals.append((right, down))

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

    def are_opposite(self, one: Index, other: Index) -> bool:
        """Whether the second lies just where the first one's card has its far corner."""
        if not self._diagonals or one.down_x * other.down_x + one.down_y * other.down_y > 0:
            return False
        right, down = map(median, zip(*self._diagonals, strict=True))
        return dist(one.point(right, down), other[:2]) < ON_THE_CORNER * one.height
