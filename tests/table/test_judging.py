"""What a submission comes to, when the table has moved, or it has waited, or the camera was there first."""

import pytest

from cribpi.rules import actions as do
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import Setup
from cribpi.rules.spelling import read_card
from cribpi.table.faults import Fault
from cribpi.table.judging import Stale, Submission
from cribpi.table.moments import moments
from cribpi.words.problems import explain
from tests.support.talk import actions, submit

COUPLE = Setup(("Ann", "Bob"), 1)


@pytest.fixture
def at_22(table):
    table.start(COUPLE)
    return submit(table, *actions("starter 9 / play Ann K, Bob 5, Ann 4, Bob 3"))


def tap(table, seen_at, seat, card, **more):
    key, moment = do.CardKey(read_card(card), seat), moments(seen_at.stored).get(f"cards{seat}", "")
    return table.submit(Submission(key, "phone", revision=seen_at.revision, moment=moment, **more))


def cards(table):
    return " ".join(str(step.action.card) for step in table.now.stored.history.deal_steps())


def test_a_card_that_was_overtaken_is_not_laid_out_of_order(table, at_22):
    tap(table, at_22, 1, "3")
    with pytest.raises(Refusal, match="passed_over"):
        tap(table, at_22, 0, "2")
    assert not table.now.game.deal.reneges


def test_no_go_is_inferred_from_a_tap_that_waited(table, at_22):
    with pytest.raises(Stale, match="waited"):
        tap(table, at_22, 1, "3", is_late=True)
    assert table.now is at_22


def test_a_late_tap_that_had_got_through_is_answered_as_taken(table, at_22):
    taken = tap(table, at_22, 0, "2", id="once")
    assert tap(table, at_22, 0, "2", id="once", is_late=True) is taken


def test_two_players_who_both_tap_next_deal_pass_it_once(table):
    table.start(COUPLE)
    submit(table, do.Peg(0, 2), do.NextDeal(), source="phone")
    with pytest.raises(Refusal) as caught:
        submit(table, do.NextDeal(), source="phone")
    assert explain(caught.value, table.now.names) == "The deal has just passed to Ann."


def test_the_apis_undo_stays_within_its_match(table):
    table.start(COUPLE)
    table.start(COUPLE)
    with pytest.raises(Refusal, match="nothing_to_undo"):
        submit(table, do.Undo())
    assert submit(table, do.Undo(), source="phone").stored.id == 1


@pytest.fixture
def seen(table):
    table.start(COUPLE)
    return submit(table, *actions("starter 9H / play Ann 7C"), source="camera")


def test_a_habit_tap_is_the_cameras_card_however_late_and_only_once(table, seen):
    submit(table, *actions("play Bob 8S"), source="camera")
    assert (tap(table, seen, 0, "7").notice.code, cards(table)) == ("seen_already", "9H 7C 8S")
    tap(table, table.now, 0, "7")
    assert cards(table) == "9H 7C 8S 7"


def test_undo_after_a_habit_tap_takes_back_the_tap_before_the_cameras_card(table, seen):
    tap(table, seen, 0, "7")
    assert (submit(table, do.Undo(), source="phone").notice.code, cards(table)) == ("only_the_tap", "9H 7C")
    assert (tap(table, table.now, 0, "7").notice.code, cards(table)) == ("seen_already", "9H 7C")
    for _ in range(2):
        submit(table, do.Undo(), source="phone")
    assert cards(table) == "9H"


def test_a_buttons_undo_is_not_spent_on_a_tap_that_it_cannot_name(table, seen):
    tap(table, seen, 0, "7")
    submit(table, do.Undo(), source="button")
    assert cards(table) == "9H"


@pytest.mark.parametrize("card", ["7", "9"])
def test_another_players_tap_of_a_rank_that_the_camera_entered_is_a_card(table, seen, card):
    tap(table, seen, 1, card)
    assert cards(table) == f"9H 7C {card}"


@pytest.mark.parametrize(
    "stop",
    [
        lambda table: table.prefer(camera=False),
        lambda table: table.report("camera", Fault("camera", "camera_frozen")),
    ],
)
def test_no_tap_is_swallowed_while_the_camera_is_down(table, seen, stop):
    stop(table)
    tap(table, seen, None, "7")
    assert (cards(table), table.now.game.scores) == ("9H 7C 7", (0, 2))
