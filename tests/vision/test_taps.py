"""People tap, undo and close deals while the camera watches."""

import pytest
from msgspec.structs import replace

from cribpi.camera.detections import Candidate
from cribpi.rules import actions as do
from cribpi.rules.card_parser import read_card
from cribpi.table.submissions import Submission
from tests.support.laid_table import LaidTable
from tests.support.one_deal import OPENING, REST, TRUTH, finish, is_scored_unaided


@pytest.fixture
def at(table):
    return LaidTable(table)


def test_a_missed_card_that_never_turns_up_is_asked_for_and_tapped(at):
    at.lay("9H, Ann 7C, Ann 8D, Bob 6C")
    assert (at.cards, at.question, at.asked) == ("9H 7C", "I missed a card of Bob’s. Play on.", [])
    at.tap("8", "Bob")
    assert (at.cards, at.question) == ("9H 7C 8 8D 6C", None)


@pytest.mark.parametrize("seconds", [0, 1, 13, 60])
def test_a_habit_tap_is_the_same_card(at, seconds):
    at.lay("9H")
    at.lay("Ann 7C", seconds)
    at.tap("7", "Ann")
    at.lay("Bob 8S")
    assert (at.game.deal.count, at.game.scores, at.asked) == (15, (0, 2), [])


def test_a_card_can_be_taken_back_after_a_habit_tap(at):
    at.lay("9H")
    at.lay("Ann 7C", 1)
    at.tap("7", "Ann")
    at.take("7C")
    at.wait(2)
    at.lay("Ann KS, Bob 5D")
    assert (at.cards, at.asked) == ("9H KS 5D", [])


def test_a_habit_tap_settles_a_doubtful_rank(at):
    at.lay("9H, Ann 7C, Bob 2S 3S:1")
    at.tap("2", "Bob")
    at.lay("Ann 6D, Bob 6C")
    assert (at.cards, at.game.scores, at.asked) == ("9H 7C 2S 6D 6C", (2, 2), [])


def test_a_habit_tap_settles_a_rank_though_the_card_is_lifted_and_put_back(at):
    at.lay("9H, Ann 7C, Bob 2S 3S:1")
    at.tap("2", "Bob")
    at.take("2S")
    at.wait(3)
    at.uncover("2S", 4)
    at.lay("Ann 6D, Bob 6C")
    assert (at.cards, at.game.scores) == ("9H 7C 2S 6D 6C", (2, 2))


def test_a_habit_tap_that_is_undone_settles_nothing(at):
    at.lay("9H, Ann 7C, Bob 2S 3S:1")
    at.tap("2", "Bob")
    at.enter(do.Undo())
    at.detections[2] = replace(
        at.detections[2], candidates=(Candidate(read_card("3S"), 0), Candidate(read_card("2S"), 20))
    )
    at.wait(5)
    assert (at.cards, at.asked) == ("9H 7C 3S", [])


def test_the_boards_undo_button_takes_back_only_a_habit_tap(at):
    at.lay("9H, Ann 7C")
    at.tap("7", "Ann")
    at.table.submit(Submission(do.Undo(), "button"))
    at.lay("Bob 8S")
    assert at.cards == "9H 7C 8S"


def test_a_habit_tap_leaves_a_question_as_it_was(at):
    at.lay(f"{OPENING}, Bob 6C")
    at.tap("A", "Ann")
    at.lay("Ann KS, Bob 5D")
    asked = at.watcher.question
    at.tap("6", "Bob")
    assert (at.watcher.question, at.question) == (asked, "Was the A tapped by mistake?")


def test_a_wrong_tap_is_never_dropped_unasked(at):
    at.lay("9H")
    at.tap("3", "Ann")
    at.lay("Ann QC")
    assert (at.cards, at.asked) == ("9H 3", ["Was the 3 tapped by mistake?"])
    at.answer("Ann plays Q♣")
    assert (at.cards, at.question) == ("9H QC", None)


def test_a_tap_that_was_no_card_is_asked_about_once_the_table_shows_it(at):
    at.lay(f"{OPENING}, Bob 6C")
    at.tap("A", "Ann")
    at.lay(REST)
    finish(at)
    assert at.asked == ["Was the A tapped by mistake?"]
    at.answer("Yes, take it out")
    at.wait(15)
    assert (at.game.scores, at.game.deal.number, len(at.asked)) == (TRUTH, 2, 1)


def test_a_tap_that_its_player_stands_by_is_not_asked_about_again(at):
    at.lay(f"{OPENING}, Bob 6C")
    at.tap("A", "Ann")
    at.lay(REST)
    finish(at)
    at.answer("Ann plays A")
    at.wait(15)
    assert (at.game.deal.number, at.question) == (2, None)
    assert read_card("A") in [
        getattr(each.action, "card", None) for each in at.table.now.stored.history.entries
    ]


def test_cards_tapped_in_an_outage_are_matched_and_their_suits_are_learnt(at):
    at.lay("9H, Ann 7C")
    for rank, who in (("8", "Bob"), ("8", "Ann")):
        at.tap(rank, who)
    at.wait(20)
    at.put("8S", "Bob")
    at.put("8D", "Ann")
    at.detections = {key: replace(detection, found=True) for key, detection in at.detections.items()}
    at.wait(2)
    at.lay(f"Bob 6C, {REST}")
    finish(at)
    assert is_scored_unaided(at)


def test_a_card_that_is_undone_stays_out_while_it_lies_there(at):
    at.lay("9H, Ann 7C")
    at.enter(do.Undo())
    at.lay("Ann 2S")
    assert at.cards == "9H 2S"


def test_a_deal_that_is_closed_by_hand_leaves_nothing_for_the_next(at):
    at.lay(OPENING)
    at.sweep()
    at.lay("QH, Bob 3C, Ann 2D")  # nobody says whether this is a new deal
    at.sweep()
    at.enter(do.NextDeal())
    at.lay("5S, Bob 7C")
    assert (at.cards, at.question) == ("5S 7C", None)


@pytest.mark.parametrize("counts_by_hand", [False, True])
def test_a_deal_that_was_played_while_a_question_waited_is_scored_after_the_answer(at, counts_by_hand):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    finish(at, "2C, 3D, JS, 4H AH:1")
    at.sweep()
    at.lay("5S, Bob 7C, Ann 2D")
    at.sweep()
    at.table.submit(Submission(do.CardKey(read_card("A")), "phone"))
    if counts_by_hand:
        at.enter(do.ShowCrib())
    at.wait(10)
    assert (at.game.deal.number, at.cards) == (2, "5S 7C 2D")


@pytest.mark.parametrize("first_deal", [OPENING, f"{OPENING}, Bob 6C, {REST}"])
def test_a_new_deal_is_scored_though_it_is_agreed_to_only_after_its_sweep(at, first_deal):
    at.lay(first_deal)
    at.sweep()
    at.lay("5S, Bob 7D, Ann 8C, Bob 2D, Ann 3S, Bob 9C, Ann 2H, Bob KD, Ann TS")
    at.lay_out("Bob", "7D 2D 9C KD")
    at.lay_out("Ann", "8C 3S 2H TS")
    at.take("8C 3S 2H TS")
    at.lay_out("Ann", "5H 5C JD 4D")
    at.sweep()
    at.answer("Next deal")
    at.wait(30)
    assert (at.game.deal.number, at.question) == (3, None)
