import pytest

from cribpi.rules.pegs import skunk
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import Setup, checked
from tests.support.talk import DEAL, game, history, refused


@pytest.mark.parametrize(
    ("score", "target", "expected"),
    [
        (60, 121, 2),
        (61, 121, 1),
        (90, 121, 1),
        (91, 121, 0),
        (0, 61, 1),
        (30, 61, 1),
        (31, 61, 0),
        (1, 62, 2),
        (2, 62, 1),
    ],
)
def test_skunks(score, target, expected):
    assert skunk(score, target) == expected


def test_a_match_is_decided_early_yet_every_game_is_offered():
    two_nil = "peg Bob 90 / peg Ann 121 / next game / peg Bob 100 / peg Ann 121"
    match = history(two_nil, games=3).match
    assert (match.winner, match.finished) == (0, True)
    assert [(each.wins, each.points, each.spread) for each in match.standings] == [(2, 5, 52), (0, 0, -52)]
    assert history("peg Ann 121", games=3).match.winner is None
    assert "Every game" in refused(f"{two_nil} / next game / peg Bob 121 / next game", games=3)
    assert "not finished" in refused("next game", games=3)


def test_three_sides_level_on_wins_are_parted_by_points_then_spread():
    rounds = "scores 121 100 100 / next game / scores 100 121 {} / next game / scores 100 100 121"
    assert [history(rounds.format(third), seats=3, games=3).match.winner for third in (90, 95, 100)] == [
        1,
        1,
        None,
    ]


@pytest.mark.parametrize(
    ("setup", "dealer"),
    [({}, 1), ({"next_dealer": "alternate"}, 0), ({"seats": 3}, 0), ({"seats": 4, "dealer": 1}, 2)],
)
def test_who_deals_the_next_game(setup, dealer):
    assert game("peg Ann 121 / next game", games=3, **setup).deal.dealer == dealer


def test_partners_share_a_score():
    assert game("peg Ann 2 / peg Cy 3 / peg Dee 4", seats=4).scores == (5, 4)


def test_a_head_start_is_given_in_every_game():
    assert game("peg Ann 121 / next game", games=3, head_start=(0, 20)).scores == (0, 20)


def test_a_misdeal_takes_its_points_and_keeps_the_dealer():
    after = game(f"{DEAL} / starter J / play Bob 7, Ann 8 / misdeal")
    assert (after.pegs, after.deal.dealer, after.phase) == (game(DEAL).pegs, 0, "starter")
    assert game("scores 40 50 / starter J / misdeal").scores == (40, 50)
    assert game("starter J / scores 10 2 / misdeal").scores == (10, 0)


def test_the_dealer_changes_only_before_the_starter():
    assert game("dealer Ann / starter J").scores == (2, 0)
    assert "before the starter" in refused("starter 5 / dealer Ann")


@pytest.mark.parametrize("scores", ["1", "1 2 3", "122 0", "121 121"])
def test_impossible_scores(scores):
    assert "Give each side a score" in refused(f"scores {scores}")


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"players": ("Ann",)}, "player_count"),
        ({"players": ("Ann", " ANN ")}, "same_name"),
        ({"players": ("Ann", " \u200b")}, "empty_name"),
        ({"players": ("Ann", "B\0b")}, "unprintable_name"),
        ({"players": ("Ann", "x" * 61)}, "long_name"),
        ({"players": ("A", "B", "C"), "variant": "five-card"}, "five_card_players"),
        ({"dealer": 2}, "no_such_seat"),
        ({"target": 30}, "target"),
        ({"games": 2}, "match_length"),
        ({"head_start": (0, 121)}, "head_start"),
    ],
)
def test_impossible_set_ups(changes, code):
    with pytest.raises(Refusal, match=code):
        checked(Setup(**{"players": ("Ann", "Bob"), **changes}))
