"""With a phone each, only the player who is due has keys, and each phone sends one tap at a time. Bob deals."""

import re

import pytest

from tests.support.talk import DEAL, PLAY


def cards_entered(server):
    return "".join(entry["action"].get("card", "") for entry in server.state()["entries"])


def has_keys(phone):
    return phone.page.locator(".pad .key:not(.quiet)").filter(visible=True).count() > 0


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("lines", "owners"),
    [
        ("", [False, True]),
        ("starter 5", [True, False]),
        ("starter 5 / play Ann 7", [False, True]),
        (PLAY, [True, False]),
        (f"{PLAY} / show Ann", [False, True]),
        (f"{PLAY} / show Ann / show Bob", [False, True]),
        (f"{PLAY} / show Ann / show Bob / crib K K 9 A", [False, True]),
        (DEAL, [True, False]),
        ("peg Ann 121", [False, True]),
    ],
    ids=[
        "starter",
        "lead",
        "reply",
        "Ann’s hand",
        "Bob’s hand",
        "crib’s cards",
        "crib",
        "next starter",
        "rematch",
    ],
)
def test_a_phone_has_keys_only_for_what_is_its_own(couple, server, lines, owners):
    state = server.play(lines)
    for phone in couple:
        phone.shows(state)
    assert list(map(has_keys, couple)) == owners


def test_only_the_player_who_counts_first_begins_the_count(couple, server):
    server.ok("/api/preferences", {"scoring": "numbers"})
    ann, bob = couple
    bob.sees("Ann counts first")
    assert bob.button("Count the hands").count() == 0
    ann.tap("Count the hands")
    bob.sees("Ann’s hand")
    assert bob.button("8").count() == 0
    bob.tap("1")  # for the last card, which Ann's tap had overtaken
    ann.sees("1", ".others")
    ann.tap("8")
    bob.sees("Your hand?")
    assert server.scores() == [8, 1]


@pytest.mark.sweep
@pytest.mark.parametrize("sees_the_first", [True, False])
def test_undo_names_what_it_takes_back_and_two_players_do_it_once(couple, server, sees_the_first):
    before, name = server.play("starter 5 / play Ann 7, Bob 8"), "Undo: Bob plays 8"
    ann, bob = couple
    bob.shows(before)
    spot = bob.spot(name)
    bob.stop_the_clock()
    bob.set_hidden(not sees_the_first)
    ann.tap(name)
    ann.settled()
    if sees_the_first:
        bob.sees("Undo: Ann plays 7")
        bob.page.clock.run_for(1000)
    bob.touch(spot)
    bob.sees("Not entered: Undo")
    assert cards_entered(server) == "57"


def test_the_other_phone_says_whose_card_it_is_waiting_for_and_go_is_a_key(couple, server):
    ann, bob = couple
    ann.shows(server.play("starter 5 / play Ann K, Bob Q, Ann 9"))
    ann.sees("Waiting for Bob’s card")
    bob.sees("Your card, or Go")
    bob.card("4")
    bob.sees("Not entered: 4. I have 29, so the 4 would pass 31. Tap Go")
    for phone in (bob, ann):
        phone.enter({"type": "go"})
    assert (server.scores(), server.state()["turn"], server.state()["warnings"]) == ([1, 0], 1, [])


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("lines", "last", "key", "scores"),
    [("starter 5", "play Ann 7", "8", [0, 2]), (PLAY, "show Ann", "Peg 8", [7, 11])],
)
def test_a_key_is_live_the_moment_that_its_player_is_due(couple, server, lines, last, key, scores):
    _, bob = couple
    bob.shows(server.play(lines))
    bob.stop_the_clock()
    bob.shows(server.play(last))
    bob.button(key).tap(force=True)
    bob.settled()
    assert (server.scores(), bob.not_entered) == (scores, [])


def test_a_card_in_a_dropout_is_entered_and_one_behind_it_is_listed(couple, server):
    _, bob = couple
    bob.shows(server.play("starter 5 / play Ann 7"))
    bob.context.set_offline(True)
    for card in "74":
        bob.card(card)
    bob.sees("Waiting to send: 7")
    bob.sees("Not entered: 4. This phone was still sending an earlier tap.")
    bob.context.set_offline(False)
    bob.settled()
    assert (cards_entered(server), server.scores(), bob.not_entered) == ("577", [0, 2], ["4"])


def test_points_that_another_phone_pegged_meanwhile_are_not_pegged_twice(couple, server):
    ann, bob = couple
    server.ok("/api/preferences", {"scoring": "numbers"})
    bob.sees("More")
    bob.context.set_offline(True)
    bob.tap("8", "#near-pad")
    ann.choose("Seating", "One scorekeeper")
    ann.page.locator(".view-keeper").wait_for()
    for key in ("More for Bob", "Bob pegs 8"):
        ann.tap(key, "#near-pad")
    ann.settled()
    bob.context.set_offline(False)
    bob.sees("Now: Ann 0, Bob 8. Last entered: Bob pegs 8.", "#not-entered")
    assert (server.scores(), bob.not_entered, "again" in bob.text) == ([0, 8], ["8"], False)


def test_points_that_waited_are_entered_though_the_other_side_has_pegged(couple, server):
    ann, bob = couple
    server.ok("/api/preferences", {"scoring": "numbers"})
    bob.sees("More")
    bob.context.set_offline(True)
    bob.tap("8", "#near-pad")
    ann.tap("3", "#near-pad")
    ann.settled()
    bob.context.set_offline(False)
    bob.settled()
    assert (server.scores(), bob.not_entered) == ([3, 8], [])


def test_nothing_is_inferred_for_a_silent_phone_after_a_restart(couple, server):
    ann, bob = couple
    before = server.play("starter 9 / play Ann K, Bob Q, Ann 2, Bob 3")
    bob.shows(before)
    ann.context.set_offline(True)
    server.restart()
    bob.sees("Waiting for Ann’s card")
    assert (has_keys(bob), server.state()["entries"]) == (False, before["entries"])


def test_the_bar_keeps_its_place_on_every_screen(couple, server):
    ann, spots = couple[0], set()
    for lines in ("starter 5", PLAY.partition("/")[2], "show Ann", "show Bob", "peg Ann 121"):
        ann.shows(server.play(lines))
        spots.add(ann.spot(re.compile("^Undo")))
    assert len(spots) == 1


def test_a_dialog_stays_open_while_its_phone_is_still_sending(couple, server):
    ann, _ = couple
    ann.shows(server.play("starter 5 / play Ann 7, Bob 8"))
    ann.page.route("**/api/actions*", lambda route: route.abort())
    ann.card("9")
    for name in ("Fix 8", "Remove"):
        ann.edit(name)
    ann.tap("Done")
    ann.sees("Not entered: Done. This phone was still sending", "#dialog")
