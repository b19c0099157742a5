"""Counting by touch, large print, speech, and what real phones need."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support import solo
from tests.support.phone import Phone
from tests.support.serving import eventually
from tests.support.talk import DEAL, PLAY

LISTEN = "window.said = []; speechSynthesis.speak = (utterance) => said.push(utterance.text);"
AS_AN_IPHONE = "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })"


def touch(phone, *places):
    for place in places:
        phone.page.locator(f"#touch-card-{place}").tap()


def listening(phone, path="/"):
    phone.context.add_init_script(LISTEN)
    phone.open(path)
    return lambda: phone.page.evaluate("said")


def test_a_child_counts_by_touch_hears_it_and_is_asked_about_suits_in_plain_words(phone, server):
    server.ok("/api/preferences", {"own_count": [0]})
    server.play(PLAY)  # 7 J 8 Q, with a 5
    said = listening(phone)
    phone.choose("Speak the calls", "Close")
    touch(phone, 0, 1)
    phone.sees("7 and J make 17")
    touch(phone, 1, 2, 1, 4)
    phone.tap("That’s all: peg 4")
    phone.sees("There is more. What makes 15 with the Q?")
    server.ok("/api/preferences", {"brightness": 50})  # which draws the page again
    touch(phone, 3, 4)
    phone.tap("That’s all: peg 6")
    phone.tap("My jack has the starter’s suit")
    phone.sees("7 is right.")
    assert [each for each in said() if each.startswith("Fifteen")] == [
        "Fifteen two",
        "Fifteen four",
        "Fifteen six",
    ]


def test_under_muggins_touching_gives_no_hint(pick_up, server):
    server.new_game(missed="muggins", counts="checks")
    server.play(PLAY)
    phone = pick_up()
    touch(phone, 0, 2)
    phone.sees("That’s all: peg 2")
    expect(phone.button("Hint")).to_have_count(0)
    assert b"hinted" not in server.request("/dialogs/touch?do=hint").body
    phone.tap("That’s all: peg 2")
    phone.tap("None of these")
    phone.sees("Ann claims 2.")


def test_a_practice_hand_works_the_same_way(phone):
    phone.open("/counter/practice?cards=2C+2D+9H+KS+7D")
    phone.tap("Hint")
    phone.sees("Is there another card like the 2♣?")
    touch(phone, 0, 1)
    phone.tap("That’s all: 2")
    phone.tap("2 is right. Another hand")
    phone.sees("That’s all: 0")


def test_large_print_and_speech_are_chosen_at_set_up_and_speech_is_unlocked_on_each_page(pick_up):
    phone = pick_up(size=(360, 550))
    said = listening(phone)
    for name in ("Large print", "Speak the calls"):
        phone.tap(name)
        expect(phone.button(name)).to_have_attribute("aria-pressed", "true")
    phone.tap("Start")
    phone.card("J")
    eventually(lambda: len(said()) == 2)
    assert said() == ["", "Player 1: two for his heels"]
    phone.card("7", seat=1)
    phone.sees("Player 2 plays 7")
    assert (
        phone.page.evaluate("parseFloat(getComputedStyle(document.querySelector('#far .call')).fontSize)")
        >= 24
    )


def test_against_the_board_the_voice_names_every_card(in_process):
    server, heard = in_process(constants=solo.NO_WAITING), []
    solo.start(server, dealer=1)

    def listen(tap):
        heard.append(json.loads(re.search("data-page='(.*?)'", solo.screen(server))[1])["spoken"])
        return tap["type"] == "show_crib"

    solo.play_until(server, listen)
    assert (heard[0].count(" of "), "Choose two cards" in heard[0]) == (6, True)
    assert re.match(r"Starter \w+ of \w+\..*Your lead", heard[1])
    assert re.search(r"The board’s hand: (\w+ of \w+\W+(and )?){4}", heard[-2])


def test_zoomed_in_every_key_can_be_reached(pick_up, server):
    server.new_game()
    phone = pick_up(size=(240, 367))
    phone.page.mouse.move(100, 100)
    phone.page.mouse.wheel(0, 600)
    expect(phone.button("Undo", "#near-pad")).to_be_in_viewport(ratio=0.95)


def test_on_an_iphone_staying_awake_is_a_choice_and_its_video_is_one_that_webkit_respects(pick_up, server):
    server.new_game()
    phone = pick_up(first_visit=True)
    phone.context.add_init_script(AS_AN_IPHONE)
    phone.open("/")
    expect(phone.page.locator("#awake")).to_have_count(0)
    phone.choose("Keep the screen on")
    phone.page.wait_for_function("() => document.getElementById('awake')?.webkitAudioDecodedByteCount > 0")
    assert phone.page.evaluate("[awake.muted, awake.loop, awake.paused]") == [False, False, False]
    phone.page.evaluate("awake.currentTime = awake.duration - 1")
    phone.page.wait_for_function("() => awake.currentTime < 2 && !awake.paused")


def test_the_counter_corrects_a_card_recounts_on_a_tick_and_keeps_its_keys_in_reach(pick_up):
    phone = pick_up(size=(360, 550))
    phone.open("/counter?cards=2H 4H 6H 9H KS")
    phone.tap("Fix 9♥")
    phone.tap("8")
    phone.sees("4 points")
    for suit, points in (("spades", "0 points"), ("hearts", "4 points")):
        phone.tap(suit)
        phone.sees(points)
    expect(phone.button("spades")).to_be_in_viewport(ratio=1)
    phone.page.get_by_label("These five are the crib").check()
    phone.sees("0 points")
    phone.open("/counter?cards=5 5 5 K")
    phone.sees("That is four cards")
    phone.page.get_by_label("Five-card").check()
    phone.sees("14 points")


def test_a_grade_that_is_asked_for_appears_under_the_finger(phone, server):
    server.play(f"{DEAL} / peg Ann 121")
    phone.open("/history/1#deal-1")
    phone.page.locator("#coach:not([data-poll])").wait_for(state="attached")
    cards = phone.page.get_by_role("group", name="Ann threw").get_by_role("button")
    cards.nth(0).tap()
    before = cards.nth(1).bounding_box()["y"]
    cards.nth(1).tap()
    phone.sees("Throw", "#coach")
    assert cards.nth(1).bounding_box()["y"] == pytest.approx(before, abs=2)


def test_settings_follow_another_phone(phone, server):
    phone.open("/settings")
    server.ok("/api/preferences", {"brightness": 35, "colour": {"side": 0, "colour": "red"}})
    expect(phone.page.get_by_label("Brightness")).to_have_value("35")
    expect(phone.page.locator("select").first).to_have_value(re.compile("red"))


def test_a_table_that_never_passes_the_deal_is_shown_no_dealer_and_no_turning_points(in_process):
    server = in_process()
    server.new_game(counts="wood")
    assert "dealer</span>" in solo.screen(server)
    server.play("peg Ann 30")
    assert "dealer</span>" not in solo.screen(server)
    server.play("peg Ann 91")
    assert b"chance of winning" not in server.request("/history/1").body


@pytest.mark.sweep
@pytest.mark.parametrize(("layout", "laps"), [("classic", 1), ("long", 0)])
def test_the_phone_draws_the_configured_layout_with_its_second_lap(in_process, layout, laps):
    server = in_process(settings=f'[strip]\nlayout = "{layout}"')
    server.new_game()
    server.play("peg Ann 83")
    small, large = solo.screen(server), server.request("/board").body.decode()
    spot = re.search(r'class="peg amber " transform="translate\((\d+) (\d+)\)', small).groups()
    holes = re.search(r'class="holes" d="(.*?)"', small)[1].split("h0")
    led = re.findall(r'data-led="(\d+)"', large)[holes.index("M{} {}".format(*spot))]
    eventually(lambda: max(pixels := server.pixels()) == pixels[int(led)])
    assert small.count(">5</text>") == 2 - laps


def test_the_demo_says_what_it_is_and_its_first_tap_both_takes_over_and_counts(browser, serve):
    playing = "from cribpi import demo; demo.seconds_before = lambda _: 600; from cribpi.cli import serving; run = serving._run\n"
    server = serve(
        prelude=playing + "serving._run = lambda board, *_: (demo.Demo(board.store, board.table), run(board))"
    )
    phone = Phone(browser, server)
    phone.sees("This is a demo.")
    spot = phone.spot("7", "#near-pad")
    # Another phone's entry holds the keys.
    phone.shows(server.act({"type": "starter", "card": "5"}) and server.act({"type": "undo"}))
    phone.touch(spot)
    expect(phone.page.locator("#demo")).to_have_count(0)
    eventually(lambda: [entry["action"]["card"] for entry in server.state()["entries"]] == ["7"])
    phone.context.close()


def test_in_the_counter_a_correction_may_pass_through_a_double_and_does_not_catch_the_next_hand(phone):
    def tap(selector, then):
        phone.page.locator(selector).tap()
        expect(phone.page.locator("#cards")).to_have_value(then)
        phone.page.wait_for_load_state()

    phone.open("/counter?cards=5H+7H+2C+3D+KS")
    phone.page.get_by_label("Fix 5♥").tap()
    with phone.page.expect_navigation():
        tap("[data-rank='7']", "7♥ 7♥ 2♣ 3♦ K♠")
    with phone.page.expect_navigation():
        tap("[data-suit='♣']", "7♣ 7♥ 2♣ 3♦ K♠")
    tap("[data-rank='9']", "9")
