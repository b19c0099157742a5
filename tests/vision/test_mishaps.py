"""Each mishap with the cards, as a short story."""

import pytest
from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.table.watcher import Watcher
from tests.support.laid_table import LaidTable
from tests.support.one_deal import ANN, BOB, CRIB, OPENING, REST, TRUTH, finish, is_scored_unaided
from tests.support.talk import game


@pytest.fixture
def at(table):
    return LaidTable(table)


def test_a_tidy_deal_needs_no_tap_and_no_revision(at):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    finish(at)
    assert is_scored_unaided(at) and not at.reasons


@pytest.mark.parametrize("covered", ["", ", Bob ?"], ids=["unseen", "unread"])
def test_a_covered_card_turns_up_in_the_show(at, covered):
    at.lay(f"{OPENING}{covered}, {REST}")
    finish(at)
    assert is_scored_unaided(at)


@pytest.mark.parametrize(
    ("seen", "anns", "bobs"),
    [
        ("KH, Ann QC, Bob AH, Ann 7H, Bob 4D, Ann 7D, Bob 5D, Ann 7C", "QC 7H 7D 7C", "5D AH 4D 9H"),
        ("5H, Ann 9S, Bob KC, Ann AD, Bob QH, Ann 3H, Bob TH, Bob 8C", "9S AD 3H TD", "KC QH TH 8C"),
    ],
)
def test_a_missed_card_that_fits_in_two_places_is_asked_about(at, seen, anns, bobs):
    at.lay(seen)
    at.lay_out("Ann", anns)
    at.lay_out("Bob", bobs)
    at.lay("Bob 6C, Bob 2C, Bob AC, Bob QD", 1)
    at.wait(6)
    assert (at.game.deal.number, at.watcher.question.kind) == (1, "which")


def test_a_wide_hand_is_one_hand_though_its_two_ends_are_read_first(at):
    at.lay(f"{OPENING}, {REST}")
    at.lay_out("Ann", ANN)
    at.take(BOB)
    at.wait(2)
    for card, x in {"8S": 0.68, "6C": 0.32, "5D": 0.58, "QH": 0.43}.items():
        at.put(card, place=(x, 0.2))
    at.wait(1)
    assert at.cards == "9H 7C 8S 8D 6C KS 5D 4S QH"


def test_a_card_that_is_taken_back_and_one_undo_that_takes_the_revision_back(at):
    at.lay(OPENING)
    at.take("8D")
    at.wait(2)
    assert (at.reasons, at.game.scores) == (["Ann took back the 8♦"], (0, 2))
    at.enter(do.Undo())
    at.wait(5)
    assert (at.cards, at.game.scores) == ("9H 7C 8S 8D", (2, 2))


def test_the_last_card_of_a_count_is_turned_down_on_top_of_the_others(at):
    at.lay(f"{OPENING}, Bob 6C")
    at.take("7C 8S 8D", taken=False)
    at.take("6C")
    at.wait(3)
    assert (at.cards, at.reasons) == ("9H 7C 8S 8D 6C", [])


def test_another_card_in_place_of_one_taken_back(at):
    at.lay(OPENING)
    at.take("8D")
    at.lay("Ann 4S")
    assert (at.game.scores, at.game.deal.count, at.asked) == ((0, 2), 19, [])


@pytest.mark.parametrize(("cut", "dealer"), [("Ann JD, Bob 3C", 1), ("Bob JD, Ann 3C", 0)])
def test_the_cut_for_the_deal_scores_nothing_and_the_lowest_deals(at, cut, dealer):
    at.lay(cut)
    assert at.cards == ""
    at.sweep()
    at.lay(f"JH, {('Bob', 'Ann')[dealer]} 7C")
    assert (at.cards, at.game.deal.dealer, at.game.scores[dealer], at.asked) == ("JH 7C", dealer, 2, [])


def test_a_card_dropped_in_the_dealing_does_not_stay_as_the_starter(at):
    at.lay("JC")
    at.take("JC")
    at.wait(5)
    at.lay(OPENING)
    assert (at.cards, at.game.scores, at.reasons) == ("9H 7C 8S 8D", (2, 2), ["The J♣ was not the starter"])


def test_after_a_restart_the_entries_are_facts_and_what_lies_there_is_matched(at):
    at.lay(OPENING)
    at.watcher = Watcher(at.table)
    at.lay(f"Bob 6C, {REST}")
    finish(at)
    assert is_scored_unaided(at)


def test_the_starter_is_picked_up_with_the_hands(at):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    at.sweep(8)
    at.lay_out("Ann", f"{ANN} 9H")
    finish(at)
    assert is_scored_unaided(at)


def test_a_rematch_with_cards_still_out(at):
    at.lay(OPENING)
    at.table.start(at.game.setup)
    at.wait(5)
    at.lay("Ann 8D", 1)  # as they are pushed together
    at.sweep()
    at.lay("7C, Ann 2D")
    assert (at.cards, at.asked, at.reasons) == ("7C 2D", [], [])


