"""Follows each card as a detection at a place. It reads only where the picture has changed and come to rest."""

from collections import deque
from collections.abc import Sequence
from functools import cache
from itertools import count
from math import dist, inf

import cv2
import numpy as np
from msgspec.structs import replace

from cribpi.camera.detections import Detection
from cribpi_bridge.vision.capture.frames import Frame
from cribpi_bridge.vision.recognition.indices import Index, Picture
from cribpi_bridge.vision.recognition.reader import Reader
from cribpi_bridge.vision.recognition.voting import CardVote
from cribpi_bridge.vision.tracking.mirror import Mirror
from cribpi_bridge.vision.tracking.motion import ChangedArea, Grey, Mask, MotionDetector, Window, differing
from cribpi_bridge.vision.tracking.poor_readings import PoorlyRead
from cribpi_bridge.vision.tracking.proportions import IDEAL_INDEX, Proportions
from cribpi_bridge.vision.tracking.stills import quality_of
from cribpi_bridge.vision.tracking.tracks import Track

CONTEXT = 24  # pixels round a change, so that an index at its edge is whole
SECOND_LOOKS = (1.4, 0.8)  # other scales, tried on the next frames for a card in doubt
CLEAR = 0.75  # of the usual quality; whatever is read in less is read again when the picture improves
SLID_SECONDS = 1.5  # a card that turns up nearby within so long was only pushed
TAKING_SECONDS = 2.5  # from when a card is lost to view; if its place is bared later, it was covered
REMEMBERED_SECONDS = 20.0  # after it has left


