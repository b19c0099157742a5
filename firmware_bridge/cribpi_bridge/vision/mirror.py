"""Whether the camera's picture is a mirror image, which shows in how well its cards read when it is flipped."""

from collections.abc import Sequence
from math import inf

import cv2

from cribpi_bridge.vision.indices import Index, Picture
from cribpi_bridge.vision.reader import Reader, is_a_queen, reads_better

SECONDS_BETWEEN_TRIES, HINTING_CARDS = 1.0, 4
PROOF = 7.0  # evidence by which one way round reads better, where there was no hint

Seen = tuple[str, Index]  # a card's name, and its clearest index


class Mirror:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._suspected_at = reader, -inf
        self.is_flipping = self._is_proved = False

    def upright(self, picture: Picture) -> Picture:
        return cv2.flip(picture, 1) if self.is_flipping else picture

    def turn(self) -> None:
        self.is_flipping, self._is_proved = not self.is_flipping, False

    def is_wrong_way_round(
        self,
        upright: Picture,
        new: Sequence[Seen],
        lying: Sequence[Seen],
        scales: Sequence[float],
        now: float,
    ) -> bool:
        """Each new card is read both ways until one way is proved, since the quick hint misses half of the ranks.

        A mirror is unusual, so while the frames are being flipped, each deal's first card checks it again.
        """
        if not new or now - self._suspected_at < SECONDS_BETWEEN_TRIES:
            return False
        places = [place for card, place in (*new, *lying) if not is_a_queen(card)][:HINTING_CARDS]
        is_suspected = (self.is_flipping and not lying) or self._reader.looks_mirrored(upright, places)
        if self._is_proved and not is_suspected:
            return False
        if is_suspected:
            self._suspected_at = now
        flipped, as_it_is = (self._reader.weigh(each, scales) for each in (cv2.flip(upright, 1), upright))
        self._is_proved |= reads_better(as_it_is, flipped, PROOF)
        return reads_better(flipped, as_it_is, 0 if is_suspected else PROOF)
