"""Several phones, slow links, dropouts and clumsy fingers."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.phone import OFFLINE
from tests.support.serving import eventually
from tests.support.talk import DEAL, PLAY, actions, as_json

PARSED_AND_STYLED = """() => document.readyState !== "loading"
    && [...document.querySelectorAll("link[rel=stylesheet]")].every((link) => link.sheet)"""


def cards_entered(server):
    return "".join(entry["action"].get("card", "") for entry in server.state()["entries"])


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def held_back(phone, address):
    """The phone's requests to an address wait until the block ends."""
    held, holding = [], True
    phone.page.route(address, lambda route: held.append(route) if holding else route.continue_())
    yield
    holding = False
    for route in held:
        route.continue_()


def test_two_phones_and_a_watcher_stay_in_step(pick_up, server):
    server.new_game()
    ann, bob, watcher = pick_up(seating="seat0"), pick_up(seating="seat1"), pick_up(joined=False)
    assert (ann.view, bob.view, watcher.page.locator(".key").count()) == ("seat0", "seat1", 0)
    for action in map(as_json, actions(DEAL)):
        if action.get("card") == "8" and action["seat"] == 0:  # Bob could not play on 30
            bob.enter({"type": "go"})
        if action.get("card") == "3":  # Ann could not play on 27
            ann.enter({"type": "go"})
        (ann, bob)[action.get("seat", 1)].enter(action)
        state = server.state()
        for phone in (ann, bob, watcher):
            phone.shows(state)
    for phone in (ann, bob, watcher):
        assert [phone.page.locator(f"#player-{seat} .score").inner_text() for seat in (0, 1)] == ["7", "19"]


def test_ten_rapid_taps_on_a_slow_link_arrive_once_and_in_order(phone, server):
    server.new_game(4)
    phone.settled()
    phone.ready()
    phone.slow_down(250)
    spots = [middle_of(phone.button(rank, "#near-pad")) for rank in "9A2A342356"]
    with held_back(phone, "**/api/actions*"):
        for spot in spots[:5]:
            phone.page.touchscreen.tap(*spot)
        expect(phone.page.locator(".key.pending")).to_have_text(["A", "2", "3", "9"])
    for spot in spots[5:]:
        phone.page.touchscreen.tap(*spot)
    phone.settled()
    assert (cards_entered(server), server.state()["count"]) == ("9A2A342356", 27)


def test_undo_takes_an_unsent_slip_out_of_the_queue(phone, server):
    phone.provoked = OFFLINE
    phone.shows(server.play("starter 5"))
    phone.context.set_offline(True)
    for label, seat in (("7", 0), ("7", 0), ("Undo", 0), ("8", 1)):
        phone.card(label, seat)
    phone.context.set_offline(False)
    phone.settled()
    assert cards_entered(server) == "578"


def test_a_double_tap_on_a_two_step_key_makes_only_the_first_step(phone, server):
    server.ok("/api/preferences", {"scoring": "numbers"})
    expect(phone.button("More", "#near-pad")).to_be_enabled()
    spot = middle_of(phone.button("More", "#near-pad"))
    phone.page.clock.install()
    phone.page.clock.pause_at("2100-01-01")
    for _ in range(2):
        phone.page.touchscreen.tap(*spot)
    phone.sees("21", "#near-pad")
    assert (phone.page.evaluate("localStorage.outbox ?? '[]'"), server.scores()) == ("[]", [0, 0])