class Tracker:
    def __init__(self, reader: Reader, first_id: int = 0) -> None:
        self._reader, self._ids = reader, count(first_id)
        self._motion: MotionDetector | None = None
        self._bare: Grey | None = None
        self._size = (0, 0)  # of the picture
        self._tracks: list[Track] = []
        self._deck = Proportions()
        self._qualities: deque[float] = deque(maxlen=40)  # of the pictures that sure cards were read in
        self._poorly_read = PoorlyRead()
        self._mirror = Mirror(reader)
        self.has_read = False
        self.detections: tuple[Detection, ...] = ()

    @property
    def index_heights(self) -> list[float]:
        """Returns the index heights of the cards in view, in pixels."""
        return [track.corners[0].height for track in self._in_view() if track.looks]

    @property
    def is_mirrored(self) -> bool:
        return self._mirror.is_flipping

    def upright(self, picture: Picture) -> Picture:
        return self._mirror.upright(picture)

    def look(self, frame: Frame, now: float) -> bool:
        """Returns whether anything is happening in the picture."""
        glance = self.upright(frame.glance())
        if not (motion := self._motion) or motion.now.shape != glance.shape:
            self._begin_again(MotionDetector(glance), now)
            return True
        motion.see(glance)
        if self.is_mirrored and motion.has_flipped():
            self._mirror.turn()
            motion.see(cv2.flip(glance, 1))
        for track in self._in_view():
            track.disturbed |= not motion.at_rest[track.window].all()
        changes, unsure = list(motion.changes()), self._unsure(motion)
        doubts = [track for track in unsure if track.looks <= len(SECOND_LOOKS)]
        cleared = [change for change in changes if self._is_bare(change, motion)]
        for change in cleared:
            self._take_in(change, (), inf, motion, now)
        to_read = [change for change in changes if all(change is not each for each in cleared)]
        whole = cache(lambda: self.upright(frame.whole()))
        to_read += self._poorly_read.improved(
            motion,
            lambda at: quality_of(_part(whole(), at, motion)[0]),
            [each.window for each in unsure],
            now,
        )
        if to_read or doubts:
            self._size = whole().shape[1], whole().shape[0]
            if not self._read(whole(), motion, to_read, doubts, now):
                self._turn_over(motion)
                return True
        if cleared or to_read or doubts:
            self._sum_up(motion, now)
        return bool(changes) or not motion.at_rest.all()

    def _begin_again(self, motion: MotionDetector, now: float) -> None:
        self._motion, self._bare, self._poorly_read = motion, None, PoorlyRead()
        self._deck = Proportions()
        for track in self._in_view():
            track.left = now
        for track in self._tracks:
            track.corners = []

    def _in_view(self) -> list[Track]:
        return [track for track in self._tracks if track.left is None]

    def _unsure(self, motion: MotionDetector) -> list[Track]:
        unsure = {
            detection.id for detection in self.detections if detection.candidates and not detection.sure
        }
        return [each for each in self._in_view() if each.id in unsure and motion.at_rest[each.window].all()]

    def _read(
        self,
        picture: Picture,
        motion: MotionDetector,
        changes: Sequence[ChangedArea],
        doubts: Sequence[Track],
        now: float,
    ) -> bool:
        """Returns False if the picture turns out to be the wrong way round."""
        for track in doubts:
            looks, scale = track.looks, SECOND_LOOKS[track.looks - 1] * IDEAL_INDEX / track.corners[0].height
            found, quality = self._weigh(picture, motion, track.window, [min(scale, 2)])
            for verdict in filter(track.is_where, found):
                track.add(verdict, self._clarity(quality))
            track.looks = looks + 1
        for change in changes:
            found, quality = self._weigh(picture, motion, change.window, self._deck.scales(picture))
            if found and self._is_mirror_image(picture, found, now):
                return False
            self._take_in(change, found, quality, motion, now)
        return True

    def _is_bare(self, change: ChangedArea, motion: MotionDetector) -> bool:
        """Returns whether the place is as it was when no card was in view, and so need not be read."""
        return self._bare is not None and not differing(self._bare, motion.now)[change.mask].any()

    def _sum_up(self, motion: MotionDetector, now: float) -> None:
        self._tracks = [each for each in self._tracks if (each.left or now) > now - REMEMBERED_SECONDS]
        for track in self._tracks:
            if (
                track.looks
                and track.corners
                and track.left is not None
                and now - track.left < TAKING_SECONDS
                and motion.at_rest[track.window].all()
            ):
                track.taken = track.taken or track.looks_like(track.under, motion.now)
        if (
            not self._poorly_read
            and not motion.unread.any()
            and not any(track.looks for track in self._in_view())
        ):
            self._bare = motion.as_read
        detections, doubted_at = (
            (track.detection(*self._size) for track in self._tracks),
            self._mirror.doubted_at,
        )
        # A card that reads better in a mirror is nothing to act on, until another settles which way is right.
        self.detections = tuple(
            replace(each, card_log_odds=0) if each.arrived in doubted_at else each for each in detections
        )

    def _weigh(
        self, picture: Picture, motion: MotionDetector, window: Window, scales: Sequence[float]
    ) -> tuple[list[CardVote], float]:
        """Returns the cards at rest there, and the quality of that part of the picture."""
        part, left, top = _part(picture, window, motion)
        size, found = picture.shape[1] / motion.now.shape[1], []
        for verdict in self._reader.weigh(part, scales, self._deck.are_on_two_cards):
            if not self._deck.is_credible(verdict.evidence, verdict.place):
                continue
            corners = [each._replace(x=each.x + left, y=each.y + top) for each in verdict.corners]
            if corners := [each for each in corners if _lies_in(motion.at_rest, each, size)]:
                centre = verdict.centre[0] + left, verdict.centre[1] + top
                found.append(verdict._replace(corners=corners, centre=centre))
        return found, quality_of(part)

    def _is_mirror_image(self, picture: Picture, found: Sequence[CardVote], now: float) -> bool:
        in_view = self._in_view()
        new = [
            (each.cards[0], each.place) for each in found if not any(old.is_where(each) for old in in_view)
        ]
        lying = [(track.card, track.corners[0]) for track in reversed(in_view) if track.looks]
        return self._mirror.is_wrong_way_round(picture, new, lying, self._deck.scales(picture), now)

    def _turn_over(self, motion: MotionDetector) -> None:
        """Flips every track. What is in view stays, with when it came, and is read afresh."""
        self._mirror.turn()
        self._bare, self._poorly_read, self._deck = None, PoorlyRead(), Proportions()
        self._tracks = [track.mirrored(self._size[0]) for track in self._in_view()]
        motion.mirror()

    def _is_a_misread_corner(self, verdict: CardVote, found: Sequence[CardVote]) -> bool:
        """Returns whether a reading is on the same card as a better one, and much like it, as when a neighbour hides a part of an index."""
        return not verdict.sure and any(
            other.evidence > verdict.evidence
            and set(other.cards[0]) & set(verdict.cards[0])
            and self._deck.share_a_card(other, verdict)
            for other in found
        )

    def _take_in(
        self,
        change: ChangedArea,
        found: Sequence[CardVote],
        quality: float,
        motion: MotionDetector,
        now: float,
    ) -> None:
        clarity, size = self._clarity(quality), self._size[0] / motion.now.shape[1]
        misread = [
            (old, new)
            for old in self._in_view()
            for new in found
            if old.has_another_corner_in(new, self._deck)
        ]
        glimpsed = [track for track, _ in misread]
        found = [each for each in found if all(each is not new for _, new in misread)]
        found = [each for each in found if not self._is_a_misread_corner(each, found)]
        staying = [track for track in self._in_view() if _stays(track, found, change, motion, size)]
        seen = [self._track_for(verdict, staying, motion, size, now) for verdict in found]
        knew_the_deck = self._deck.is_known
        for track, verdict in zip(seen, found, strict=True):
            unread = [each for each in track.corners if not _lies_in(change.mask, each, size)]
            is_in_place = track.left is None and track.is_where(verdict)
            track.add(verdict, clarity)
            if is_in_place:  # its other corners may be under a hand, or outside this part of the picture
                track.corners += [
                    each for each in unread if all(_is_another(each, new) for new in track.corners)
                ]
            else:
                track.window = self._window_round(verdict.centre, size)
            track.with_it = motion.now
            if verdict.sure:
                self._deck.learn(verdict)
                self._qualities.append(quality)
        for track in () if knew_the_deck else self._tracks:
            track.doubt(self._deck)
        for track in self._in_view():
            if track not in (*seen, *glimpsed) and self._has_gone(track, change, clarity, motion, size):
                track.left = now
        card_area = 0.7 * (self._deck.card_height / size) ** 2
        if not seen and quality < inf and 0.4 * card_area < change.size < 5 * card_area:
            self._note_something_nameless(change, motion, size, now)
        self._poorly_read.forget_within(change)
        if clarity < CLEAR:
            self._poorly_read.add(change, quality, motion)
        motion.mark_read(change.mask)
        self.has_read = True

    def _track_for(
        self, verdict: CardVote, staying: Sequence[Track], motion: MotionDetector, size: float, now: float
    ) -> Track:
        newest_first = self._tracks[::-1]
        if track := next((each for each in newest_first if each.is_where(verdict)), None):
            return track
        window = self._window_round(verdict.centre, size)
        is_an_arrival = motion.has_new_pattern(window) or bool(motion.unread[window].any())
        for track in sorted(newest_first, key=lambda each: each.card != verdict.cards[0]):
            is_near = dist(track.centre, verdict.centre) < self._deck.card_height
            has_not_moved = track in staying or not (is_an_arrival or track.card == verdict.cards[0])
            if (
                is_near
                and (track.left or now) > now - SLID_SECONDS
                and track.could_have_moved_to(verdict, is_an_arrival)
                and not (has_not_moved and track.lies_beside(verdict, self._deck))
            ):
                return track
        for track in self._in_view():
            is_there = not track.looks and _holds(track.window, verdict.centre, size)
            if is_there and not is_an_arrival and track.looks_like(track.with_it, motion.now):
                return track
        is_found = not self.has_read
        self._tracks.append(Track(next(self._ids), now, window, motion.as_read, motion.now, is_found))
        return self._tracks[-1]

    def _has_gone(
        self, track: Track, change: ChangedArea, clarity: float, motion: MotionDetector, size: float
    ) -> bool:
        if not track.looks:
            return bool(change.mask[track.window].any()) and not track.looks_like(track.with_it, motion.now)
        unread = [each for each in track.corners if not _lies_in(change.mask, each, size)]
        if len(unread) == len(track.corners) or (
            clarity < CLEAR and track.looks_like(track.with_it, motion.now)
        ):
            return False
        track.corners = unread or track.corners
        return not unread

    def _note_something_nameless(
        self, change: ChangedArea, motion: MotionDetector, size: float, now: float
    ) -> None:
        """Tracks a change that could not be read, unless it was a card leaving."""
        if all(track.left != now for track in self._tracks):
            rows, columns = change.window
            centre = (columns.start + columns.stop) / 2 * size, (rows.start + rows.stop) / 2 * size
            self._tracks.append(
                Track(next(self._ids), now, change.window, motion.as_read, motion.now, centre=centre)
            )

    def _clarity(self, quality: float) -> float:
        usual = float(np.percentile(self._qualities, 70)) if self._qualities else quality
        return min(quality / usual, 1.1)

    def _window_round(self, centre: tuple[float, float], size: float) -> Window:
        reach = 0.45 * self._deck.card_height
        left, top = (max(int((each - reach) / size), 0) for each in centre)
        right, bottom = (max(int((each + reach) / size), 0) + 1 for each in centre)
        return np.s_[top:bottom, left:right]


