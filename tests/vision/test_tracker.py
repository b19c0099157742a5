"""From drawn frames to detections: what is, and is not, an arrival."""

import cv2
import numpy as np
import pytest

from cribpi_bridge.simulated_table import drawn_deck
from cribpi_bridge.vision.capture.frames import FRAMES_A_SECOND, Pixels
from cribpi_bridge.vision.recognition.reader import Reader
from cribpi_bridge.vision.tracking.tracker import Tracker
from tests.support.photos import photo
from tests.untidy.sitting import Sitting


@pytest.fixture(scope="module")
def reader():
    return Reader()


class Eye:
    def __init__(self, reader, bare=None):
        self.tracker, self.now = Tracker(reader), 0
        self.sees(table() if bare is None else bare)

    def sees(self, picture, frames=6):
        for _ in range(frames):
            self.now += 1 / FRAMES_A_SECOND
            self.tracker.look(Pixels(picture), self.now)
        return self.cards

    @property
    def detections(self):
        return [detection for detection in self.tracker.detections if detection.candidates]

    @property
    def cards(self):
        return [(str(detection.card), detection.left is None) for detection in self.detections]


@pytest.fixture
def eye(reader):
    return Eye(reader)


def table(*cards):
    picture = drawn_deck.table(1000, (1280, 720))
    for place, card in enumerate(cards):
        drawn_deck.lay(
            picture, drawn_deck.face(card) if card else drawn_deck.back(), 400 + 220 * place, 500, 150, 8
        )
    return picture


def blurred(picture, pixels):
    return cv2.GaussianBlur(picture, (0, 0), pixels) if pixels else picture


def in_lamplight(picture, share):
    """The edge of a shadow has crossed this share of the table."""
    lit = np.clip((share * 1500 - 100 - np.arange(1280)) / 80, 0, 1)[None, :, None]
    return (picture * (1 - lit * np.array([0.7, 0.45, 0.15]))).astype(np.uint8)


@pytest.mark.parametrize("card", ["4C", "5C"])
def test_a_card_that_lies_still_through_lamplight_and_wandering_focus_is_one_detection(eye, card):
    picture = table(card)
    eye.sees(picture)
    for step in range(1, 13):
        eye.sees(blurred(in_lamplight(picture, step / 8), (0, 1.5, 3, 1)[step % 4]), frames=3)
    assert eye.cards == [(card, True)]


def test_a_card_laid_out_of_focus_is_read_when_the_picture_improves_and_keeps_its_time(eye):
    eye.sees(table("9H"))
    assert len(eye.sees(blurred(table("9H", "7C"), 5))) == 1
    laid_by = eye.now
    assert eye.sees(table("9H", "7C")) == [("9H", True), ("7C", True)]
    assert eye.detections[1].arrived <= laid_by


@pytest.mark.parametrize(("first", "second"), [("TD", "TC"), ("JH", "JC"), ("4C", "4S")])
def test_a_like_card_that_is_laid_beside_another_out_of_focus_is_a_second_detection(eye, first, second):
    picture = table(first)
    eye.sees(picture.copy())
    drawn_deck.lay(picture, drawn_deck.face(second), 445, 505, 150, 4)
    eye.sees(blurred(picture, 4))
    assert eye.sees(picture) == [(first, True), (second, True)]


def test_a_card_that_is_taken_away_is_told_from_one_that_is_covered(eye):
    eye.sees(table("9H", "7C"))
    eye.sees(table(None))
    assert sorted((str(each.card), each.left is None, each.taken) for each in eye.detections) == [
        ("7C", False, True),
        ("9H", False, False),
    ]


@pytest.mark.thorough
@pytest.mark.parametrize("seed", [7, 47])
def test_a_fleck_in_a_terrazzo_table_is_no_card_once_a_card_has_shown_their_size(reader, seed):
    picture, tracker = Sitting(seed).film.frame(2).whole(), Tracker(reader)
    for frame in range(12):
        if frame == 6:
            assert any(detection.candidates for detection in tracker.detections), (
                "this table has no such fleck"
            )
            drawn_deck.lay(picture, drawn_deck.face("9H"), 640, 360, 150)
        tracker.look(Pixels(picture), frame / FRAMES_A_SECOND)
    assert [str(detection.card) for detection in tracker.detections if detection.candidates] == ["9H"]


