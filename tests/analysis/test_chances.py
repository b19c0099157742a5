from functools import cache
from importlib.resources import files
from random import Random

import pytest

from cribpi.analysis import chances
from cribpi.analysis.self_play import play_deal
from cribpi.rules import engine
from cribpi.rules.deals import games_of
from tests.support.talk import game, history

SHIPPED = chances.read_table((files("cribpi.analysis") / "chances.txt").read_text())


def test_the_table_equals_playing_every_sample_deal_out_in_counting_order():
    random = Random(1)
    deals = [play_deal(random)[1] for _ in range(30)]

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


def test_self_play_is_seeded_and_legal():
    actions, pegged = play_deal(Random(7))
    assert play_deal(Random(7)) == (actions, pegged)
    played = game()
    for action in actions:
        played, _ = engine.apply(played, action)
    assert played.scores == tuple(sum(peg.points for peg in pegged if peg.seat == seat) for seat in (0, 1))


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
