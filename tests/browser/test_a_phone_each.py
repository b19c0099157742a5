"""With a phone each, every key has one owner, and a phone that is out of touch takes no taps. Bob deals."""

import re

import pytest
from playwright.sync_api import expect

from cribpi_web.http import presence
from tests.support.serving import eventually
from tests.support.talk import DEAL, PLAY


def cards_entered(server):
    return "".join(entry["action"].get("card", "") for entry in server.state()["entries"])


def has_keys(phone):
    return phone.page.locator(".pad .key:not(.quiet)").filter(visible=True).count() > 0


@pytest.mark.parametrize(
    ("lines", "owners"),
    [
        ("", [False, True]),
        ("starter 5", [True, True]),
        (PLAY, [True, False]),
        (f"{PLAY} / show Ann", [False, True]),
        (f"{PLAY} / show Ann / show Bob", [False, True]),
        (f"{PLAY} / show Ann / show Bob / crib K K 9 A", [False, True]),
        (DEAL, [True, False]),
        ("peg Ann 121", [False, True]),
    ],
    ids=["starter", "play", "Ann’s hand", "Bob’s hand", "crib’s cards", "crib", "next starter", "rematch"],
)
def test_a_phone_has_keys_only_for_what_is_its_own(couple, server, lines, owners):
    state = server.play(lines)
    for phone in couple:
        phone.shows(state)
    assert list(map(has_keys, couple)) == owners


def test_only_the_dealer_passes_the_deal_and_no_number_moves(couple, server):
    server.ok("/api/preferences", {"scoring": "numbers"})
    ann, bob = couple
    bob.sees("Next deal")
    ann.sees("14+")
    spot = ann.spot("12")
    assert ann.button("Next deal").count() == 0
    bob.tap("Next deal")
    ann.sees("Next deal")
    assert ann.spot("12") == spot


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


def test_an_undo_that_took_three_tries_leaves_nothing_listed(couple, server):
    _, bob = couple
    bob.shows(server.play("starter 5 / play Ann 7"))
    spot = bob.spot("Undo: Ann plays 7")
    bob.stop_the_clock()
    bob.shows(server.play("play Bob 8"))
    bob.touch(spot)
    bob.touch(spot)
    assert bob.not_entered == ["Undo"]
    bob.page.clock.run_for(1600)
    bob.touch(spot)
    bob.settled()
    assert (cards_entered(server), bob.not_entered) == ("57", [])


def test_a_go_that_is_tried_again_while_out_of_touch_is_listed_once(couple, server):
    _, bob = couple
    bob.shows(server.play("starter 5 / play Ann K, Bob Q, Ann 9"))
    bob.context.set_offline(True)
    bob.sees("This phone takes no taps")
    for _ in range(2):
        bob.touch(bob.spot("Go"))
    assert bob.not_entered == ["Go"]


def test_a_key_that_enters_nothing_is_listed_only_until_it_works(couple, server):
    _, bob = couple
    bob.shows(server.play("starter 5"))
    spot = bob.spot("Tap for both")
    bob.stop_the_clock()
    bob.shows(server.play("play Ann 7"))
    bob.touch(spot)
    assert bob.not_entered == ["Tap for both"]
    bob.page.clock.run_for(1000)
    bob.touch(spot)
    eventually(lambda: not bob.not_entered)


def test_a_seats_card_is_taken_straight_after_the_other_players(couple, server):
    ann, bob = couple
    bob.shows(server.play("starter 5"))
    spot = bob.spot("8")
    bob.stop_the_clock()
    bob.set_hidden(True)
    ann.enter({"type": "play", "card": "7"})
    bob.touch(spot)
    eventually(lambda: server.scores() == [0, 2])


