"""Where one deal ends and the next begins, and what the camera says while it waits."""

import pytest
from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.table.submissions import Submission
from tests.support.laid_table import LaidTable
from tests.support.one_deal import ANN, BOB, CRIB, OPENING, REST, TRUTH, finish, is_scored_unaided

PLAY = f"{OPENING}, Bob 6C, {REST}"
NEW_DEAL = ["5S", "Bob 7D", "Ann 8C", "Bob 2D", "Ann 3S", "Bob 9C", "Ann 2H", "Bob KD", "Ann TS"]


@pytest.fixture
def at(table):
    return LaidTable(table)


def count_their_own(at):
    at.table.prefer(own_count=at.table.now.with_own_count([0, 1]))


@pytest.mark.parametrize("idle", [3, 70, 600])
@pytest.mark.parametrize("is_won", [True, False])
def test_a_rematch_after_any_pause_takes_no_card_from_the_last_game(at, idle, is_won):
    at.enter(do.SetScores((0, 119 * is_won)))
    at.lay(PLAY)
    at.sweep(idle)
    assert (at.game.phase == "over") == is_won
    at.table.start(at.game.setup)
    at.wait(30)
    assert (at.cards, at.game.scores, at.question) == ("", (0, 0), None)
    at.lay("7C, Ann 8S")
    assert at.cards == "7C 8S"


def test_hands_that_are_laid_out_after_the_win_are_no_part_of_the_rematch(at):
    at.enter(do.SetScores((0, 119)))
    at.lay(OPENING)
    at.sweep()
    at.lay("2C, Ann KS, Bob 5D")
    at.table.start(at.game.setup)
    at.wait(30)
    assert (at.cards, at.question) == ("", "The 2♣ was out already. Is it this deal’s starter?")
    at.answer("No, it does not count")
    at.sweep()
    at.lay("5S, Ann 7D")
    assert (at.cards, at.question) == ("5S 7D", None)


def test_a_rematch_that_is_tapped_only_after_the_lead_asks_and_loses_no_card(at):
    at.enter(do.SetScores((0, 119)))
    at.lay(OPENING)
    at.sweep(30)
    at.lay("5S, Ann 7D")
    at.table.start(at.game.setup)
    at.lay("Bob 8C")
    at.answer("Starter 5♠")
    assert (at.cards, at.game.scores) == ("5S 7D 8C", (0, 2))


def test_a_deal_that_began_while_the_camera_was_off_is_asked_about(at):
    at.lay(OPENING)
    at.watcher.lose_sight(at.now)
    at.detections.clear()
    at.table.submit(Submission(do.NextDeal(), "phone"))
    at.now += 60
    at.put("7D", "Bob")
    at.put("5S")
    at.detections = {key: replace(detection, found=True) for key, detection in at.detections.items()}
    at.wait(3)
    at.lay("Ann 8C")
    at.answer("Starter 5♠")
    assert at.cards == "5S 7D 8C"


def test_cards_that_are_thrown_in_after_an_early_rematch_score_nothing(at):
    at.enter(do.SetScores((0, 119)))
    at.lay(OPENING)
    at.table.start(at.game.setup)
    at.lay("Ann KS, Ann 4S, Bob 6C, Bob 5D, Bob QH", 1)
    assert (at.cards, at.question) == ("", "Gather the last game’s cards first.")
    at.sweep()
    at.lay("5S, Ann 7D")
    assert (at.cards, at.asked) == ("5S 7D", [])


@pytest.mark.parametrize(("bare", "pace", "stays"), [(4, 2.5, "9H"), (25, 2.5, "QH"), (25, 1, "")])
def test_the_next_deals_opening_is_never_counted_as_a_crib_that_was_not_shown(at, bare, pace, stays):
    at.lay(PLAY)
    at.wait(25)
    scores = at.game.scores
    at.take(" ".join(each[-2:] for each in PLAY.split(", ") if each[-2:] != stays))
    at.wait(bare)
    at.lay("5S, Bob 5H, Ann 5C, Bob TD", pace)
    at.wait(10)
    assert (at.game.scores, at.question) == (scores, "The table was cleared. Did the 5♠ begin a new deal?")
    at.answer("Next deal")
    at.wait(2)
    assert at.cards == "5S 5H 5C TD"


