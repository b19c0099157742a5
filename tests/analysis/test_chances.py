from functools import cache
from random import Random

import pytest

from cribpi.analysis import chances
from cribpi.player.table_loader import shipped_chances
from cribpi.rules.deals import games_of
from tests.support.talk import history

SHIPPED = shipped_chances()


def test_the_table_equals_playing_every_sample_deal_out_in_counting_order():
    random = Random(1)
    deals = [[(random.randrange(2), random.randint(1, 12), False) for _ in range(6)] for _ in range(30)]

    @cache
    def dealer_wins(need, other):
        return sum(outcome(deal, [other, need]) for deal in deals) / len(deals)

    def outcome(deal, needs):
        for seat, points, _ in deal:
            needs[seat] -= points
            if needs[seat] <= 0:
                return seat
        return 1 - dealer_wins(*needs)

    table = chances.solve(deals, target=35)
    assert table == [
        pytest.approx([dealer_wins(need, other) for other in range(1, 36)]) for need in range(1, 36)
    ]


def test_the_shipped_table_makes_sense():
    assert [len(row) for row in SHIPPED] == [121] * 121
    assert 0.53 < SHIPPED[120][120] < 0.59
    assert SHIPPED[7][7] < 0.5  # both need 8, and the other player counts first
    assert all(row == sorted(row) for row in SHIPPED)


def test_the_turning_points_are_the_largest_swings_in_order():
    lines = (
        "peg Ann 10 / peg Bob 16 / next deal / peg Ann 50 / next deal / peg Bob 100 / next deal / peg Ann 61"
    )
    swings = chances.swings(SHIPPED, games_of(history(lines).played)[1])
    assert (swings[0].before, swings[-1].after) == (pytest.approx(1 - SHIPPED[120][120]), 1)
    assert [swing.deal for swing in chances.turning_points(swings)] == [2, 3, 4]
