"""A correction keeps what somebody stated, and may move only what was inferred."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribpi.notation.reader import read_matches
from cribpi.notation.record import Record
from cribpi.notation.writer import with_header, write_body
from cribpi.rules import actions as do
from cribpi.rules import draft as drafts
from cribpi.rules import history as histories
from cribpi.rules import taps
from cribpi.rules.card_parser import read_card
from cribpi.rules.draft_scoring import rescore
from cribpi.rules.setup import Setup
from tests.support.referee import Referee
from tests.support.talk import NAMES, PLAY, actions, from_json, history

WRONG_DEALER = (
    "starter 2 / play Bob 10, Ann 5, Bob 9, Ann 5, Bob 7, Ann K, Bob 8, Ann Q / show Bob / show Ann"
    " / crib 3 3 Q A / show crib"
)


def by_a_scorekeeper(lines, **setup):
    played = history(**setup)
    for action in actions(lines):
        played = histories.apply(played, taps.reseated(played.match.game, action))
    return played


def saved(played, draft):
    rescored = rescore(played, draft)
    assert (rescored.misfit, rescored.lost) == (None, 0)
    return histories.apply(played, rescored.command)


def first_deal(played):
    return drafts.open_draft(played, 1, 1)[0]


def hands(played):
    return ["".join(map(str, hand)) for hand in played.match.game.deal.hands]


@pytest.mark.parametrize(("moved", "scores"), [(0, (14, 19)), (1, (7, 26))])
def test_both_readings_of_a_wrong_dealer(moved, scores):
    played = history(WRONG_DEALER, dealer=0)
    game = saved(played, drafts.with_dealer(played.match.setup, first_deal(played), 1, moved)).match.game
    assert (game.scores, game.deal.dealer) == (scores, 0)


def test_a_lead_out_of_turn_is_exported_and_read_back():
    played = history(WRONG_DEALER, dealer=0)
    played = saved(played, drafts.with_dealer(played.match.setup, first_deal(played), 1, 0))
    record = Record(played.match.setup, ())
    text = with_header(record, write_body(record, played))
    [(_, again)] = read_matches(text)
    assert ("play Bob T out of turn, Ann 5" in text, again.match.game.scores) == (True, (14, 19))


@settings(max_examples=30)
@given(st.integers(0, 999), st.integers(2, 4), st.integers(1, 60))
def test_another_dealer_leaves_every_stated_card_with_its_player_and_can_be_changed_back(
    seed, seats, entries
):
    setup = Setup(NAMES[:seats])
    played = histories.replay(setup, map(from_json, Referee(seed, seats).taps[:entries]))
    draft = first_deal(played)
    kept = drafts.with_dealer(setup, draft, 1, 0)
    rescored = rescore(played, kept)
    after = histories.apply(played, rescored.command)

    def cards(line):
        return [(each.seat, each.card) for _, each in line.entries if isinstance(each, do.Play)]

    assert (rescored.misfit, cards(after)) == (None, cards(played))
    assert drafts.with_dealer(setup, drafts.with_dealer(setup, draft, 1, 1), 0, 0) == draft


def test_a_missed_card_moves_the_scorekeepers_cards_and_not_those_from_a_players_own_pad():
    lines, missed = "starter 5 / play Ann 2, Bob 3, Ann 9", do.Play(0, read_card("4"), by_turn=True)
    kept = by_a_scorekeeper(lines)
    assert hands(saved(kept, drafts.changed(kept, first_deal(kept), 1, 0, (missed,)))) == ["43", "29"]
    stated = history(lines)
    draft = drafts.changed(stated, first_deal(stated), 1, 0, (missed,))
    assert rescore(stated, draft).misfit.action == do.Play(0, read_card("2"))
    assert hands(saved(stated, drafts.by_turn_from(stated, draft, 2))) == ["43", "29"]


@pytest.mark.parametrize("enter", [history, by_a_scorekeeper])
@pytest.mark.parametrize(("later", "count"), [("Ann 9, Bob 3", 12), ("Ann 9", 9)])
def test_the_cards_after_a_dead_one_stay_with_those_who_played_them(enter, later, count):
    played = enter(f"starter 5 / play Ann K, Bob Q, Ann 5, Bob go, Ann 2, Ann go, Bob 4, {later}")
    after = saved(played, drafts.with_dead_card(played, first_deal(played), 7, (do.SettleRenege(False),)))
    assert (hands(after), after.match.game.deal.count) == (hands(played), count)


def test_this_deal_is_the_last_one_until_the_next_has_an_entry():
    assert drafts.latest_deal(history(WRONG_DEALER, dealer=0)) == (1, 1)
    assert drafts.latest_deal(history(f"{WRONG_DEALER} / starter 5", dealer=0)) == (1, 2)


def test_a_misdeal_does_not_repeat_points_that_were_then_set():
    played = history("peg Ann 2 / scores 10 0 / peg Bob 1 / starter 5")
    assert drafts.misdeal(played, first_deal(played)) == (do.VoidDeal(), do.Peg(1, 1))


@pytest.mark.parametrize("enter", [history, by_a_scorekeeper])
def test_trying_another_dealer_loses_nothing_and_says_when_a_hand_must_be_counted_again(enter):
    played = enter(WRONG_DEALER.partition(" / show Ann")[0].replace("5, Bob 7", "5, go, Bob 7"), dealer=0)
    setup, draft = played.match.setup, first_deal(played)
    kept = drafts.with_dealer(setup, draft, 1, 0)
    assert (rescore(played, kept).lost, rescore(played, kept).misfit) == (1, None)
    assert drafts.with_dealer(setup, kept, 0, 0) == draft
    assert saved(played, drafts.with_dealer(setup, kept, 1, 1)).match.game.scores == (7, 4)


def test_a_scorekeepers_deal_does_not_move_the_named_cards_of_the_next():
    played = by_a_scorekeeper("starter 5 / play Ann 7 / next deal")
    for action in actions("starter 2 / play Bob 9, Ann 4"):
        played = histories.apply(played, action)
    assert hands(saved(played, drafts.with_dealer(played.match.setup, first_deal(played), 0, -1))) == [
        "4",
        "9",
    ]


def test_an_amendment_may_repeat_an_entry_as_the_api_shows_it():
    played = by_a_scorekeeper("starter 2 / play Ann 5")
    amend = do.Amend(2, actions=(*actions("play Ann 9"), played.last.action), reseat=True)
    assert hands(histories.apply(played, amend)) == ["9", "5"]


def test_the_dealer_can_be_corrected_after_muggins_on_the_crib():
    played = history(
        f"{PLAY} / show Ann / show Bob / crib K K 9 A / show crib claim 2 / muggins Ann", missed="muggins"
    )
    for moved, scores in ((0, (9, 11)), (-1, (13, 13))):
        rescored = rescore(played, drafts.with_dealer(played.match.setup, first_deal(played), 0, moved))
        assert (rescored.misfit, rescored.game_end.game.scores) == (None, scores)


def test_a_dead_lead_leaves_the_go_that_it_showed():
    played = history("starter 9 / play Ann K, Bob Q, Ann 2, Bob go, Ann 7, Bob 6")
    rescored = rescore(played, drafts.with_dead_card(played, first_deal(played), 6))
    assert played.match.game.scores == rescored.game_end.game.scores == (1, 0)
