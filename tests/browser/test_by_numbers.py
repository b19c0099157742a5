"""People who count for themselves."""

import re

import pytest
from playwright.sync_api import expect

from cribpi.rules import actions as do
from tests.support.by_numbers import as_numbers
from tests.support.photos import photo, saved
from tests.support.referee import Referee
from tests.support.talk import NAMES

FIRST_DEAL = "peg Ann 2 / end play / show Ann points 8 / show Bob points 6 / show crib points 4"


def tap_number(phone, pad, key, more):
    """Taps a key, by way of as many `more` keys as it lies behind."""
    while not key.is_visible():
        phone.page.locator(f"{pad} {more}").filter(visible=True).first.tap()
        phone.taps += 1
    key.tap()
    phone.taps += 1


def enter(phones, action, game):
    """`phones` has one phone for everybody, or one for each seat."""
    seat = (
        (game["dealer"] + 1) % len(game["setup"]["players"])
        if isinstance(action, do.EndPlay)
        else getattr(action, "seat", game["dealer"])
    )
    phone = phones[seat % len(phones)]
    phone.shows(game)
    pad = "#far-pad" if phone.view == "across" and seat == 1 else "#near-pad"
    if isinstance(action, do.EndPlay):
        is_asked = '"open"' in phone.button("Count the hands", pad).get_attribute("data-action")
        phone.tap("Count the hands", pad)
        if is_asked:
            phone.tap(NAMES[game["dealer"]], "#dialog")
    elif isinstance(action, do.Peg):
        seat = seat % len(game["sides"]) if phone.view == "keeper" else seat
        key = phone.page.locator(f"""{pad} [data-action*='"seat":{seat},"points":{action.points}}}']""")
        tap_number(phone, pad, key, f"[data-show^=more{seat if phone.view == 'keeper' else ''}]")
    else:
        key = phone.page.locator(f"""#total-pad [data-action*='"points":{action.points}}}']""").first
        tap_number(phone, "#total-pad", key, "[data-show=more]")
    phone.settled()


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("seating", "seats", "target"),
    [
        ("across", 2, 61),
        ("across", 2, 121),
        ("keeper", 2, 121),
        ("own", 2, 121),
        ("keeper", 3, 61),
        ("keeper", 4, 61),
        ("own", 4, 61),
    ],
)
def test_a_whole_game_takes_little_more_than_a_tap_a_move(pick_up, server, seating, seats, target):
    server.new_game(seats, dealer=0, counts="wood", target=target)
    seatings = [f"seat{seat}" for seat in range(seats)] if seating == "own" else [seating]
    phones, referee = (
        [pick_up(seating=each, size=(360, 550)) for each in seatings],
        Referee(seats + target, seats, target),
    )
    actions = [action for action, _ in as_numbers(referee)]
    for action in actions:
        enter(phones, action, server.state())
    assert server.scores() == referee.scores
    assert sum(phone.taps for phone in phones) <= 1.1 * len(actions)
    phones[0].open("/history/1")
    phones[0].sees(f"Deal 2: {NAMES[1]} deals")
    assert ("chance of winning" in phones[0].text, "coach" in phones[0].text) == (seats == 2, False)


@pytest.fixture
def phone(pick_up, server):
    server.new_game(counts="wood")
    return pick_up()


def test_the_dealer_stays_marked_and_a_misdeal_takes_only_its_deal(phone, server):
    phone.tap("2", "#near-pad")
    phone.sees("dealt first", "#far")
    server.play(f"{FIRST_DEAL} / peg Bob 3")
    phone.sees("dealer", "#near")
    phone.choose("Fix this deal")
    phone.edit("Misdeal")
    phone.tap("Done")
    phone.settled()
    assert server.scores() == [12, 10]


def test_a_table_that_pegged_its_hands_as_points_is_asked_whose_crib_it_is(phone, server):
    server.play(f"{FIRST_DEAL} / peg Bob 12 / peg Ann 8 / peg Ann 5")
    phone.settled()
    expect(phone.page.locator(".pill")).to_have_count(0)
    phone.choose("Fix this deal")
    phone.sees("Pegged as points")
    expect(phone.page.locator("#dialog").get_by_text("Misdeal")).to_have_count(0)
    phone.tap("Close")
    phone.edit("Count the hands", "#near-pad")
    phone.tap("Bob", "#dialog")
    phone.sees("Your hand?")
    assert (server.state()["dealer"], server.state()["turn"]) == (1, 0)
    phone.tap("Undo")
    phone.settled()
    assert (server.state()["phase"], server.scores()) == ("starter", [23, 22])


def test_an_impossible_total_is_questioned(phone, server):
    server.play("end play")
    phone.tap("19+")
    phone.tap("26")
    phone.sees("No hand makes 26.")
    phone.tap("Back")
    phone.tap("19+")
    phone.tap("29")
    phone.sees("29! What a hand")
    assert server.scores() == [29, 0]


def test_count_it_for_me_is_for_that_hand_only(phone, server):
    server.play("end play")
    phone.edit("Count it for me")
    for rank in "55555":
        phone.tap(rank, "#dialog")
    phone.sees("fifth", "#dialog")
    for key in ("Remove the last card", "J", "5"):
        phone.edit(key, "#dialog")
    phone.sees("Peg 28")
    phone.tap("With nobs 29")
    phone.settled()
    assert (server.scores(), phone.page.locator("#total-pad").count()) == ([29, 0], 1)


def test_count_it_for_me_reads_a_photo(phone, server):
    server.play("end play")
    phone.edit("Count it for me")
    picture = {
        "name": "a.jpg",
        "mimeType": "image/jpeg",
        "buffer": saved(photo("5H 5C 5D JS 5S", (1600, 1200))),
    }
    phone.page.locator("#dialog [data-photo]").set_input_files(picture)
    phone.tap("Use these cards")
    phone.tap("Peg 29")
    phone.settled()
    assert server.scores() == [29, 0]


def test_the_front_page_starts_the_usual_game_even_after_one_against_the_board(phone, server):
    server.play("peg Ann 121")
    server.new_game(players=["Lily"], dealer=0, opponent="beginner", counts="board")
    phone.open("/new")
    phone.sees("Tonight 1–0 · All time 1–0 · Skunks 1–0")
    phone.sees("Bob deals, you count, to 121.")
    phone.tap("Play again")
    phone.sees("Count the hands")
    assert (server.state()["setup"]["players"], server.state()["dealer"]) == (["Ann", "Bob"], 1)


def test_a_rivalry_can_count_its_skunks_double_and_another_need_not(phone, server):
    server.new_game(players=["Ann", "Cy"])
    server.play("peg Ann 121")
    server.new_game()
    server.play("peg Ann 121")
    phone.open("/new/setup")
    phone.page.locator("summary").tap()
    phone.page.get_by_label("A skunk counts as two wins").check()
    phone.tap("Start")
    phone.page.wait_for_url("**/")
    lines = [
        server.request(f"/new/rivalry?player=Ann&player={other}").body.decode() for other in ("Bob", "Cy")
    ]
    assert ("All time 2–0" in lines[0], "All time 1–0" in lines[1]) == (True, True)


def test_a_table_that_only_pegs_is_offered_no_misdeal_though_the_board_was_to_count(phone, server):
    server.new_game(counts="board")
    phone.shows(server.play("peg Ann 50 / peg Bob 47"))
    assert not re.search("dealer|deals", phone.text)
    phone.choose("Fix this deal")
    phone.sees("Pegged as points")
    assert "Misdeal" not in phone.text
