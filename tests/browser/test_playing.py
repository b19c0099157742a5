import re

import pytest
from playwright.sync_api import expect

from tests.support.lights import shows_the_pegs
from tests.support.referee import Referee
from tests.support.screens import RENEGE
from tests.support.serving import eventually
from tests.support.talk import DEAL, PLAY, actions, as_a_scorekeeper, as_json


def tap_in(phone, lines):
    for action in actions(lines):
        phone.enter(as_json(action))


@pytest.mark.thorough
def test_a_whole_game_by_taps_from_set_up_to_the_lights_and_a_rematch(pick_up, server):
    phone = pick_up()
    assert phone.page.evaluate("isSecureContext") is False
    phone.page.get_by_role("link", name="Change").tap()
    phone.page.get_by_label("Player 1", exact=True).fill("Ann")
    phone.page.get_by_label("Player 2", exact=True).fill("Bob")
    phone.page.get_by_label("Player 2 deals first").check()
    phone.tap("Start")
    phone.sees("Then tap the starter’s rank")
    referee, phone.taps, taps_by_deal = Referee(11, dealer=1), 0, []
    for tap in referee.taps:
        phone.enter(tap)
        if tap["type"] == "show_crib":
            taps_by_deal.append(phone.taps - sum(taps_by_deal))
    assert (len(taps_by_deal) >= 7, set(taps_by_deal), server.scores()) == (True, {16}, referee.scores)
    phone.sees(f"{['Ann', 'Bob'][referee.winner]} wins")
    eventually(lambda: shows_the_pegs(server))
    phone.tap("Rematch")
    phone.sees("Tap the starter")
    assert (server.scores(), server.state()["dealer"]) == ([0, 0], 1 - referee.winner)


@pytest.mark.sweep
@pytest.mark.parametrize("seats", [3, 4])
def test_a_scorekeeper_enters_a_deal_on_one_pad(pick_up, server, seats):
    phone = pick_up()
    phone.open("/new/setup")
    phone.page.get_by_label("Players", exact=True).select_option(str(seats))
    phone.tap("Start")
    assert phone.view == "keeper"
    referee = Referee(2, seats)
    deal = referee.taps[: 6 + 5 * seats]
    for tap in deal:
        state = server.state()
        while tap["type"] == "play" and state["turn"] != tap["seat"] and state["count"]:
            phone.sees(f"Player {state['turn'] + 1}’s card, or Go")
            phone.enter({"type": "go"})
            state = server.state()
        phone.enter(tap)
    assert (server.state()["phase"], server.scores()) == ("starter", referee.after_each_tap[len(deal)])


def test_five_card_from_set_up(pick_up, server):
    phone = pick_up()
    phone.open("/new/setup")
    phone.page.get_by_text("Change").tap()
    phone.page.get_by_label("Five-card").check()
    phone.tap("Start")
    phone.page.locator("#screen").wait_for()
    referee = Referee(4, target=61, five_card=True)
    taps = referee.taps[: [tap["type"] for tap in referee.taps].index("show_crib") + 1]
    for tap in taps:
        phone.enter({**tap, "type": "go"} if tap["type"] == "go" else tap)
        if tap["type"] == "go" and server.state()["phase"] == "play":
            phone.tap("Go", "#far-pad")
            phone.settled()
    assert (server.state()["setup"]["target"], server.scores()) == (61, referee.after_each_tap[len(taps)])


def test_a_card_is_fixed_once_its_effect_is_shown_and_the_last_deal_stays_in_reach(phone, server):
    phone.shows(server.play(DEAL))
    phone.tap("Fix 7")
    phone.tap("8", "#edit-pad")
    phone.sees("Bob 19 → 20", "#outcome")
    assert server.scores() == [7, 19]
    phone.tap("Done")
    phone.sees("“Ann plays 7” is now “Ann plays 8”.")
    phone.sees("Bob 19 → 20")  # a pair and 31, in place of fifteen and a go
    assert server.scores() == [7, 20]


def test_a_forgotten_nobs_is_added_from_the_score_sheet(phone, server):
    phone.shows(server.play(DEAL))
    phone.choose("Score sheet", "Ann’s hand", "With nobs", "Done")
    phone.sees("Ann 7 → 8")