def test_a_card_is_read_under_the_rolling_bands_of_a_dimmed_lamp(eye):
    for frame in range(6):
        bands = 0.85 + 0.15 * np.sin(np.arange(720) / 35 - frame)
        eye.sees((table("9H") * bands[:, None, None]).astype(np.uint8), frames=1)
    assert eye.cards == [("9H", True)]


def test_a_row_of_cards_that_is_swept_away_is_not_a_band_of_shadow(eye):
    picture = table()
    for place, card in enumerate(("9H", "7C", "8S", "4D", "6C", "KS", "5D", "2S")):
        drawn_deck.lay(picture, drawn_deck.face(card), 200 + 125 * place, 500, 150)
        eye.sees(picture.copy())
    eye.sees(table(), frames=10)
    assert [detection.taken for detection in eye.detections] == [True] * 8


def test_detections_shift_with_a_bumped_camera(eye):
    eye.sees(table("9H", "7C"))
    ids = [detection.id for detection in eye.detections]
    eye.sees(np.roll(table("9H", "7C"), (20, 45), (0, 1)))
    assert [(detection.id, detection.left) for detection in eye.detections] == [(each, None) for each in ids]


def test_every_fourth_frame_may_be_torn(eye):
    picture = table("9H")
    torn = picture.copy()
    torn[300:] = np.roll(picture[300:], 400, axis=1)
    for _ in range(3):
        eye.sees(torn, frames=1)
        eye.sees(picture, frames=3)
    assert (eye.cards, eye.detections[0].place[0] < 0.4) == ([("9H", True)], True)


def test_the_picture_may_change_its_shape(eye):
    eye.sees(table("9H"))
    assert eye.sees(table()[:, :960]) == [("9H", False)]


def test_a_mirror_that_is_switched_off_before_any_card_changes_nothing(reader):
    eye = Eye(reader, cv2.flip(table(), 1))
    eye.sees(table())
    assert eye.sees(table("7C")) == [("7C", True)]


def test_a_mirrored_camera_is_noticed_and_read_flipped(reader):
    eye = Eye(reader, cv2.flip(table(), 1))
    eye.sees(cv2.flip(table("6H"), 1))
    assert eye.sees(cv2.flip(table("6H", "2D"), 1), frames=12) == [("6H", True), ("2D", True)]
    before = eye.detections
    eye.sees(table("6H", "2D"))  # somebody has put it right
    assert (eye.detections, eye.tracker.is_mirrored) == (before, False)


@pytest.mark.sweep
@pytest.mark.parametrize("card", ["KC", "TS", "JD"])
def test_a_mirror_is_settled_by_two_different_cards_and_never_by_one(reader, card):
    eye = Eye(reader, cv2.flip(table(), 1))
    for _ in range(2):
        eye.sees(cv2.flip(table(), 1), frames=12)
        eye.sees(cv2.flip(table(card), 1), frames=12)
    assert not eye.tracker.is_mirrored
    assert not any(each.sure and str(each.card) != card for each in eye.tracker.detections)
    assert eye.sees(cv2.flip(table(card, "2D"), 1), frames=12) == [(card, True), ("2D", True)]


def test_a_mirrored_photo_is_read_rightly(reader):
    readings = reader.read(cv2.flip(table("6H", "9S", "2D", "5C"), 1))
    assert [each.card for each in sorted(readings, key=lambda each: each.x)] == ["5C", "2D", "9S", "6H"]


def test_a_blurred_mirrored_photo_is_not_taken_for_the_wrong_cards_that_it_seems_to_show(reader):
    picture = np.asarray(photo("KC TS JD 4H"))[:, ::-1, ::-1].copy()
    assert {each.card for each in reader.read(blurred(picture, 2.6))} == {"KC", "TS", "JD", "4H"}