def _part(picture: Picture, window: Window, motion: MotionDetector) -> tuple[Picture, int, int]:
    """Returns that window of the whole picture with a margin, and where its corner is."""
    size, (rows, columns) = picture.shape[1] / motion.now.shape[1], window
    left, top = max(int(columns.start * size) - CONTEXT, 0), max(int(rows.start * size) - CONTEXT, 0)
    return (
        picture[top : int(rows.stop * size) + CONTEXT, left : int(columns.stop * size) + CONTEXT],
        left,
        top,
    )


def _lies_in(mask: Mask, index: Index, size: float) -> bool:
    row, column = np.clip([int(index.y / size), int(index.x / size)], 0, np.subtract(mask.shape, 1))
    return bool(mask[row, column])


def _stays(
    track: Track, found: Sequence[CardVote], change: ChangedArea, motion: MotionDetector, size: float
) -> bool:
    """Returns whether it has just been read where it lay, or has a corner at which nothing has happened."""
    unchanged = motion.at_rest & ~change.mask
    return any(map(track.is_where, found)) or any(_lies_in(unchanged, each, size) for each in track.corners)


def _holds(window: Window, point: tuple[float, float], size: float) -> bool:
    rows, columns = window
    return bool(rows.start <= point[1] / size < rows.stop and columns.start <= point[0] / size < columns.stop)


def _is_another(one: Index, other: Index) -> bool:
    return dist(one[:2], other[:2]) > one.height