def test_cards_that_are_laid_to_set_the_camera_up_do_not_count_or_move_the_names(at):
    places = at.watcher.places
    at.put("JD", place=(0.9, 0.5))
    at.put("5C", "Bob")
    at.watcher.see(tuple(at.detections.values()), at.now, is_a_test=True)
    at.wait(10)
    assert (at.cards, at.watcher.places) == ("", places)


def test_a_starter_and_a_lead_that_were_both_in_the_last_deal(at):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    finish(at)
    at.sweep()
    at.lay("8S, Bob 7C, Ann 2D", 1)
    assert at.cards == "8S 7C 2D"


@pytest.mark.parametrize("seen_before", range(4), ids=["the cut", "the starter", "the show", "the crib"])
def test_a_fleck_in_the_table_that_looks_a_little_like_a_card(at, seen_before):
    steps = [
        lambda: (at.lay("Ann JD, Bob 3C"), at.take("JD 3C"), at.wait(10)),
        lambda: at.lay(f"{OPENING}, Bob 6C, {REST}"),
        lambda: (at.lay_out("Ann", ANN), at.lay_out("Bob", BOB), at.take(BOB)),
        lambda: (at.wait(8), at.lay_out("Bob", CRIB)),
    ]
    steps.insert(seen_before, lambda: at.put("9C TC:0.5 9S:0.5", "Ann", card_log_odds=2))
    for step in steps:
        step()
    at.wait(5)
    assert is_scored_unaided(at)


@pytest.mark.parametrize("card_log_odds", [4, 5])
def test_a_fleck_on_a_bare_table_is_not_the_starter(at, card_log_odds):
    at.put("JC", place=(0.95, 0.5), card_log_odds=card_log_odds)
    at.wait(10)
    at.lay(OPENING)
    assert (at.cards, at.reasons) == ("9H 7C 8S 8D", [])


@pytest.mark.parametrize(("card", "pause"), [("5S", 1), ("Bob 5S", 2.25)], ids=["at once", "beside it"])
def test_the_next_card_of_the_pack_is_turned_up_after_the_crib(at, card, pause):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    at.lay_out("Ann", ANN)
    at.lay_out("Bob", BOB)
    at.take(BOB)
    at.lay("Bob 2C, Bob 3D, Bob JS, Bob AH", 0)
    at.wait(pause)
    at.lay(card, 10)
    assert is_scored_unaided(at)


def test_one_card_too_many_before_a_slow_crib_is_asked_about(at):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    at.lay_out("Ann", ANN)
    at.lay_out("Bob", BOB)
    at.take(BOB)
    at.lay("5S, Bob 2C, Bob 3D, Bob JS, Bob AH", 2)
    at.wait(10)
    assert (at.game.deal.number, at.asked) == (1, ["Which is right?"])


@pytest.mark.parametrize("seconds", [1, 4, 12])
def test_a_misread_corner_in_a_hand_is_not_the_start_of_the_crib(at, seconds):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    at.lay_out("Ann", ANN)
    at.take(BOB)
    at.wait(2)
    for card in (*BOB.split(), "JH QH:7"):
        at.put(card, "Bob")
    at.wait(seconds)
    at.take("JH")
    at.wait(4)
    at.take(BOB)
    at.wait(4)
    at.lay_out("Bob", CRIB)
    assert is_scored_unaided(at) and not at.reasons


def test_hands_that_waited_for_a_missed_card_are_pegged_without_the_pause_for_counting(at):
    at.lay(f"{OPENING}, {REST}")
    at.lay_out("Ann", ANN)
    at.wait(4)
    at.take(BOB)
    at.wait(10)
    for card in BOB.split():
        at.put(card, "Bob")
    at.wait(5.5)
    assert at.game.deal.hands_shown == 2


def test_a_table_of_faint_cards_is_not_a_bare_one(at):
    for each in f"{OPENING}, Bob 6C, {REST}".split(", "):
        at.put(each[-2:], each[:-3], card_log_odds=5)
        at.wait(3)
    assert (at.cards, at.asked) == ("9H 7C 8S 8D 6C KS 5D 4S QH", [])


def test_one_card_that_is_seen_again_beside_a_new_one_is_no_show(at):
    at.lay(OPENING)
    at.put("8S", "Bob")
    at.lay("Bob 6C", 0.25)
    assert at.cards == "9H 7C 8S 8D 6C"


def test_a_shared_pile(at):
    at.lay("9H")
    for card in ("7C", "8S", "8D", "6C", "KS", "5D", "4S", "QH"):
        at.put(card, place=(0.5, 0.5))
        at.wait(2.5)
    finish(at)
    assert is_scored_unaided(at)


def test_two_cards_that_land_together_are_in_the_order_of_the_turns(at):
    at.lay("9H")
    at.put("8S", "Bob")
    at.put("7C", "Ann")
    at.wait(1)
    assert at.cards == "9H 7C 8S"