def test_a_phone_that_is_out_of_touch_says_so_and_no_go_comes_of_its_taps(couple, server):
    ann, _ = couple
    before = server.play("starter 9 / play Ann K, Bob 8, Ann 5, Bob 5")
    ann.shows(before)
    ann.context.set_offline(True)
    ann.sees("This phone takes no taps until it is back.")
    for name in ("4", re.compile("^Undo"), "3"):
        ann.tap(name, "#screen")
    ann.context.set_offline(False)
    expect(ann.page.locator("#out-of-touch")).to_be_hidden()
    assert (server.state(), ann.not_entered) == (before, ["3"])
    ann.enter({"type": "play", "card": "3"})
    assert (server.scores(), ann.not_entered) == ([2, 2], [])


def test_the_other_phone_taps_for_both_until_the_keys_are_taken_back(couple, server):
    ann, bob = couple
    bob.context.set_offline(True)
    ann.tap("Tap for both")
    for card in "578":
        ann.enter({"type": "play", "card": card})
    bob.context.set_offline(False)
    bob.sees("Ann is tapping for you.")
    assert (server.scores(), has_keys(bob)) == ([0, 2], False)
    bob.tap("A phone each")
    ann.sees("Tap for both")
    ann.enter({"type": "play", "card": "J"})
    bob.enter({"type": "play", "card": "2"})
    assert cards_entered(server) == "578J2"


def test_points_that_failed_to_get_through_decide_no_game(couple, server):
    server.ok("/api/preferences", {"scoring": "numbers"})
    before = server.play("scores 119 119")
    for phone in couple:
        phone.shows(before)
        phone.page.route("**/api/actions*", lambda route: route.abort())
        phone.tap("2", "#near-pad")
        phone.sees("No connection")
    for phone in reversed(couple):
        phone.page.unroute("**/api/actions*")
        phone.sees("Not entered: 2. This phone was out of touch")
    assert server.state() == before


def test_a_tap_that_hung_on_its_way_is_not_entered(couple, server):
    _, bob = couple
    before = server.play("starter 9 / play Ann K, Bob 5, Ann 4, Bob 3")
    bob.shows(before)

    def as_if_an_hour_later(route):
        body = route.request.post_data_json
        body["seen"]["at"] -= 3600
        route.continue_(post_data=body)

    bob.page.route("**/api/actions*", as_if_an_hour_later)
    bob.card("3")
    bob.sees("Not entered: 3.")
    assert server.state() == before


def test_the_bar_keeps_its_place_on_every_screen(couple, server):
    ann, spots = couple[0], set()
    for lines in ("starter 5", PLAY.partition("/")[2], "show Ann", "show Bob", "peg Ann 121"):
        ann.shows(server.play(lines))
        spots.add(ann.spot("Tap for both"))
    assert len(spots) == 1


def test_a_dialog_says_when_its_phone_is_out_of_touch(couple, server):
    ann, _ = couple
    ann.shows(server.play("starter 5 / play Ann 7"))
    for name in ("Fix 7", "Remove"):
        ann.edit(name)
    ann.context.set_offline(True)
    ann.tap("Done")
    ann.sees("No connection", "#dialog")


@pytest.mark.parametrize(
    ("lines", "action"),
    [
        ("starter 9 / play Ann K, Bob Q, Ann 2, Bob 3", {"type": "card", "card": "2", "seat": 1}),
        ("scores 119 119", {"type": "peg", "seat": 1, "points": 2}),
    ],
    ids=["a go", "a win"],
)
def test_nothing_is_made_of_the_silence_of_a_phone_that_has_gone(in_process, monkeypatch, lines, action):
    server = in_process()
    server.new_game()
    server.play(lines)
    server.request("/seating/here", {"seat": 0})
    monkeypatch.setattr(presence, "AWAY_SECONDS", -1)
    tap = server.submission(action, seen={"at": 1e12})
    assert server.request("/api/actions", tap).code == (422, "away")
    monkeypatch.setattr(presence, "AWAY_SECONDS", 1000)
    server.ok("/api/actions", tap)
