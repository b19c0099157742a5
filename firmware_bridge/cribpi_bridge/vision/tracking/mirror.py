"""Whether the camera's picture is a mirror image. That is a fact about the camera, so no one card can settle it."""

from collections.abc import Sequence
from math import inf

import cv2

from cribpi_bridge.vision.recognition.indices import Index, Picture
from cribpi_bridge.vision.recognition.reader import (
    MIRROR_PROOF,
    Reader,
    is_a_queen,
    ranks_read_better,
    reads_better,
)

SECONDS_BETWEEN_TRIES, HINTING_CARDS = 1.0, 4
WITNESSES = 2  # different ranks that read better flipped

MirrorSample = tuple[str, Index]  # a card's name, and its clearest index


class Mirror:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._suspected_at = reader, -inf
        self.is_flipping = self._is_proved = False
        self._witnesses: set[str] = set()
        self.doubted_at: set[float] = set()  # when they came

    def upright(self, picture: Picture) -> Picture:
        return cv2.flip(picture, 1) if self.is_flipping else picture

    def turn(self) -> None:
        self.is_flipping, self._is_proved = not self.is_flipping, False
        self._witnesses, self.doubted_at = set(), set()

    def is_wrong_way_round(
        self,
        upright: Picture,
        new: Sequence[MirrorSample],
        lying: Sequence[MirrorSample],
        scales: Sequence[float],
        now: float,
    ) -> bool:
        """Returns whether the picture has proved to be the other way round.

        Each new card is read both ways until one way is proved, since the quick hint misses half of the ranks.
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
        if reads_better(flipped, as_it_is, 0 if is_suspected else MIRROR_PROOF):
            self._is_proved = False
            self._witnesses |= ranks_read_better(flipped, as_it_is, upright.shape[1])
            self.doubted_at |= {now} if self._witnesses else set()
        elif reads_better(as_it_is, flipped, MIRROR_PROOF):
            self._is_proved = True
            self._witnesses, self.doubted_at = set(), set()
        return len(self._witnesses) >= WITNESSES