def test_a_doubled_tap_is_removed_and_a_missed_one_added(phone, server):
    phone.shows(server.play("peg Ann 2 / peg Ann 2 / peg Bob 1"))
    phone.choose("Score sheet", "Ann pegs 2", "Remove", "Done")
    phone.sees("Ann 4 → 2")
    phone.choose(
        "Score sheet", "Bob pegs 1", "Add before", "Points", re.compile("^6$"), re.compile("Ann$"), "Done"
    )
    phone.sees("Ann 2 → 8")


def test_a_fix_that_breaks_a_later_entry_waits_for_the_table_to_agree(phone, server):
    before = server.play(PLAY)
    phone.shows(before)
    phone.tap("Fix 7")
    phone.tap("A", "#edit-pad")
    phone.sees("“Bob plays 3” does not fit. Ann plays next.")
    assert (server.state(), phone.button("Done").is_enabled()) == (before, False)
    for name in ("Bob plays 3", "Remove it and all after it", "Done"):
        phone.tap(name, "#dialog")
    eventually(lambda: server.state()["count"] == 21)


def test_a_refused_card_shows_the_count_and_offers_the_cards(phone):
    phone.provoked = ["422"]
    tap_in(phone, "starter 5 / play Ann 7, Ann 8")
    phone.sees("Not entered: 8. Bob plays next. I have 7. Is a card wrong?")
    phone.tap("Fix")
    expect(phone.button("Ann plays 7", "#dialog")).to_be_visible()


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("choice", "score", "count"), [("Peg the penalty", 2, 30), ("Let it stand", 0, 30), ("Go back", 0, 25)]
)
def test_a_renege_offers_its_choices(phone, server, choice, score, count):
    phone.shows(server.play(RENEGE))
    phone.tap("Renege?")
    phone.tap(re.compile(choice), "#dialog")
    state = eventually(lambda: not (state := server.state())["warnings"] and state)
    assert (state["sides"][0]["score"], state["count"]) == (score, count)


def test_the_way_of_scoring_changes_in_mid_game(phone, server):
    def switch_to(way, new_key):
        phone.choose("Who counts?")
        if way == "Full cards":
            phone.page.get_by_text("More ways").tap()
        phone.page.locator("#dialog").get_by_role("button", name=way).tap()
        phone.page.locator("#near-pad, #total-pad").get_by_text(new_key).wait_for(state="attached")
        if "wooden" not in way:
            phone.tap("Close", "#dialog")
        expect(phone.page.locator("#dialog")).to_be_hidden()

    switch_to("Full cards", "No suit")
    phone.card("5")
    phone.tap("hearts")
    phone.sees("Starter 5♥")
    switch_to("Numbers, then cards", "Count the hands")
    phone.tap("2", "#far-pad")
    phone.tap("Count the hands", "#near-pad")
    phone.sees("Tap the cards in Ann’s hand.")
    tap_in(phone, "hand Ann 5 5 K Q / show Ann")
    switch_to("as on a wooden board", "19+")
    phone.tap("16")
    phone.sees("Your crib?")
    phone.tap("0")
    phone.settled()
    assert (server.scores(), server.state()["dealer"]) == ([20, 18], 0)


def test_counting_your_own_hand_with_muggins(pick_up, server):
    server.new_game(missed="muggins")
    server.ok("/api/preferences", {"own_count": [0]})
    server.play(PLAY)
    phone = pick_up()
    phone.tap("4")
    assert not re.search("Fifteen|Peg|Flush of 4 10", phone.text)
    phone.tap("My jack has the starter’s suit")
    phone.sees("Ann claims 4.")
    assert "Fifteen" not in phone.text
    phone.tap(re.compile("Muggins!"))
    phone.sees("Muggins: Bob takes 3 points.", "#recap")
    phone.button("Fifteen +2", "#recap").last.tap()
    phone.sees("Fifteen six", "#recap")
    phone.tap("Continue")
    phone.sees("Peg 8")
    assert server.scores() == [5, 6]


