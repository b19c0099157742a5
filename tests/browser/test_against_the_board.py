import pytest
from playwright.sync_api import expect

from tests.support import solo
from tests.support.lights import shows_the_pegs
from tests.support.serving import eventually
from tests.support.talk import PLAY

NEXT = "#throw, #held button:not([data-idle]), #confirm-pad .main, #over"


@pytest.mark.thorough
def test_a_whole_game_from_set_up_to_the_lights_and_the_review(pick_up, server):
    phone = pick_up()
    page = phone.page
    page.get_by_role("link", name="Play the board").tap()
    page.get_by_label("Player 1", exact=True).fill("Ann")
    page.get_by_label("Strong").check()
    phone.tap("Start")
    while (key := page.locator(NEXT).first).get_attribute("id") != "over":
        revision = phone.data["revision"]
        if key.get_attribute("id") == "throw":
            for place in (0, 5):
                page.locator("[data-choose] .card").nth(place).tap()
        key.tap()
        phone.waits_for(f"revision !== {revision}")
    export = server.request("/api/matches/1.crib").body.decode()
    assert ("Opponent: strong" in export, server.scores(), phone.not_entered) == (
        True,
        solo.refereed(export),
        [],
    )
    eventually(lambda: shows_the_pegs(server))
    phone.tap("Cards")
    expect(page.locator("#dialog .card")).to_have_count(13)
    phone.tap("Close", "#dialog")
    phone.tap("Review")
    # The engine gives way to every other process.
    expect(page.locator(".lesson")).to_have_count(3, timeout=120_000)


def test_a_third_card_replaces_the_first_and_help_asks_once(pick_up, server):
    solo.start(server, dealer=1)
    phone = pick_up()
    cards, hand = phone.page.locator("[data-choose] .card"), solo.dealt(server)
    cards.nth(0).tap()
    phone.tap("Throw to the board’s crib")
    for place in (1, 2):
        cards.nth(place).tap()
    assert server.state()["phase"] == "starter"
    phone.tap("Throw to the board’s crib")
    expect(phone.page.locator("#held .card")).to_have_count(4)
    assert [card.get_attribute("id")[5:] for card in phone.page.locator("#held .card").all()] == [
        hand[0],
        *hand[3:],
    ]
    phone.tap("Hint")
    phone.tap("Show a hint")
    expect(phone.page.locator(".hinted")).to_have_count(1)
    expect(phone.page.locator("#dialog")).to_be_hidden()
    phone.tap("Undo")
    expect(cards).to_have_count(6)
    expect(phone.page.locator("[data-choose] [aria-pressed=true]")).to_have_count(0)


def test_with_real_cards_a_throw_is_noted_while_the_crib_is_face_up(phone, server):
    server.play(f"{PLAY} / show Ann / show Bob / crib K 2 2 9")
    phone.tap("My throw")
    phone.tap("2 9", "#dialog")
    phone.sees("My throw ✓")
    expect(phone.page.locator("#dialog")).to_be_hidden()
    assert b"threw Bob 2 9" in server.request("/api/matches/1.crib").body
