"""Photos and the camera, on the phone."""

from contextlib import closing

import pytest
from PIL import Image
from playwright.sync_api import expect

from cribpi.rules.card_parser import read_card
from cribpi_bridge.simulated_table.virtual_players import Gesture
from tests.support.axe import violations
from tests.support.filming import BRISK, Film
from tests.support.photos import heic, photo, saved
from tests.support.serving import eventually
from tests.support.talk import PLAY

# The clock stands still, so that the second half comes in time however busy the machine is.
TAP_AGAIN_WHEN_IT_GOES = """(answer) => {
    const { x, y, width, height } = answer.getBoundingClientRect();
    const now = performance.now();
    performance.now = () => now;
    const again = () => {
        if (answer.isConnected) return setTimeout(again);
        const keys = [...document.querySelectorAll("#near .key[data-single]")].filter((key) => key.offsetParent);
        const away = (key) => Math.hypot(key.getBoundingClientRect().x - x - width / 2, key.getBoundingClientRect().y - y - height / 2);
        keys.sort((one, other) => away(one) - away(other))[0].click();
        window.tappedAgain = true;
    };
    again();
}"""


@pytest.fixture
def film():
    with closing(Film()) as film:
        yield film


@pytest.fixture
def server(serve, film, request):
    return serve(settings=film.settings if "watched" in request.fixturenames else "", prelude=BRISK)


@pytest.fixture
def watched(phone, film):
    film.lay(("9H", None))
    phone.waits_for("phase === 'play'")
    return phone


def send(phone, data):
    phone.page.locator("[data-photo][capture]").set_input_files(
        {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data}
    )


def test_a_photo_fills_the_counter_scaled_down(phone):
    phone.open("/counter")
    phone.page.evaluate(
        "() => { const real = fetch; window.fetch = (url, how) => { window.sent = how.body; return real(url, how); }; }"
    )
    send(phone, saved(photo("5H 5C 5D 5S JH", (4000, 3000))))
    phone.sees("J♥", "#photo .labels")
    assert phone.page.evaluate("async () => (await createImageBitmap(sent)).width") == 1600
    phone.page.get_by_role("group", name="Card 1").get_by_role("radio").check()
    phone.tap("Use these cards")
    phone.sees("29 points")


@pytest.mark.thorough
def test_a_heic_that_the_browser_cannot_show_is_read_on_the_board(phone):
    phone.open("/counter")
    phone.page.evaluate("() => { window.createImageBitmap = () => Promise.reject(); }")
    send(phone, heic(photo("5H 5C 5D 5S JH")) + bytes(8 << 20))
    phone.sees("too large to send")
    send(phone, heic(photo("5H 5C 5D 5S JH")))
    phone.page.get_by_role("group", name="Card 1").get_by_role("radio").check()
    expect(phone.page.locator("#photo .pictured")).to_have_count(0)
    phone.tap("Use these cards")
    phone.sees("29 points")


