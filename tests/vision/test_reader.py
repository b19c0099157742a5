"""The shipped reader, on drawn pictures that it was not trained on."""

import math
from itertools import islice

import cv2
import numpy as np
import pytest

from cribpi_bridge.simulated_table import drawn_deck
from cribpi_bridge.simulated_table.drawn_deck import back, face, lay, table
from cribpi_bridge.vision.recognition.classifier import Corner
from cribpi_bridge.vision.recognition.indices import CARDS, Index
from cribpi_bridge.vision.recognition.reader import MODELS, Reader
from cribpi_bridge.vision.recognition.voting import vote
from training.scenes import WHOLE, draw_scenes

HAND = ["5H", "5C", "JD", "TS", "QS"]


@pytest.fixture(scope="module")
def reader():
    return Reader()


def named(readings):
    return sorted(reading.card for reading in readings)


def sure(readings):
    return sorted(reading.card for reading in readings if reading.sure)


def laid_out(cards, seed):
    """Up to 15 cards in rows, each at its own angle."""
    picture, chance = table(seed, (1300, 800)), np.random.default_rng(seed)
    for place, card in enumerate(cards):
        lay(picture, face(card), 140 + place % 5 * 255, 140 + place // 5 * 260, 200, chance.uniform(0, 360))
    return cv2.GaussianBlur(picture, (0, 0), 0.7)


def test_the_models_fit_in_four_megabytes():
    assert 0 < sum(file.stat().st_size for file in MODELS.glob("*.onnx")) <= 4_000_000


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_every_card_of_a_deck_it_never_saw(reader, seed):
    cards = [card for place, card in enumerate(CARDS) if (place + place // 4) % 4 == seed]
    readings = reader.read(laid_out(cards, seed))
    assert named(readings) == sorted(cards)
    assert len(sure(readings)) >= len(cards) - 1


@pytest.mark.thorough
def test_seeded_scenes_with_glare_blur_and_fingers(reader):
    """Some of these are past anyone's reading, so the bar is lower than for photos."""
    shown = found = called_sure = sure_and_wrong = 0
    for picture, truths in islice(draw_scenes(seed=2026, fonts=[]), 150):
        whole = {CARDS[truth.card] for truth in truths if truth.in_view >= WHOLE}
        readings = reader.read(picture)
        shown += len(whole)
        found += len(whole.intersection(named(readings)))
        called_sure += len(sure(readings))
        sure_and_wrong += len(set(sure(readings)) - {CARDS[truth.card] for truth in truths})
    assert shown > 250
    assert found / shown > 0.8
    assert called_sure / shown > 0.6
    assert sure_and_wrong / called_sure < 0.01


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(8))
def test_a_table_with_no_cards_face_up(reader, seed):
    picture = table(seed, (960, 720))
    assert reader.read(picture) == []
    for place in range(4):
        lay(picture, back(), 200 + place * 170, 360, 150 + seed * 40, place * 25)
    assert reader.read(picture) == []


def test_a_fan_shows_one_corner_of_each_card(reader):
    picture = table(0, (900, 700))
    for place, card in enumerate(HAND):
        turn = math.radians(place * 13 - 26)
        lay(
            picture,
            face(card),
            450 + 200 * math.sin(turn),
            550 - 200 * math.cos(turn),
            330,
            -math.degrees(turn),
        )
    assert named(reader.read(picture)) == sorted(HAND)


@pytest.mark.parametrize("height", [120, 300, 700, 1400])
def test_a_card_far_or_near_is_named_once_with_its_place_and_size(reader, height):
    picture = table(2, (1200, 1600))
    lay(picture, face("9D"), 600, 800, height)
    (reading,) = reader.read(picture)
    assert (reading.card, reading.sure) == ("9D", True)
    assert reading.height == pytest.approx(drawn_deck.INDEX_HEIGHT * height / drawn_deck.HEIGHT, rel=0.15)
    from_centre = abs(reading.x * 1200 - 600) / height, abs(reading.y * 1600 - 800) / height
    assert from_centre == pytest.approx((0.29, 0.375), abs=0.03)
    assert len(set(reading.others) - {"9D"}) == 3


def test_one_scale_sees_only_the_cards_of_its_size(reader):
    picture = table(1, (1400, 1200))
    lay(picture, face("KC"), 450, 600, 1000)
    lay(picture, face("4H"), 1100, 600, 180)
    assert named(reader.read_at(picture, 1)) == ["4H"]
    assert named(reader.read_at(picture, 0.2)) == ["KC"]


@pytest.mark.parametrize("size", [(1, 1), (1600, 3), (3, 1600), (33, 47)])
def test_a_sliver_of_a_picture_has_no_cards(reader, size):
    picture = np.full((*size, 3), 200, np.uint8)
    assert reader.read(picture) == reader.read_at(picture, 0.1) == []


def corner(index, card_centre=(100, 140), odds=4, **chances):
    return Corner(Index(*index), odds, odds, np.array([chances.get(card, 0) for card in CARDS]), card_centre)


UPPER, LOWER = (20, 40, 0, 45), (180, 240, 0, -45)


def verdicts(*corners):
    return [(verdict.cards[0], verdict.sure) for verdict in vote(list(corners))]


def test_a_doubtful_corner_alone_is_unsure():
    assert verdicts(corner(LOWER, KS=0.7, KC=0.3)) == [("KS", False)]
    assert verdicts(corner(LOWER, odds=2, KS=1)) == [("KS", False)]


def test_a_clear_corner_outvotes_a_doubtful_one_on_its_card():
    assert verdicts(corner(UPPER, KC=1), corner(LOWER, KS=0.7, KC=0.3)) == [("KC", True)]


def test_a_corner_has_no_vote_on_another_card():
    elsewhere = corner((680, 240, 0, -45), card_centre=(600, 140), KS=0.7, KC=0.3)
    assert verdicts(corner(UPPER, KC=1), elsewhere) == [("KC", True), ("KS", False)]


def test_corners_that_are_too_far_apart_for_this_deck_are_two_cards_unless_they_agree():
    five, six, also_five = (
        corner(index, **{"5S": chance, "6S": 1 - chance})
        for index, chance in ((UPPER, 0.9), (LOWER, 0.1), (LOWER, 0.9))
    )
    assert len(vote([five, six])) == 1
    assert [each.cards[0] for each in vote([five, six], lambda *_: True)] == ["5S", "6S"]
    assert len(vote([five, also_five], lambda *_: True)[0].corners) == 2


def test_two_clear_corners_that_disagree_are_both_unsure():
    assert verdicts(corner(UPPER, KC=1), corner(LOWER, QC=1)) == [("KC", False), ("QC", False)]
