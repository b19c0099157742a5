"""A tap does what the player meant, or nothing; and whatever was not entered is listed."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.phone import OFFLINE
from tests.support.serving import eventually
from tests.support.talk import PLAY


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("path", "name"), [((), "Fix 8"), (("Score sheet",), "Starter 5"), ((), "Menu"), (("Who counts?",), None)]
)
def test_the_second_half_of_a_double_tap_does_nothing_in_the_dialog_that_the_first_opened(
    pick_up, server, path, name
):
    server.new_game()
    before, phone = server.play("starter 5 / play Ann 7, Bob 8"), pick_up(seating="keeper")
    if path:
        phone.choose(*path[: 1 if name else 0])
    phone.page.locator("#dialog[open]" if path else "#screen").wait_for()
    spot = phone.spot(re.compile(name or path[0]), "#dialog" if path else "#screen")
    phone.stop_the_clock()
    title = phone.page.evaluate("document.getElementById('dialog-title')?.textContent")
    phone.touch(spot)
    eventually(lambda: phone.page.evaluate("document.getElementById('dialog-title')?.textContent") != title)
    opened = phone.page.locator("#dialog").inner_text()
    phone.touch(spot)
    for key in phone.page.locator("#dialog button").filter(visible=True).all():
        key.tap(force=True)
    assert (server.state(), phone.page.locator("#dialog[open]").inner_text()) == (before, opened)


def test_a_tap_just_after_the_winning_card_starts_no_rematch(phone, server):
    phone.shows(server.play("scores 0 119 / starter 5 / play Ann 7"))
    phone.stop_the_clock()
    phone.card("8", seat=1)
    phone.sees("Bob wins")
    phone.button("Rematch").tap(force=True)
    assert server.state()["phase"] == "over"


def test_an_untouched_new_game_is_left_from_the_menu_even_after_a_restart(phone, server):
    phone.provoked = OFFLINE
    phone.shows(server.play("peg Ann 121"))
    phone.tap("Rematch")
    phone.sees("Tap the starter")
    server.restart()
    phone.choose("Back to the last game Ann 121, Bob 0")
    phone.sees("Ann wins")


def test_a_rematch_from_a_phone_that_missed_an_update_replaces_nothing(couple, server):
    ann, bob = couple
    ann.shows(server.play("peg Bob 121"))
    ann.set_hidden(True)
    server.new_game()
    bob.enter({"type": "starter", "card": "J"})
    playing = server.state()
    ann.tap("Rematch")
    ann.sees("The game had moved on")
    assert server.state() == playing


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("path", "name"), [("/new", "Play again"), ("/history/1", "Put it back on the table to fix it")]
)
def test_replacing_a_live_game_asks_first_and_tells_the_other_phones(couple, server, path, name):
    ann, bob = couple
    server.play("peg Ann 121")
    server.new_game()
    ann.open(path)
    playing = server.play("peg Bob 33")  # after the page was drawn
    ann.tap(name)
    ann.tap("No, leave it")
    assert server.state() == playing
    ann.tap(name)
    ann.tap("Yes, go ahead")
    bob.sees("The last one (Ann 0, Bob 33) is kept under Games.")


def test_when_both_tap_the_starter_on_one_phone_it_is_not_also_the_lead(phone, server):
    spot = phone.spot("5", "#near-pad")
    phone.stop_the_clock()
    phone.card("5", seat=1)
    phone.page.clock.run_for(1000)
    phone.touch(spot)
    phone.settled()
    assert (len(server.state()["entries"]), phone.not_entered) == (1, ["5"])


def test_a_rank_from_an_abandoned_fix_does_not_carry_over(phone, server):
    server.ok("/api/preferences", {"scoring": "suits"})
    phone.shows(server.play("starter 5H / play Ann 7C"))
    phone.tap("Fix 7♣")
    phone.tap("K", "#edit-pad")
    phone.tap("Close", "#dialog")
    phone.tap("Fix 5♥")
    expect(phone.button("K", "#edit-pad")).to_be_visible()


def test_a_phone_follows_its_player_to_another_seat(couple, server):
    _, bob = couple
    bob.shows(server.new_game(players=["Bob", "Ann"]))
    assert bob.view == "seat0"
    bob.open("/")
    assert bob.view == "seat0"


def test_an_open_settings_page_changes_only_its_own_colour_and_shows_only_what_was_saved(phone, server):
    phone.provoked = OFFLINE
    phone.open("/settings")
    server.ok("/api/preferences", {"colours": ["red", "blue", "white"]})
    phone.page.get_by_label("Second side").select_option("Green")
    expect(phone.page.get_by_label("First side").locator(":checked")).to_have_text("Red")
    expect(phone.page.locator("label.green")).to_have_count(1)
    phone.context.set_offline(True)
    phone.page.get_by_label("Second side").select_option("Violet")
    phone.sees("No connection")
    expect(phone.page.get_by_label("Second side").locator(":checked")).to_have_text("Green")


def test_asking_to_join_says_to_press_only_while_a_press_would_work(pick_up, server):
    watcher = pick_up(joined=False)
    watcher.provoked = OFFLINE
    watcher.open("/join")
    watcher.context.set_offline(True)
    watcher.tap("Ask to join")
    watcher.sees("No connection", "#notice")
    watcher.context.set_offline(False)
    watcher.sees("Now press", "#notice")
    server.ok("/api/join", {"ticket": "another-phone-altogether"})
    watcher.sees("Do not press yet", "#notice")


def test_a_tap_that_is_overtaken_in_a_dialog_is_told_there(phone, server):
    phone.shows(server.play("starter 5 / play Ann 7"))
    for name in ("Fix 7", "Remove"):
        phone.edit(name)
    spot = phone.spot("Done")
    phone.stop_the_clock()
    phone.shows(server.play("peg Bob 1"))
    phone.touch(spot)
    phone.sees("Not entered: Done. Somebody else had just moved.", "#dialog")
    assert phone.not_entered == []


def test_taps_that_were_not_entered_stay_listed_until_they_are_dismissed(phone, server):
    phone.provoked = ["422"]
    phone.shows(server.play("starter 5 / play Ann 7"))
    for card, seat in (("9", 0), ("Go", 0)):
        phone.enter({"type": "play", "card": card, "seat": seat})
    phone.open("/")
    phone.sees("Not entered: 9 · Go.")
    message = phone.page.locator("#not-entered").bounding_box()
    for score in phone.page.locator(".score").all():
        box = score.bounding_box()
        assert box["y"] + box["height"] <= message["y"] or box["y"] >= message["y"] + message["height"]
    phone.tap("Dismiss")
    assert (phone.not_entered, server.state()["count"]) == ([], 7)


def test_no_later_tap_correction_or_game_is_taken_to_answer_a_tap_that_was_not_entered(phone, server):
    phone.provoked = ["422"]
    phone.shows(server.play("starter 5 / play Ann 7"))
    for card, seat in (("9", 0), ("9", 0), ("8", 1), ("9", 0)):
        phone.enter({"type": "play", "card": card, "seat": seat})
    phone.shows(server.play("play Bob 2"))
    phone.sees("Now: Ann 3, Bob 2. Last entered: Bob plays 2.")
    for name in ("Fix 2", "Remove", "Done"):
        phone.edit(name)
    phone.shows(server.new_game())
    assert phone.not_entered == ["9", "9"]


@pytest.mark.sweep
@pytest.mark.parametrize(("gap", "cards"), [(400, 1), (445, 1), (455, 2)])
def test_one_length_tells_a_double_tap_from_a_pair(pick_up, server, gap, cards):
    server.new_game()
    server.play("starter 5")
    phone = pick_up(seating="keeper")
    spot = phone.spot("7")
    phone.stop_the_clock()
    phone.touch(spot)
    phone.page.clock.run_for(gap)
    phone.touch(spot)
    phone.settled()
    assert server.state()["count"] == 7 * cards


def test_on_the_real_clock_a_double_tap_is_one_card_and_the_key_comes_back_by_itself(pick_up, server):
    server.new_game()
    server.play("starter 5")
    phone = pick_up(seating="keeper", real_clock=True)
    phone.ready()
    phone.button("7").evaluate("(key) => [key.click(), key.click()]")
    phone.settled()
    assert server.state()["count"] == 7
    phone.enter({"type": "play", "card": "7"})
    assert server.scores() == [0, 2]


def test_the_late_closing_of_one_question_does_not_answer_the_next(phone):
    answer = phone.page.evaluate(
        """async () => {
            const { agrees } = await import(document.querySelector("script").src.replace("table.js", "controls.js"));
            const [yes, no] = document.querySelectorAll("#question button");
            const first = agrees("First?");
            no.form.requestSubmit(no);
            const second = agrees("Second?");
            await new Promise((resolve) => no.closest("dialog").addEventListener("close", resolve, { once: true }));
            yes.form.requestSubmit(yes);
            return [await first, await second];
        }"""
    )
    assert answer == [False, True]


@pytest.mark.sweep
@pytest.mark.parametrize("seating", ["across", "keeper", "seat1"])
@pytest.mark.parametrize(
    ("lines", "cards"),
    [("", 1), ("starter 9 / play Ann K, Bob Q, Ann 3, Ann go", 1), (f"{PLAY} / show Ann / show Bob", 2)],
    ids=["starter", "play", "crib"],
)
def test_a_double_tap_on_a_rank_is_one_card_outside_the_crib(pick_up, server, seating, lines, cards):
    server.new_game()
    before, phone = server.play(lines), pick_up(seating=seating)
    spot = phone.spot("2", "#far-pad" if seating == "across" else "#near-pad")
    phone.stop_the_clock()
    phone.touch(spot)
    phone.page.clock.run_for(120)
    phone.touch(spot)
    phone.settled()
    assert len(server.state()["entries"]) == len(before["entries"]) + cards


def test_points_and_the_start_of_the_count_that_were_tapped_offline_are_entered_in_order(phone, server):
    phone.provoked = OFFLINE
    server.ok("/api/preferences", {"scoring": "numbers"})
    phone.sees("Count the hands")
    phone.context.set_offline(True)
    for name in ("4", "Count the hands"):
        phone.tap(name, "#near-pad")
    phone.context.set_offline(False)
    phone.settled()
    assert (server.scores(), server.state()["phase"]) == ([4, 0], "show")


def test_a_notice_ends_with_its_cause(phone, server):
    phone.provoked = OFFLINE
    server.ok("/api/simulator", {"plugged_in": False})
    phone.sees("The LED strip is not working", "#notice")
    server.ok("/api/simulator", {"plugged_in": True})
    expect(phone.page.locator("#notice")).to_be_hidden()
    phone.context.set_offline(True)
    phone.tap("Menu")
    phone.sees("No connection to the board.", "#notice")
    phone.context.set_offline(False)
    expect(phone.page.locator("#notice")).to_be_hidden()


def test_a_winning_go_is_lit_only_for_those_who_have_not_said_it(phone, server):
    phone.shows(server.play("scores 120 85 / starter 2 / play Ann 6, Bob K, Ann Q, Bob go"))
    assert [phone.page.locator(f"#{pad}-pad .urgent").count() for pad in ("near", "far")] == [1, 0]


def test_a_slow_second_tap_on_the_cribs_peg_turns_no_starter(phone, server):
    phone.shows(server.play(f"{PLAY} / show Ann / show Bob / crib K K 9 A"))
    phone.stop_the_clock()
    phone.tap("Peg 8")
    phone.sees("Tap the starter")
    phone.page.clock.run_for(800)
    phone.button("K", "#near-pad").tap(force=True)
    assert (phone.page.evaluate("localStorage.outbox ?? '[]'"), server.state()["entries"]) == ("[]", [])
    phone.sees("Not entered: K. It came too soon")