def test_a_photo_of_the_crib_is_corrected_before_it_is_pegged(phone, server):
    before = server.play(f"{PLAY} / show Ann / show Bob")
    phone.shows(before)
    send(phone, saved(photo("KS KD 5H 9C AC")))
    rank = phone.page.get_by_role("group", name="Card 3").get_by_label("Rank")
    rank.select_option("")
    expect(phone.button("Use these cards")).to_be_disabled()
    assert violations(phone) == {}
    rank.select_option("K")
    assert server.state() == before
    phone.tap("Use these cards")
    phone.page.locator("#confirm-pad .main").tap()
    eventually(lambda: server.scores()[1] == before["sides"][1]["score"] + 12)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"text", "This is not a whole JPEG"),
        (saved(photo("")), "I see no cards"),
        (saved(Image.new("RGB", (9000, 3), "white"), "PNG"), "I see no cards"),
        (saved(photo("").point(lambda level: level // 8)), "too dark"),
    ],
    ids=["text", "bare", "sliver", "dark"],
)
def test_a_useless_photo_gets_a_message(phone, data, message):
    phone.provoked += ["400", "422"]
    phone.open("/counter")
    send(phone, data)
    phone.sees(message)


def test_a_double_tap_on_use_these_cards_does_no_more_than_one(phone, server):
    phone.shows(server.play(f"{PLAY} / show Ann / show Bob"))
    send(phone, saved(photo("KS KD 5H 9C")))
    spot = phone.spot("Use these cards")
    phone.stop_the_clock()
    on_the_way, under = [], "([x, y]) => document.elementFromPoint(x, y).closest('button').ariaDisabled"
    phone.page.route("**/api/actions*", lambda route: on_the_way.append(route))
    phone.touch(spot)
    assert phone.page.evaluate(under, list(spot)) == "true"
    phone.touch(spot)
    eventually(lambda: phone.page.evaluate("1") and on_the_way)
    on_the_way[0].continue_()
    phone.page.locator("#confirm-pad").wait_for()
    assert (phone.page.locator("dialog[open]").count(), len(on_the_way)) == (0, 1)


def test_the_pads_step_aside_until_their_keys_are_asked_for(watched, film, server):
    film.lay(("7C", 0))
    expect(watched.page.locator("#near-aside .card")).to_have_text("7♣\ufe0e")
    assert (watched.button("8", "#far").count(), violations(watched)) == (0, {})
    watched.tap("Keys", "#far")
    watched.card("8", seat=1)
    eventually(lambda: server.scores() == [0, 2])


def test_the_undo_key_names_a_habit_tap_before_the_cameras_card(watched, pick_up, film):
    ann = pick_up(seating="seat0")
    ann.tap("Keys")
    on_its_way = []
    ann.page.route("**/api/actions*", lambda route: on_its_way.append(route), times=1)
    ann.stop_the_clock()  # so that the phone does not give up waiting
    ann.tap("7")
    film.lay(("7C", 0))
    ann.sees("Undo: Ann plays 7♣")
    on_its_way[0].continue_()
    ann.sees("Undo: the needless tap")
    ann.page.clock.run_for(1600)
    ann.tap("Undo: the needless tap")
    ann.sees("That tap is taken back")
    ann.sees("Undo: Ann plays 7♣")


def test_a_revision_says_why(watched, film, server):
    film.lay(("7C", 0))
    watched.sees("Ann plays 7♣")
    film.show(Gesture(0, 0, {read_card("7C"): None}))
    watched.sees("Ann took back the 7♣")


def test_a_question_faces_both_players_and_one_tap_answers_it(watched, film, server):
    server.play("play Ann 3")
    film.lay(("QC", 0))
    for half in ("#near", "#far"):
        watched.sees("Was the 3 tapped by mistake?", half)
    assert violations(watched) == {}
    watched.tap("Ann plays Q♣", "#far")
    eventually(lambda: b"play Ann QC" in server.request("/api/matches/1.crib").body)


@pytest.mark.thorough
def test_a_double_tap_on_an_answer_is_not_reported_as_a_lost_card(watched, film, server):
    watched.tap("Keys", "#near")
    server.play("play Ann 3")
    film.lay(("QC", 0))
    answer = watched.button("Ann plays Q♣", "#near")
    expect(answer).to_be_enabled()
    watched.page.evaluate(TAP_AGAIN_WHEN_IT_GOES, answer.element_handle())
    answer.tap()
    eventually(lambda: watched.page.evaluate("window.tappedAgain"))
    assert "Not entered" not in watched.text


def test_the_set_up_page_shows_cards_and_seats_and_switches_off(watched, film, server):
    watched.choose("Set up the camera")
    for label in ("9♥", "Ann", "Bob"):
        watched.sees(label, ".labels")
    assert violations(watched) == {}
    watched.tap("Camera off")
    watched.sees("The camera is off")
    watched.open("/")
    watched.sees("Ann: play a card and tap it here.")