@pytest.mark.parametrize("is_gathered", [True, False])
def test_the_next_deal_waits_while_the_count_of_a_crib_is_undone(at, is_gathered):
    at.lay(PLAY)
    finish(at)
    if is_gathered:
        at.sweep()
    at.enter(do.Undo())
    at.sweep()
    at.lay("5S, Bob 7D, Ann 8C")
    at.enter(do.ShowCrib())
    assert (at.cards, at.asked) == ("5S 7D 8C", [])


@pytest.mark.parametrize("opening", ["5S, Bob 7D", "8S, Bob 7C", "8S, Bob 7C, Ann 4S, Bob 9D"])
@pytest.mark.parametrize("totals_owed", [1, 3])
def test_totals_that_are_given_after_the_next_lead_lose_neither_deal(at, opening, totals_owed):
    totals = [do.ShowHand(0), do.ShowHand(1), do.ShowCrib()]
    count_their_own(at)
    at.lay(PLAY)
    for total in totals[:-totals_owed]:
        at.enter(total)
    finish(at)
    at.sweep()
    at.lay(opening, 4)
    for total in totals[-totals_owed:]:
        at.enter(total)
        at.wait(1)
    closed = at.table.now.stored.history.deal_steps(ago=1)[-1].after.game.scores
    assert (closed, at.cards.split(), at.asked) == (TRUTH, [each[-2:] for each in opening.split(", ")], [])


def test_a_crib_that_is_gathered_and_laid_out_again_to_be_counted_begins_no_deal(at):
    count_their_own(at)
    at.lay(PLAY)
    for total in (do.ShowHand(0), do.ShowHand(1)):
        at.enter(total)
    finish(at)
    at.sweep()
    at.lay_out("Bob", f"9H {CRIB}")
    at.enter(do.ShowCrib())
    at.wait(20)
    assert (is_scored_unaided(at), at.cards) == (True, "")


def test_a_new_starter_and_lead_from_a_deal_whose_crib_was_never_shown_are_asked_about(at):
    at.lay(PLAY)
    at.sweep(30)
    at.lay("8S, Bob 7C, Ann 2D, Bob 3H", 4)
    assert at.question == "The table was cleared. Did the 8♠ begin a new deal?"
    at.answer("Next deal")
    assert at.cards == "8S 7C 2D 3H"


@pytest.mark.parametrize("plays", [1, 2, 6, 8])
def test_a_new_deal_is_scored_however_short_though_it_is_swept_before_the_answer(at, plays):
    cards = NEW_DEAL[: 1 + plays]
    at.lay(OPENING)
    at.sweep()
    at.lay(", ".join(cards))
    at.sweep()
    assert at.question == "The table was cleared. Did the 5♠ begin a new deal?"
    at.answer("Next deal")
    at.wait(30)
    assert (at.game.deal.number, at.cards.split()) == (2, [each[-2:] for each in cards])


@pytest.mark.parametrize(
    ("first", "the_rest"),
    [
        (PLAY, "JS, 2C, 3D, AH"),
        (OPENING, f"Bob 6C, {REST}, JS, 2C, 3D, AH"),
        (OPENING, f"9H, Bob 6C, {REST}, JS, 2C, 3D, AH"),
    ],
)
def test_the_rest_of_a_deal_after_a_pause_is_scored_though_the_next_has_begun_before_the_answer(
    at, first, the_rest
):
    at.lay(first)
    at.sweep()
    at.lay(the_rest, 4)
    at.sweep()
    at.lay("5S, Bob 7H")
    at.answer("Same deal")
    at.wait(10)
    assert (at.game.scores, at.game.deal.number, at.cards, at.question) == (TRUTH, 2, "5S 7H", None)