def test_a_new_game_shelves_the_old_one_and_set_up_remembers_the_table(phone, server):
    server.play("peg Ann 33")
    phone.choose("New game")
    phone.provoked = ["409"]
    phone.tap("Play again")
    phone.sees("A game is on the table: Ann 33, Bob 0.")
    assert server.scores() == [33, 0]
    phone.tap("Yes, go ahead")
    phone.choose("New game")
    assert (server.state()["setup"]["players"], server.scores()) == (["Ann", "Bob"], [0, 0])
    phone.tap("Resume")
    phone.sees("33", "#near")


def test_a_whole_deal_from_the_keyboard(phone, server):
    for keys in ("578j2384q", ["Enter"], ["Enter"], "kk9a", ["Enter"]):
        phone.ready()
        for key in keys:
            if key == "3":
                phone.page.keyboard.press("g")
            phone.page.keyboard.press(key)
        phone.settled()
    assert server.scores() == [7, 19]


def test_one_device_speaks_and_a_correction_gives_only_the_result(phone, pick_up, server):
    phones = [phone, pick_up()]
    for each in phones:
        each.page.evaluate(
            "() => { window.said = []; speechSynthesis.speak = (words) => said.push(words.text); }"
        )
        each.choose("Speak the calls")
        expect(each.button("Speak the calls")).to_have_attribute("aria-pressed", "true")
    expect(phone.button("Speak the calls")).to_have_attribute("aria-pressed", "false")
    for action in ({"type": "starter", "card": "J"}, {"type": "undo"}):
        state = server.act(action)
        for each in phones:
            each.shows(state)
    assert [each.page.evaluate("said.filter(Boolean).slice(1)") for each in phones] == [
        [],
        ["Bob: two for his heels", "Ann 0, Bob 0."],
    ]


def test_the_big_board_draws_the_strips_pixels_and_works_its_buttons(phone, server):
    phone.open("/board")
    phone.button("Second side +1").click()
    phone.sees("Bob pegs 1")
    peg = phone.page.locator('[data-led="119"]').last
    expect(peg).to_have_css("opacity", "1")
    phone.page.get_by_label("Strip plugged in").click()
    phone.sees("The LED strip is not working")
    expect(peg).to_have_css("opacity", "0")


def test_a_scorekeepers_missed_or_doubled_card_moves_the_rest_along(pick_up, server):
    def played():
        return [(entry["action"]["seat"], entry["action"]["card"]) for entry in server.state()["entries"][1:]]

    server.new_game(3)
    server.act(*as_a_scorekeeper("starter 5 / play Ann 4, Bob 9, Cy 2"))
    phone = pick_up()
    phone.tap("Fix 9")
    phone.tap("Add before")
    phone.tap("6", "#edit-pad")
    phone.tap("Done")
    phone.settled()
    assert played() == [(0, "4"), (1, "6"), (2, "9"), (0, "2")]
    phone.tap("Fix 4")
    phone.tap("Remove")
    phone.tap("Done")
    phone.settled()
    assert played() == [(0, "6"), (1, "9"), (2, "2")]


def test_plus_n_is_for_whoever_is_counting(phone, server):
    phone.shows(server.play(f"{PLAY} / show Ann"))
    phone.tap(re.compile("Peg a number"))
    phone.tap("5", "#dialog")
    phone.sees("Bob pegs 5")


def test_a_finished_game_can_be_put_back_after_a_rematch(phone, server):
    server.play("peg Ann 121")
    phone.tap("Rematch")
    phone.sees("Tap the starter")
    phone.open("/history/1")
    phone.tap("Put it back on the table to fix it")
    phone.tap("Undo")
    phone.sees("Undone: Ann pegs 121.")


def test_a_head_start_is_named_at_set_up_and_does_not_pass_to_another_player(phone, server):
    server.new_game(head_start=[0, 20])
    phone.open("/new/setup")
    phone.sees("Bob +20", "#agreed")
    name = phone.page.locator("[name='players[]']").nth(1)
    name.fill("Cy")
    name.blur()
    assert "+20" not in phone.page.locator("#agreed").inner_text()
    phone.page.locator(".start button").tap()
    eventually(lambda: server.state()["setup"]["players"] == ["Ann", "Cy"])
    assert server.scores() == [0, 0]
