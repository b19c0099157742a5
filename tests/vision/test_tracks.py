"""Which readings belong to a card that is already on the table."""

import numpy as np
import pytest

from cribpi_bridge.vision.indices import CARDS, Index
from cribpi_bridge.vision.proportions import Proportions
from cribpi_bridge.vision.tracks import Track
from cribpi_bridge.vision.voting import Verdict

NEAR_CORNER, FAR_CORNER, BESIDE_IT = Index(100, 100, 0, 25), Index(185, 215, 0, -25), Index(215, 215, 0, -25)
FAINT, CLEAR = 6, 40


def reading(card, corners, evidence):
    chances = np.eye(len(CARDS), dtype=np.float32)[CARDS.index(card)]
    return Verdict([card], evidence == CLEAR, corners, chances, evidence, (142, 157))


@pytest.mark.parametrize(
    ("corner", "evidence", "is_the_eight"),
    [(FAR_CORNER, FAINT, True), (FAR_CORNER, CLEAR, False), (BESIDE_IT, FAINT, False)],
)
def test_a_half_hidden_eight_that_reads_as_a_three_is_no_new_card(corner, evidence, is_the_eight):
    deck = Proportions()
    deck.learn(reading("9H", [NEAR_CORNER, FAR_CORNER], CLEAR))
    table = np.zeros((8, 8), np.uint8)
    eight = Track(1, 0, np.s_[:8, :8], table, table)
    eight.add(reading("8D", [NEAR_CORNER], CLEAR), clarity=1)
    assert eight.has_another_corner_in(reading("3D", [corner], evidence), deck) == is_the_eight