@pytest.mark.parametrize(("answer", "phase"), [("Starter J♥", "over"), ("No such card", "starter")])
def test_a_winning_jack_that_is_swept_at_once_is_asked_about(at, answer, phase):
    at.enter(do.SetScores((0, 119)))
    at.lay("JH", 4)
    at.sweep(15)
    at.answer(answer)
    at.wait(20)
    assert (at.game.phase, at.question) == (phase, None)


@pytest.mark.parametrize("seconds", [1, 5])
def test_the_cut_moves_the_dealers_mark_before_the_deal(at, seconds):
    at.lay("Ann 3C", 1)
    at.lay("Bob KD", seconds)
    at.sweep(3)
    assert (at.game.deal.dealer, at.cards) == (0, "")
    at.lay("9H, Bob 7C")
    assert (at.game.deal.dealer, at.cards, at.reasons) == (0, "9H 7C", [])


@pytest.mark.parametrize("between", [0, 0.5, 2, 4])
def test_two_cards_are_taken_back_in_a_row(at, between):
    at.lay("9H, Ann 7C, Bob 5D, Ann KS")
    at.take("KS")
    at.wait(between)
    at.take("5D")
    at.wait(2)
    at.lay("Bob 8S, Ann 8D")
    assert at.cards == "9H 7C 8S 8D"
    at.lay(f"Bob 6C, {REST}")
    finish(at)
    assert (at.game.scores, at.game.deal.number, at.asked) == (TRUTH, 2, []), (at.cards, at.reasons)


def test_it_says_so_when_a_doubt_holds_the_pegs_up(at):
    at.lay("9H, Ann 7C, Bob 8S 3S:0.5")
    assert (at.cards, at.asked) == ("9H 7C", [])
    assert at.question == "I am not sure of the last cards. Play on: the show will settle them."


def test_it_says_so_while_the_set_up_page_is_open(at):
    at.watcher.see((), at.now, is_a_test=True)
    assert at.question == "The camera’s set-up page is open, so cards do not count."
    at.wait(1)
    assert at.question is None


@pytest.mark.parametrize("pause", [2, 20])
def test_the_last_cards_of_the_play_are_tapped_in_an_outage_and_not_taken_for_the_crib(at, pause):
    at.lay(f"{OPENING}, Bob 6C, Ann KS, Bob 5D")
    at.watcher.lose_sight(at.now)
    at.take(taken=False)
    for rank, who in (("4", "Ann"), ("Q", "Bob")):
        at.tap(rank, who)
    at.now += pause
    for card, who in (("9H", None), ("4S", "Ann"), ("QH", "Bob")):
        at.put(card, who)
    at.detections = {
        key: replace(detection, found=detection.left is None) for key, detection in at.detections.items()
    }
    at.wait(30)
    finish(at)
    assert is_scored_unaided(at)


@pytest.mark.parametrize("pause", [2, 10])
@pytest.mark.parametrize("seconds_a_card", [0, 1, 2.5])
def test_a_shared_pile_is_gathered_and_the_hands_are_laid_out_afterwards(at, pause, seconds_a_card):
    at.lay("9H")
    for card in ("7C", "8S", "8D", "6C", "KS", "5D", "4S", "QH"):
        at.take(" ".join(str(each.card) for each in at.detections.values() if each.id), taken=False)
        at.put(card, place=(0.5, 0.5))
        at.wait(2.5)
    at.sweep(pause)
    for who, cards in (("Ann", ANN), ("Bob", BOB), ("Bob", CRIB)):
        at.take(BOB)
        for card in cards.split():
            at.lay(f"{who} {card}", seconds_a_card)
        at.wait(6)
    assert (at.game.scores, at.game.deal.number, at.question) == (TRUTH, 2, None)