def test_a_misreading_is_put_right_by_the_show(at):
    at.lay(f"{OPENING}, Bob 5C 6C:4, {REST}")
    at.take("5C")
    finish(at)
    assert is_scored_unaided(at) and at.reasons == ["The 5♣ was the 6♣"]


def test_no_deal_is_closed_on_a_doubt_and_the_answers_are_the_hypotheses(at):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    finish(at, "2C, 3D, JS, 4H AH:1")
    assert (at.game.deal.number, at.asked) == (1, ["Which is right?"])
    at.answer("A♥ in the crib")
    at.wait(8)
    assert (at.game.scores, at.game.deal.number) == (TRUTH, 2)


def test_nobody_wins_on_a_doubt_and_a_better_look_ends_the_question(table):
    at = LaidTable(table, head_start=(0, 119))
    at.lay("9H, Ann 7C")
    at.lay("Bob 8S 3S:4", 8)
    assert (at.game.winner, at.asked) == (None, ["Which card came after the 7♣?"])
    key, detection = at.detections.popitem()
    at.detections[key] = replace(detection, candidates=detection.candidates[:1])
    at.wait(1)
    assert (at.game.winner, at.question) == (1, None)


def test_a_table_that_is_cleared_in_mid_deal_is_asked_about_once_it_goes_on(at):
    at.lay(OPENING)
    at.sweep()
    at.lay("3C", 3)
    assert at.asked == ["The table was cleared. Did the 3♣ begin a new deal?"]
    at.answer("Misdeal")
    at.wait(2)
    assert (at.cards, at.game.scores) == ("3C", (0, 0))


def test_a_table_that_sits_the_other_way_round_is_scored_and_asked_once_who_dealt(at):
    at._places = at._places[::-1]
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    finish(at)
    at.answer("Bob deals")
    at.wait(10)
    assert (at.game.scores, at.game.deal.number, at.watcher.places[0][1] < 0.5) == (TRUTH, 2, True)


@pytest.mark.parametrize(
    "cards",
    [
        "Ann 7C, Bob 8S, Ann 8D, Ann 4S, Bob 6C, Ann KS, Bob 5D, Bob QH",
        "Ann KS, Bob QH, Ann 7C, Bob 8S, Ann 8D, Bob 6C, Ann 4S, Bob 5D",
    ],
)
def test_a_renege_is_entered_as_it_was_played_for_the_table_to_rule_on(at, cards):
    at.lay(f"9H, {cards}")
    at.lay_out("Ann", ANN)
    tapped = game(f"starter 9H / play {cards}")
    assert (at.game.deal.hands, at.game.deal.reneges, at.asked) == (
        tapped.deal.hands,
        tapped.deal.reneges,
        [],
    )


@pytest.mark.parametrize("crib_is_laid_by", ["Ann", "Bob"])
def test_when_the_dealer_leads_the_crib_is_whoever_lays_it_out(at, crib_is_laid_by):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    finish(at)
    at.sweep(20)
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    at.lay_out("Bob", BOB)
    at.lay_out("Ann", ANN)
    at.take(ANN + BOB)
    at.lay_out(crib_is_laid_by, CRIB)
    at.wait(10)
    assert (at.game.deal.number, at.game.scores) == (3, {"Ann": (21, 27), "Bob": (14, 34)}[crib_is_laid_by])


def test_a_jack_that_is_dropped_in_the_dealing_wins_no_game(table):
    at = LaidTable(table, head_start=(0, 119))
    at.lay("JC", 4)
    at.take("JC")
    at.wait(10)
    at.lay("9H, Ann 7C")
    assert (at.cards, at.game.scores) == ("9H 7C", (0, 119))


def test_the_same_starter_on_the_same_spot_in_the_next_deal(at):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    finish(at)
    at.take(taken=False)
    at.wait(15)
    at.uncover("9H")  # as it looks to the tracker
    at.lay("Bob 7C, Ann 2D")
    assert (at.cards, at.asked) == ("9H 7C 2D", [])


def test_a_card_that_was_left_out_is_covered_and_uncovered_in_the_next_deal(at):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    finish(at)
    at.take(f"9H {ANN} 2C 3D JS")
    at.wait(10)
    at.lay("5S")
    at.take("AH", taken=False)
    at.lay("Bob 7H, Ann 8C", 4)
    at.uncover("AH")
    at.lay("Bob 9D")
    assert at.cards == "5S 7H 8C 9D"


def test_a_finished_deal_is_hidden_and_seen_again(at):
    at.lay(f"{OPENING}, Bob 6C, {REST}")
    finish(at)
    at.take(taken=False)
    at.wait(8)
    for card in ("9H", *CRIB.split()):
        at.uncover(card, 0.5)
    at.wait(5)
    assert (at.cards, at.game.scores) == ("", TRUTH)
