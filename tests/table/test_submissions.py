"""What a submission comes to, when the table has moved or the camera was there first."""

import pytest

from cribpi.health import Fault
from cribpi.rules import actions as do
from cribpi.rules.card_parser import read_card
from cribpi.rules.refusals import Conflict, Refusal
from cribpi.rules.setup import Setup
from cribpi.table.submissions import Seen, Submission, game_name
from cribpi.words.problems import explain
from tests.support.talk import actions, submit

COUPLE = Setup(("Ann", "Bob"), 1)


@pytest.fixture
def at_22(table):
    table.start(COUPLE)
    return submit(table, *actions("starter 9 / play Ann K, Bob 5, Ann 4, Bob 3"))


def looking_at(snapshot):
    return Seen(snapshot.revision, None, game_name(snapshot.stored), snapshot.game.scores)


def tap(table, seen_at, seat, card, **more):
    return table.submit(Submission(do.CardKey(read_card(card), seat), "phone", looking_at(seen_at), **more))


def peg(table, seen_at, seat, points, **more):
    return table.submit(Submission(do.Peg(seat, points), "phone", looking_at(seen_at), **more))


def cards(table):
    return " ".join(str(step.action.card) for step in table.now.stored.history.deal_steps())


def test_a_card_that_was_overtaken_is_not_laid_out_of_order(table, at_22):
    tap(table, at_22, 1, "3")
    with pytest.raises(Conflict, match="stale"):
        tap(table, at_22, 0, "2")
    assert not table.now.game.deal.reneges


@pytest.mark.parametrize(
    ("seat", "key", "code"),
    [
        (1, do.CardKey(read_card("3"), 1), "out_of_turn"),
        (1, do.Pass(1), "out_of_turn"),
        (0, do.CardKey(read_card("K"), 0), "past_31"),
    ],
)
def test_no_go_is_inferred_from_a_players_own_phone(table, at_22, seat, key, code):
    with pytest.raises(Refusal, match=code):
        table.submit(Submission(key, "phone", looking_at(at_22), own_seat=seat))
    assert table.now is at_22


def test_a_phone_that_enters_for_everybody_still_infers_a_go(table, at_22):
    assert tap(table, at_22, 1, "3").game.deal.passed == {0}


def test_a_tap_that_had_got_through_is_answered_as_taken(table, at_22):
    taken = tap(table, at_22, 0, "2", id="once")
    assert tap(table, at_22, 0, "2", id="once") is taken


def test_two_players_peg_at_once_but_nobody_pegs_the_same_points_twice(table, at_22):
    peg(table, at_22, 0, 3)
    assert peg(table, at_22, 1, 8).game.scores == (3, 13)
    with pytest.raises(Conflict):
        peg(table, at_22, 1, 8)


def test_points_are_for_their_own_game(table):
    first = table.start(COUPLE)
    table.start(COUPLE)
    with pytest.raises(Conflict):
        peg(table, first, 0, 2)


def test_a_card_behind_some_points_is_stale_if_another_phone_moved_before_them(table, at_22):
    tap(table, at_22, 0, "9")
    peg(table, at_22, 1, 1, id="points")
    with pytest.raises(Conflict):
        table.submit(Submission(do.CardKey(read_card("2")), "phone", Seen(at_22.revision + 1, "points")))


def test_two_players_who_both_tap_next_deal_pass_it_once(table):
    table.start(COUPLE)
    submit(table, do.Peg(0, 2), do.NextDeal(), source="phone")
    with pytest.raises(Refusal) as caught:
        submit(table, do.NextDeal(), source="phone")
    assert explain(caught.value, table.now.names) == "The deal has just passed to Ann."


@pytest.mark.parametrize("source", ["api", "phone", "button"])
def test_undo_stays_within_its_match(table, at_22, source):
    table.start(COUPLE)
    with pytest.raises(Refusal, match="nothing_to_undo"):
        submit(table, do.Undo(), source=source)
    assert table.now.match_to_go_back_to == at_22.stored.id


def test_the_way_back_passes_over_an_untouched_game_and_closes_at_the_first_entry(table, at_22):
    table.start(COUPLE)
    assert table.start(COUPLE).match_to_go_back_to == at_22.stored.id
    assert submit(table, do.Peg(0, 1)).match_to_go_back_to is None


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


def test_the_undo_button_also_takes_back_a_habit_tap_before_the_cameras_card(table, seen):
    tap(table, seen, 0, "7")
    submit(table, do.Undo(), source="button")
    assert cards(table) == "9H 7C"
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
        lambda table: table.store.health.report("camera", Fault("camera", "camera_frozen")),
    ],
)
def test_no_tap_is_swallowed_while_the_camera_is_down(table, seen, stop):
    stop(table)
    tap(table, seen, None, "7")
    assert (cards(table), table.now.game.scores) == ("9H 7C 7", (0, 2))


def test_a_tap_from_another_game_is_not_taken_for_a_habit_tap(table, seen):
    table.start(COUPLE)
    submit(table, *actions("starter 9H / play Ann 7C"), source="camera")
    with pytest.raises(Conflict):
        tap(table, seen, 0, "7")


def test_a_revision_is_on_the_disk_before_any_listener_is_woken(table, monkeypatch):
    publish, revisions = table.latest.publish, []

    def record_and_publish(snapshot):
        revisions.append((snapshot.revision, table.store.folder.revision.read()))
        publish(snapshot)

    monkeypatch.setattr(table.latest, "publish", record_and_publish)
    peg(table, table.start(COUPLE), 0, 2)
    assert revisions == [(1, 1), (2, 2)]
