import pytest

from cribpi.rules import play
from tests.support.records import read_records, write_record
from tests.support.talk import game

GO = "starter 5 / play Ann K, Bob Q, Ann 9"


@pytest.mark.parametrize(
    ("lines", "with_the_rule", "without"),
    [
        ("scores 0 120 / starter J", (0, 120), (0, 121)),
        ("scores 0 119 / starter J", (0, 121), (0, 121)),
        (f"scores 120 0 / {GO}, go", (120, 0), (121, 0)),
        (f"scores 119 0 / {GO}, go", (120, 0), (120, 0)),
        (f"scores 0 120 / {GO}, Bob 2", (0, 121), (0, 121)),  # thirty-one is no go
        (
            "scores 0 120 / starter 5 / play Ann A, Bob 3, Ann A, Bob 3, Ann A, Bob 3, Ann 9, Bob 7",
            (0, 120),
            (0, 121),
        ),
        (
            "scores 0 118 / starter 5 / play Ann A, Bob 3, Ann A, Bob 3, Ann A, Bob 3, Ann 7, Bob 7",
            (0, 120),
            (0, 121),
        ),
        ("scores 120 0 / peg Ann 1", (121, 0), (121, 0)),
    ],
)
def test_a_side_in_the_stinkhole_cannot_go_out_on_his_heels_or_a_go(lines, with_the_rule, without):
    assert (game(lines, stinkhole=True).scores, game(lines).scores) == (with_the_rule, without)


def test_the_play_goes_on_after_a_go_that_could_not_win():
    assert not play.go_would_win(game(f"scores 120 0 / {GO}", stinkhole=True))
    assert game(f"scores 120 0 / {GO}, Bob 8", stinkhole=True).deal.count == 8


def test_the_rule_travels_in_a_file():
    [record] = read_records("Players: Ann, Bob\nDealer: Bob\nStinkhole: on")
    assert (record.setup.stinkhole, "Stinkhole: on" in write_record(record)) == (True, True)
