"""A seat's own taps, when the table has moved while they were on their way."""

import pytest

from cribpi.rules import actions as do
from cribpi.rules import draft
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import Setup
from cribpi.rules.spelling import read_card
from cribpi.table.moments import Seen, moments
from cribpi.table.table import NotYet
from cribpi.words.problems import explain
from tests.support.talk import actions, history


@pytest.fixture
def at_22(table):
    table.start(Setup(("Ann", "Bob"), 1))
    return table.enter(actions("starter 9 / play Ann K, Bob 5, Ann 4, Bob 3"))


def tap(table, seen_at, seat, card, blind=False):
    seen = Seen(moments(seen_at.stored)[f"cards{seat}"], blind)
    return table.submit(do.CardKey(read_card(card), seat), f"tap-{seat}", seen_at.revision, seen=seen)


def test_a_card_that_was_overtaken_is_not_laid_out_of_order(table, at_22):
    tap(table, at_22, 1, "3")
    with pytest.raises(Refusal, match="passed_over"):
        tap(table, at_22, 0, "2")
    assert not table.now.game.deal.reneges


def test_a_go_that_a_waiting_card_implies_is_named_after_it(table, at_22):
    for _ in range(2):
        with pytest.raises(NotYet):
            tap(table, at_22, 0, "Q", blind=True)
    assert (table.now.last_request, table.now.revision) == ("tap-0-go", at_22.revision + 1)


def test_a_misdeal_does_not_repeat_points_that_were_then_set():
    played = history("peg Ann 2 / scores 10 0 / peg Bob 1 / starter 5")
    assert draft.misdeal(played, draft.open_draft(played, 1, 1, False)[0]) == (do.VoidDeal(), do.Peg(1, 1))


def test_two_players_who_both_tap_next_deal_pass_it_once(table):
    table.start(Setup(("Ann", "Bob"), 1))
    table.submit(do.Peg(0, 2))
    table.submit(do.NextDeal(), seen=Seen())
    with pytest.raises(Refusal) as caught:
        table.submit(do.NextDeal(), seen=Seen())
    assert explain(caught.value, table.now.names) == "The deal has just passed to Ann."
