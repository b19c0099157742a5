"""Studying a position, a puzzle, and a first game."""

import re

from playwright.sync_api import expect

from tests.support.learner import play_the_first_game
from tests.support.talk import PLAY


def test_a_position_is_entered_by_touch_shared_and_played_out_beside_the_tables_game(phone, pick_up, server):
    before = server.play("starter 5 / play Ann 7")
    phone.open("/study/position")
    for rank in "23359Q":
        phone.tap(rank)
    phone.page.get_by_label("Your score").fill("76")
    phone.page.get_by_label("Their score").fill("61")
    phone.tap("Work it out")
    phone.sees("83.1%", ".chosen")
    other = pick_up()
    other.page.goto(phone.page.url)
    assert other.page.locator(".raised").all_inner_texts() == ["9", "Q"]
    phone.page.get_by_role("link", name="Play it out").tap()
    for place in (4, 5):
        phone.page.locator(".chooser .card").nth(place).tap()
    for key in [
        phone.button("Throw these two"),
        *[phone.page.locator(".chooser .card:not([data-idle])").first] * 4,
    ]:
        with phone.page.expect_navigation():
            key.tap()
    phone.sees("Next deal")
    assert server.state() == before


def test_an_impossible_position_is_named_and_nothing_typed_is_lost(phone):
    phone.open("/study/position?cards=2-3-3-5-9-Q&thrown=9-Q&starter=4&played=5")
    phone.sees("It is the other player’s turn.")
    expect(phone.page.get_by_label("Your six cards")).to_have_value("2 3 3 5 9 Q")


def test_the_counters_six_cards_open_the_study_page(phone):
    phone.open("/counter?cards=7c9h5h5c5djs&dealer")
    phone.sees("What to throw?")
    phone.sees("Your crib")


def test_only_the_first_answer_to_the_hand_of_the_day_counts(phone):
    phone.open("/study")
    with phone.page.expect_navigation():
        phone.page.get_by_label("Keep a record for").select_option("Ann")
    best, verdicts = None, []
    for _attempt in range(2):
        phone.page.get_by_role("link", name="Hand of the day").tap()
        phone.sees("Throw these two")
        assert "You win" not in phone.text
        for place in best or (0, 1):
            phone.page.locator(".chooser .card").nth(place).tap()
        phone.tap("Throw these two")
        phone.sees("You win")
        cards = phone.page.locator("main > .hand .card").all()
        best = [place for place, card in enumerate(cards) if "raised" in card.get_attribute("class")]
        verdicts.append("is right" in phone.text)
        phone.open("/study")
    assert verdicts[1]
    phone.sees(f"{int(verdicts[0])} right of 1")


def test_a_learner_is_taken_through_every_step_to_the_end_of_a_game_on_the_pegs(pick_up, server):
    phone = pick_up(size=(360, 550))
    phone.page.get_by_role("link", name="Learn to play").tap()
    steps = {int(step) for taught in play_the_first_game(phone) for step in re.findall(r"Step (\d)", taught)}
    assert (steps, max(server.scores())) == ({1, 2, 3, 4, 5, 6}, 31)
    assert "not rated" in server.request("/history").body.decode()
    phone.sees("That was a whole game of cribbage.")


def test_a_practice_hand_outlasts_a_reload_and_three_of_a_kind_is_explained(phone):
    phone.open("/counter/practice")
    hand = phone.page.locator(".hand").inner_text()
    phone.page.reload()
    assert phone.page.locator(".hand").inner_text() == hand
    phone.open("/counter/practice?cards=4C+4D+4H+9S+KS")
    for place in (0, 1):
        phone.page.locator(f"#touch-card-{place}").tap()
    phone.sees("Three of a kind is three pairs.")


def test_a_hint_leads_back_to_the_deal_that_is_being_played_out(phone):
    phone.open("/study/play?cards=2C-3D-3H-5S-9C-QD&thrown=9C-QD&starter=KH")
    with phone.page.expect_navigation():
        phone.page.locator(".chooser .card").first.tap()
    before = phone.text
    phone.page.get_by_role("link", name="Hint").tap()
    phone.page.get_by_role("link", name="Go back").tap()
    phone.page.locator(".chooser").wait_for()
    assert phone.text == before


def test_what_was_found_in_a_hand_of_the_game_outlasts_a_reload(phone, server):
    server.ok("/api/preferences", {"own_count": [0]})
    server.play(PLAY)
    phone.open("/")
    for place in (0, 2):
        phone.page.locator(f"#touch-card-{place}").tap()
    expect(phone.page.locator(".found li")).to_have_count(1)
    phone.page.reload()
    expect(phone.page.locator(".found li")).to_have_count(1)
