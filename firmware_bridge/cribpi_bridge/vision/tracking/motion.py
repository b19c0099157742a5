"""Where the picture is at rest, and where it has changed since it was read. It works on small grey glances."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from cribpi_bridge.vision.recognition.indices import Picture

CHANGE, CHANGE_WHERE_BRIGHT = 10, 0.05  # grey levels, and a share of the level
MOVING_MARGIN, CHANGED_MARGIN = 7, 7  # in the glance's pixels: the side of a square that is drawn round each
# Frames that a change waits beside something that moves, which may be the rest of it; and a large one, of so many pixels.
FRAMES_WAITED, FRAMES_WAITED_IF_LARGE, LARGE = 4, 1, 60
FAR_CLOSER = 0.3  # as a share of another difference
SAME_PATTERN = 0.8  # correlation, at which a place has only had a change of light or focus

Mask = NDArray[np.bool_]
Grey = NDArray[np.float32]
Window = tuple[slice, slice]


class ChangedArea(NamedTuple):
    window: Window
    mask: Mask  # as large as the glance
    size: int  # of the change itself, in pixels


class MotionDetector:
    def __init__(self, glance: Picture) -> None:
        self._glance, self.now = glance, _smoothed(glance)
        self.as_read = self.now.copy()
        self.at_rest: Mask = np.zeros(glance.shape, np.bool_)
        self.unread: Mask = np.ones(glance.shape, np.bool_)
        self._earlier: deque[Grey] = deque([self.now], maxlen=3)
        self._waited: NDArray[np.int32] = np.zeros(glance.shape, np.int32)

    def see(self, glance: Picture) -> None:
        """Takes the next frame.

        A place is at rest if it looks as in two of the last three frames. So a torn frame is simply passed over.
        """
        self._glance, self.now = glance, _smoothed(glance)
        alike = [~_grown(differing(frame, self.now), MOVING_MARGIN) for frame in self._earlier]
        self.at_rest = np.sum(alike, axis=0) >= 2
        self._earlier.append(self.now)

    def changes(self) -> Iterator[ChangedArea]:
        """Yields the changes that have come to rest."""
        changed = (differing(self.as_read, self.now) | self.unread) & self.at_rest
        around = _grown(changed, CHANGED_MARGIN) & self.at_rest
        self._waited = np.where(around, self._waited + 1, 0)
        if not around.any():
            return
        count, parts, boxes, _ = cv2.connectedComponentsWithStats(around.astype(np.uint8))
        moving = _grown(~self.at_rest, 3)
        for part, (left, top, width, height, _) in enumerate(boxes[1:count].tolist(), 1):
            mask = parts == part
            size = int(np.count_nonzero(changed & mask))
            patience = FRAMES_WAITED_IF_LARGE if size >= LARGE else FRAMES_WAITED
            if not moving[mask].any() or self._waited[mask].max() > patience:
                yield ChangedArea(np.s_[top : top + height, left : left + width], mask, size)

    def has_new_pattern(self, window: Window) -> bool:
        """Returns whether something has arrived there since it was read."""
        before, after = (_pattern(each)[window].ravel() for each in (self.as_read, self.now))
        return bool(before @ after < SAME_PATTERN * np.linalg.norm(before) * np.linalg.norm(after))

    def detail(self, mask: Mask) -> float:
        """Returns a figure that grows as that place becomes sharper or brighter."""
        return float(np.abs(self._glance[mask] - self.now[mask]).mean())

    def has_flipped(self) -> bool:
        """Returns whether this glance is the mirror image of the last, as when somebody changes the camera's setting."""
        straight, flipped = (
            cv2.norm(self._earlier[-2], each, cv2.NORM_L1) for each in (self.now, cv2.flip(self.now, 1))
        )
        return flipped < FAR_CLOSER * straight

    def mirror(self) -> None:
        """Notes that the frames come flipped from now on, so that everything is read again."""
        self.now, self.as_read, self.at_rest = self.now[:, ::-1], self.as_read[:, ::-1], self.at_rest[:, ::-1]
        self._earlier = deque((frame[:, ::-1] for frame in self._earlier), maxlen=3)
        self.unread[:] = True

    def mark_read(self, mask: Mask) -> None:
        # A new array, since detections remember the old one as what lies under them.
        self.as_read = np.where(mask, self.now, self.as_read * _gain(self.as_read, self.now))
        self.unread &= ~mask


def differing(before: Grey, after: Grey) -> Mask:
    """Returns where two pictures differ. More or less light on a whole row is no difference."""
    expected = before * _gain(before, after)
    mask: Mask = np.abs(after - np.minimum(expected, 255)) > CHANGE + CHANGE_WHERE_BRIGHT * expected
    return mask


def _smoothed(glance: Picture) -> Grey:
    return cv2.GaussianBlur(glance, (3, 3), 0).astype(np.float32)


def _pattern(glance: Grey) -> Grey:
    levels = np.log(glance + 8)
    return np.asarray(levels - cv2.GaussianBlur(levels, (0, 0), 3), np.float32)


def _gain(before: Grey, after: Grey) -> Grey:
    """Returns the change in brightness: the whole picture's, unless nearly all of a row says otherwise.

    A dimmed lamp rolls dark bands down the picture.
    """
    ratios = np.sort((after[:, ::4] + 1) / (before[:, ::4] + 1))
    fifth, whole = ratios.shape[1] // 5, np.median(ratios[::4])
    return np.asarray(np.clip(whole, ratios[:, fifth, None], ratios[:, -1 - fifth, None]), np.float32)


def _grown(mask: Mask, side: int) -> Mask:
    return cv2.dilate(mask.astype(np.uint8), np.ones((side, side), np.uint8)) > 0
