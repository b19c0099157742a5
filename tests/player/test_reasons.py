"""Explanations, and the positions in which earlier ones were false or useless."""

import pytest
from msgspec.structs import replace

from cribpi.notation.played_cards import read_played
from cribpi.player import levels, ranks
from cribpi.player.explainer import explain
from cribpi.player.play_out import completed
from cribpi.player.position import Position, check, follow
from cribpi.player.table_loader import shipped_tables
from cribpi.rules.card_parser import read_card, read_cards
from cribpi.rules.refusals import Refusal, Unreadable
from cribpi.table.reason_words import inferences, reason_text
from tests.support.reasons import is_true, sampled_positions


def position(hand, scores=(0, 0), dealer=False, thrown="", starter="", played="", **rules):
    cut = read_card(starter) if starter else None
    laid, goes = read_played(played)
    return Position(read_cards(hand), dealer, scores, read_cards(thrown), cut, laid, goes=goes, **rules)


def said(asked, chosen=""):
    return reason_text(asked, explain(shipped_tables(), asked, read_cards(chosen)))


@pytest.mark.sweep
@pytest.mark.parametrize("first", range(0, 48, 8))
def test_each_figure_and_line_is_found_again_with_another_scorer(first):
    checked = 0
    for asked, chosen in (each for seed in range(first, first + 8) for each in sampled_positions(seed)):
        explained = explain(shipped_tables(), asked, chosen)
        assert reason_text(asked, explained)
        if explained.reason:
            checked += 1
            assert is_true(asked, explained), (asked, explained.reason)
            assert not is_true(
                asked, replace(explained, reason=replace(explained.reason, best=explained.reason.best + 0.02))
            )
    assert checked > 20


@pytest.mark.parametrize(
    ("asked", "chosen", "words"),
    [
        (position("4C 4D 4S 6H 9H JH", (57, 57), True, target=61), "", "you peg at least 4 points"),
        (position("AC 6S 7C 7D JC JD", (59, 45), True, target=61), "", "you peg at least 2 points"),
        (
            position("7 2 10 4 K K", dealer=True, thrown="K K", starter="3", played="8"),
            "",
            "The 7 scores 2 points now, but",
        ),
        (position("AC AH 3S 4S 5C 7C"), "", "their crib makes 4.6 points on average, against"),
        (position("A 7 8 9 Q K"), "7 9", "7 8 9 are a run."),
        (
            position("2 3 3 5 9 Q", (76, 61)),
            "",
            "With 9 Q, their crib makes 4.0 points on average, against 6.2 with 5 9.",
        ),
    ],
)
def test_the_reason_is_the_one_that_a_player_needs(asked, chosen, words):
    assert words in said(asked, chosen)


def test_it_says_what_a_go_has_shown():
    asked = position("5 Q 10 7 2 3", thrown="2 3", starter="9", played="10 K 7 go Q")
    assert inferences(asked) == ["They could not play at 27, so they hold no A, 2, 3 or 4."]


@pytest.mark.parametrize(
    ("theirs", "starter", "scores", "is_lost"),
    [("KH 9H 4H 8H", "AS", (113, 115), True), ("KH 9H 4H 8S", "AS", (113, 115), False),
     ("JS 9H 4H 8H", "AS", (113, 118), True), ("JH 9H 4H 8S", "AS", (113, 118), False)],
)  # fmt: skip
def test_their_flush_and_nobs_count_once_their_cards_show_them(theirs, starter, scores, is_lost):
    a, b, c, d = theirs.split()
    asked = position("KC 2D QD 7D 7C 8C", scores, True, "7C 8C", starter, f"{a} KC {b} 2D {c} QD {d}")
    assert (levels.advise(shipped_tables(), asked).choices[0].chance == 0) == is_lost


def test_without_suits_a_card_is_not_given_to_the_player_who_cannot_have_it():
    asked = position("K 2 2 2 T J", (60, 0), thrown="T J", starter="2", played="K J 2 2")
    assert [each.cards for each in levels.advise(shipped_tables(), asked).choices] == [read_cards("2")]


def test_a_count_in_brackets_is_checked_and_is_never_cards():
    assert read_played("7 (7) 8 (15-2) 8 [23 for 2] go 9 (9)") == (read_cards("7 8 8 9"), (3,))
    for read, text in ((read_played, "7 8 (14)"), (read_cards, "7 8 (15)"), (read_cards, "7 8 (15-2)")):
        with pytest.raises(Unreadable):
            read(text)


def test_forgetting_the_piles_changes_no_answer(monkeypatch):
    asked = position("5H KS 4D 9C 2C JD", (38, 44), thrown="2C JD", starter="7S", played="4D 8H")
    before = levels.advise(shipped_tables(), asked)
    monkeypatch.setattr(ranks, "MOST_PILES", 0)
    assert levels.advise(shipped_tables(), asked) == before


def test_the_next_card_counts_after_their_go_too():
    asked = position("JH 8C 3D 4S 2C KD", (118, 120), True, "JH 8C", "QC", "TC 3D 6D")
    assert "against 0.0 after the K" not in said(asked, "KD")


def test_a_reply_that_wins_by_the_go_is_not_left_out_of_a_figure():
    asked = position("2C AS 7D 8H 6S QS", (118, 120), True, "2C QS", "JC", "4S AS 3H 7D 3S")
    assert "Their reply" not in said(asked, "8H")


def test_a_go_is_not_praised_above_a_thirty_one():
    asked = position("9D 3C 8D KH 6H TD", (114, 114), True, "3C KH", "KC", "3D 9D 9S")
    assert "must say go" not in said(asked, "TD")


def test_a_written_go_says_whose_the_next_card_is_and_must_be_possible():
    def held(played):
        return follow(position("K 5 2 A 9 9", thrown="9 9", starter="8", played=played)).held

    assert (held("K Q 5 go 2"), held("K Q 5 2")) == (read_cards("A"), read_cards("2 A"))
    with pytest.raises(Refusal, match="go_with_a_card"):
        held("5 J go")


def test_his_heels_is_no_way_out_of_the_stinkhole():
    plain, strict = (
        levels.advise(shipped_tables(), position("AC 3D 7H 9S QC KD", (120, 120), True, stinkhole=rule))
        .choices[0]
        .chance
        for rule in (False, True)
    )
    assert strict < plain - 0.005


@pytest.mark.parametrize(
    ("hand", "thrown", "played"),
    [("A 2 3 4 K K", "K K", "AC 9"), ("A 2 3 4 K K", "KS K", "2 9"), ("AC 2 3 K", "", "A 9")],
)
def test_a_position_with_some_suits_can_be_played_out(hand, thrown, played):
    whole = completed(position(hand, thrown=thrown, starter="2", played=played), "seed")
    check(whole)
    assert all(each.suit for each in whole.hand) and {*whole.thrown, whole.played[0]} <= set(whole.hand)
    assert completed(whole, "seed") == whole
