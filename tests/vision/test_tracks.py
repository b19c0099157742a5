"""Which readings belong to a card that is already on the table."""

import numpy as np
import pytest

from cribpi_bridge.vision.recognition.indices import CARDS, Index
from cribpi_bridge.vision.recognition.reader import reads_better
from cribpi_bridge.vision.recognition.voting import CardVote
from cribpi_bridge.vision.tracking.proportions import Proportions
from cribpi_bridge.vision.tracking.tracks import Track

NEAR_CORNER, FAR_CORNER, BESIDE_IT = Index(100, 100, 0, 25), Index(185, 215, 0, -25), Index(215, 215, 0, -25)
FAINT, CLEAR = 6, 40


def reading(card, corners, evidence):
    chances = np.eye(len(CARDS), dtype=np.float32)[CARDS.index(card)]
    return CardVote([card], evidence == CLEAR, corners, chances, evidence, (142, 157))


def lying(card):
    table = np.zeros((8, 8), np.uint8)
    track = Track(1, 0, np.s_[:8, :8], table, table)
    track.add(reading(card, [NEAR_CORNER], CLEAR), clarity=1)
    return track


@pytest.mark.parametrize(
    ("card", "corner", "evidence", "is_the_eight"),
    [
        ("3S", FAR_CORNER, FAINT, True),
        ("JD", FAR_CORNER, CLEAR, True),
        ("3S", FAR_CORNER, CLEAR, False),
        ("3D", BESIDE_IT, FAINT, False),
    ],
)
def test_a_half_hidden_eight_that_is_misread_is_no_new_card(card, corner, evidence, is_the_eight):
    deck = Proportions()
    deck.learn(reading("9H", [NEAR_CORNER, FAR_CORNER], CLEAR))
    assert lying("8D").has_another_corner_in(reading(card, [corner], evidence), deck) == is_the_eight


def test_a_doubtful_card_where_a_like_one_has_left_is_a_new_one():
    gone = lying("6C")
    gone.left = 1
    club, spade = (reading(card, [NEAR_CORNER], CLEAR) for card in ("6C", "6S"))
    assert gone.is_where(club)
    assert not gone.is_where(club._replace(chances=0.6 * club.chances + 0.4 * spade.chances))


@pytest.mark.parametrize("corner", [Index(185, 100, 0, 25), Index(100, 215, 0, -25), Index(15, 215, 0, -25)])
def test_a_deck_may_have_four_indices_until_three_cards_have_shown_only_two(corner):
    deck = Proportions()
    for card in ("9H", "9H", "9H", "2S"):
        deck.learn(reading(card, [NEAR_CORNER, FAR_CORNER], CLEAR))
    assert not deck.are_on_two_cards(NEAR_CORNER, corner)
    assert deck.are_on_two_cards(NEAR_CORNER, BESIDE_IT)
    deck.learn(reading("KC", [NEAR_CORNER, FAR_CORNER], CLEAR))
    assert deck.are_on_two_cards(NEAR_CORNER, corner)


def test_a_card_whose_top_edge_alone_has_been_seen_may_be_of_any_height():
    deck = Proportions()
    deck.learn(reading("9H", [NEAR_CORNER, Index(185, 100, 0, 25)], CLEAR))
    assert [deck.are_on_two_cards(NEAR_CORNER, each) for each in (FAR_CORNER, BESIDE_IT)] == [False, True]


def test_more_corners_with_doubtful_names_do_not_make_a_mirror_image():
    sure = [reading("5C", [NEAR_CORNER], 17)._replace(sure=True)]
    doubtful = [reading(card, [FAR_CORNER], 14) for card in ("7C", "6C")]
    doubtful = [each._replace(chances=0.5 * each.chances + 0.5 / len(CARDS)) for each in doubtful]
    assert (reads_better(doubtful, sure), reads_better(sure, doubtful)) == (False, True)