def test_two_fingers_that_overlap_are_two_taps(phone, server):
    phone.shows(server.play("starter 9"))
    phone.ready()
    session = phone.context.new_cdp_session(phone.page)
    keys = (phone.button("7", "#near-pad"), phone.button("8", "#far-pad"))
    first, second = ({"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(map(middle_of, keys)))
    for kind, points in (
        ("touchStart", [first]),
        ("touchStart", [first, second]),
        ("touchEnd", [first]),
        ("touchEnd", [second]),
    ):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    eventually(lambda: cards_entered(server) == "978")


def test_taps_in_a_dropout_are_kept_across_a_reload_and_sent_once(phone, server):
    phone.provoked = OFFLINE
    phone.enter({"type": "starter", "card": "5"})
    phone.context.set_offline(True)
    phone.card("7", 0)
    phone.card("8", 1)
    phone.sees("No connection")
    phone.sees("7 · 8")
    phone.page.route("**/api/actions*", lambda route: route.abort())
    phone.context.set_offline(False)
    phone.page.reload()
    assert cards_entered(server) == "5"
    phone.page.unroute("**/api/actions*")
    phone.settled()
    assert (cards_entered(server), server.state()["revision"]) == ("578", 4)
    expect(phone.page.locator("#connection")).to_be_hidden()


def test_a_tap_whose_answer_was_lost_counts_once(phone, server):
    phone.provoked = OFFLINE
    phone.shows(server.play("peg Ann 1 / peg Ann 1"))

    def deliver_and_lose_the_answer(route):
        server.ok("/api/actions", route.request.post_data_json)
        route.abort()

    phone.page.route("**/api/actions*", deliver_and_lose_the_answer, times=1)
    phone.tap("Undo", "#near-pad")
    phone.settled()
    assert server.scores() == [1, 0]


def test_a_tap_is_done_once_the_screen_shows_it_however_late_its_answer(phone, server):
    phone.shows(server.play(PLAY))
    phone.ready()
    phone.page.clock.install()
    phone.page.clock.pause_at("2100-01-01")  # so that the phone never gives up waiting and sends it again
    unanswered = []

    def deliver_and_keep_the_answer(route):
        server.ok("/api/actions", route.request.post_data_json)
        unanswered.append(route)

    phone.page.route("**/api/actions*", deliver_and_keep_the_answer, times=1)
    phone.tap("Peg 6")
    phone.sees("Peg 8")
    assert phone.page.evaluate("localStorage.outbox ?? '[]'") == "[]"
    phone.page.clock.run_for(600)
    phone.tap("Peg 8")
    phone.sees("Tap the crib’s four cards")
    assert (len(unanswered), server.scores()) == (1, [7, 11])


def test_a_tap_is_done_once_a_reloaded_page_shows_it(phone, server):
    phone.provoked = OFFLINE
    phone.shows(server.play(PLAY))
    phone.set_hidden(True)  # so that no event comes
    phone.page.route("**/api/actions*", lambda route: route.abort())
    with phone.page.expect_request("**/api/actions*") as asked:
        phone.tap("Peg 6")
    server.ok("/api/actions", asked.value.post_data_json)
    phone.page.reload()
    phone.sees("Peg 8")
    assert phone.page.evaluate("localStorage.outbox ?? '[]'") == "[]"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("path", "text"), [("/", "Tap the starter"), ("/new", "cribpi"), ("/counter", "Counter")]
)
def test_a_page_offers_nothing_to_tap_until_its_script_has_come(phone, path, text):
    controls = phone.page.locator("button, input, select").filter(visible=True)
    with held_back(phone, "**/controls.js"):
        phone.page.goto(phone.origin + path, wait_until="commit")
        phone.sees(text)
        phone.page.wait_for_function(PARSED_AND_STYLED)
        phone.sees("Still loading")
        assert controls.count() == 0
    expect(controls.first).to_be_visible()
    assert "Still loading" not in phone.text


def test_a_page_whose_script_was_lost_can_be_loaded_again(phone, server):
    phone.provoked = OFFLINE
    phone.page.route("**/outbox.js", lambda route: route.abort())
    phone.page.reload()
    phone.page.unroute("**/outbox.js")
    phone.page.get_by_role("link", name="Still loading").tap()
    phone.enter({"type": "starter", "card": "5"})
    assert cards_entered(server) == "5"


def test_a_second_visit_fetches_no_script_or_style(phone):
    phone.open("/")
    entries = phone.page.evaluate("performance.getEntries().map((each) => [each.name, each.transferSize])")
    sizes = [size for name, size in entries if name.endswith((".js", ".css"))]
    assert (len(sizes) > 10, set(sizes)) == (True, {0})


def test_a_new_way_of_scoring_is_shown_without_waiting_for_an_event(phone):
    phone.set_hidden(True)
    phone.choose("Who counts?", "as on a wooden board")
    phone.sees("More", "#near-pad")


def test_taps_that_another_phone_overtook_are_dropped_and_said_so(phone, server):
    phone.provoked = [*OFFLINE, "409"]
    phone.context.set_offline(True)
    phone.card("5")
    phone.card("7")
    server.play("starter 5")
    phone.context.set_offline(False)
    phone.sees("Not entered: 5 · 7. The game had moved on before it arrived.")
    phone.settled()
    assert cards_entered(server) == "5"


def test_a_phone_that_wakes_or_outlives_a_restart_catches_up_without_a_reload(phone, server):
    phone.provoked = OFFLINE
    phone.page.evaluate("window.neverReloaded = true")
    phone.set_hidden(True)
    state = server.play("peg Ann 9")
    expect(phone.page.locator("#player-0 .score")).to_have_text("0")
    phone.set_hidden(False)
    phone.shows(state)
    server.stop()
    phone.sees("No connection")
    phone.shows(server.start().play("peg Bob 4"))
    assert phone.page.evaluate("neverReloaded")


def test_a_double_tap_on_a_confirm_confirms_nothing_more_and_enters_no_card(pick_up, server):
    server.new_game()
    server.play(PLAY)
    phone = pick_up(seating="keeper")
    phone.page.clock.install()
    phone.page.clock.pause_at("2100-01-01")  # the second tap is quick, however slow this computer is
    for _hand in range(2):
        before, spot = server.state()["revision"], middle_of(phone.page.locator(".key.main"))
        phone.page.touchscreen.tap(*spot)
        phone.shows(
            eventually(lambda before=before: (state := server.state())["revision"] > before and state)
        )
        phone.page.touchscreen.tap(*spot)
        assert (phone.page.evaluate("localStorage.outbox ?? '[]'"), server.state()["revision"]) == (
            "[]",
            before + 1,
        )
        phone.page.clock.run_for(600)
    assert (server.scores(), cards_entered(server)) == ([7, 11], "578J2384Q")


def test_keys_stay_put_and_keep_the_focus_through_the_play(phone, server):
    boxes = "[...document.querySelectorAll('.key')].map((key) => JSON.stringify(key.getBoundingClientRect()))"
    phone.button("K", "#near-pad").focus()
    before = phone.page.evaluate(boxes)
    for action in actions(PLAY)[:-1]:
        phone.shows(server.act(as_json(action)))
        assert phone.page.evaluate(boxes) == before
    expect(phone.button("K", "#near-pad")).to_be_focused()


def test_a_watcher_joins_with_the_code_and_is_dropped_when_the_key_is_renewed(phone, pick_up, server):
    phone.open("/invite")
    watcher = pick_up(joined=False)
    watcher.tap("You are watching. Join to score")
    watcher.page.get_by_label("Code").fill(phone.page.locator(".code").inner_text())
    watcher.tap("Join", "main")
    watcher.tap("This phone is Bob’s")
    watcher.page.locator(".view-seat").wait_for()
    watcher.enter({"type": "starter", "card": "5"})
    phone.sees("Joined: Phone 2")
    phone.open("/phones")
    phone.tap("Sign the other phones out")
    phone.tap("Yes, go ahead")
    watcher.sees("You are watching")
    assert cards_entered(server) == "5"


def test_a_watcher_joins_by_the_boards_button(phone, pick_up, server):
    watcher = pick_up(joined=False)
    watcher.open("/join")
    watcher.tap("Ask to join")
    watcher.sees("Now press any button")
    for down in (True, False):
        server.ok("/api/simulator", {"button": 0, "down": down})
    assert watcher.view == "across"
    phone.sees("That press let phone 2 join")


def test_a_double_tap_on_join_makes_one_phone(pick_up, server):
    server.new_game()
    watcher, held = pick_up(joined=False), []
    watcher.open("/join")
    watcher.page.get_by_label("Code").fill(server.ok("/api/invitation")["code"])
    watcher.page.route("**/api/join", lambda route: held.append(route))
    for _ in range(2):
        watcher.page.locator("form .main:visible").tap()
    eventually(lambda: watcher.page.evaluate("1") and held)
    for route in held:
        route.continue_()
    watcher.page.locator("#screen").wait_for()
    assert (len(held), server.request("/phones").body.count(b'id="phone-')) == (1, 1)


def test_the_second_tap_of_a_double_tap_does_not_land_on_the_next_page(phone):
    phone.page.clock.set_fixed_time(1_800_000_000)
    phone.open("/settings")
    spot = phone.page.get_by_role("link", name="Games").bounding_box()
    phone.page.touchscreen.tap(spot["x"] + 5, spot["y"] + 5)
    phone.page.wait_for_url("**/history")
    phone.page.evaluate("addEventListener('click', (event) => { window.fell = event.defaultPrevented; })")
    phone.page.touchscreen.tap(spot["x"] + 5, spot["y"] + 5)
    assert phone.page.evaluate("window.fell") is True
