"""Photos and the camera, on the phone."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.axe import violations
from tests.support.filming import BRISK, Film
from tests.support.photos import heic, photo, saved
from tests.support.serving import eventually
from tests.support.talk import PLAY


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
    expect(phone.page.locator("#screen")).to_have_attribute("data-phase", "play")
    return phone


def send(phone, data):
    phone.page.get_by_label("Read a photo").set_input_files(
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


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"text", "This is not a whole JPEG"), (saved(photo("")), "I see no cards")],
    ids=["text", "bare"],
)
def test_a_useless_photo_gets_a_message(phone, data, message):
    phone.provoked.append("422")
    phone.open("/counter")
    send(phone, data)
    phone.sees(message)


def test_a_question_is_answered_with_one_tap(watched, film, server):
    film.lay(("7C", 0), ("8C", 0))
    watched.sees("Which card came first?")
    watched.page.wait_for_function("() => document.querySelector('.asked img').naturalWidth > 0")
    assert violations(watched) == {}
    watched.tap("8♣", ".asked")
    eventually(lambda: b"play Ann 8C" in server.request("/api/matches/1.crib").body)


def test_a_wrong_tap_is_put_right_by_an_answer(watched, film, server):
    for card, seat in (("7C", 0), ("4D", 1)):  # from which it learns the seats
        film.lay((card, seat))
        eventually(lambda card=card: card.encode() in server.request("/api/matches/1.crib").body)
    server.play("play Ann 3")
    film.lay(("QC", 0))
    watched.sees("Was a wrong card tapped?")
    watched.tap("The 3 was the Q♣", ".asked")
    eventually(lambda: b"Bob 4D, Ann QC" in server.request("/api/matches/1.crib").body)


def test_the_set_up_page_shows_cards_and_seats_and_switches_off(watched, film, server):
    watched.choose("Set up the camera")
    for label in ("9♥", "Ann", "Bob"):
        watched.sees(label, ".labels")
    assert violations(watched) == {}
    watched.tap("Camera off")
    watched.sees("The camera is off")
    watched.open("/")
    watched.sees("Ann: play a card and tap it here.")
