"""A whole evening, from two phones and a TV."""

import re
from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

NAMES = ["Len", "Ida", "Ann", "Walt", "Marge", "Bob"]


def open_tables(phone):
    return phone.page.locator("#evening section li", has=phone.page.get_by_role("link", name="Add result"))


def test_a_whole_evening_ends_with_the_standings_that_a_pencil_gives(pick_up, server):
    organiser, guest, tv = pick_up(), pick_up(), pick_up(size=(1280, 720), joined=False)
    page, random, games = organiser.page, Random(1), []
    organiser.open("/evening")
    for name in NAMES:
        page.get_by_label("Somebody else").fill(name)
        page.keyboard.press("Enter")
    page.get_by_label("Number of rounds").fill("3")
    organiser.tap("Draw the seats")
    organiser.tap("Show it on the big board")
    tv.open("/board")
    guest.open("/evening")
    guest.page.get_by_label("This phone belongs to").select_option("Ida")
    guest.sees(re.compile(r"You play \w+, at table \d"))
    for number in (1, 2, 3):
        tv.sees(f"Round {number} of 3")
        for table in range(3):
            phone = (organiser, guest)[table % 2]
            phone.open("/evening")
            pairing = open_tables(phone).first
            one, other = (text.replace("\n", "") for text in pairing.locator(".contestant").all_inner_texts())
            lost = random.randint(80, 120)
            if table == 2:
                pairing.get_by_role("button", name="Lit board").tap()
                phone.page.locator("#screen").wait_for()
                server.act(
                    {"type": "peg", "seat": 0, "points": lost}, {"type": "peg", "seat": 1, "points": 121}
                )
                phone.page.get_by_text("Back to the evening").tap()
            else:
                pairing.get_by_role("link", name="Add result").tap()
                phone.tap(other)
                phone.page.keyboard.type(str(lost))
                phone.tap("Add result")
            phone.page.locator("#evening").wait_for()
            games.append((other, one, lost))
        if number < 3:
            organiser.tap("Next round")
            organiser.sees(f"Round {number + 1} of 3")
    winner, loser, _lost = games[0]
    games[0] = loser, winner, 75
    page.get_by_text("All the rounds").tap()
    page.locator("#all-1-1 a").tap()
    page.get_by_label(winner).fill("75")
    page.get_by_label(loser).fill("121")
    organiser.tap("Save")
    organiser.sees("The pairings stay.")

    points, wins, spread = Counter(), Counter(), Counter()
    for winner, loser, lost in games:
        points[winner] += 3 if lost < 91 else 2
        wins[winner] += 1
        spread.update({winner: 121 - lost, loser: lost - 121})
    assert len({frozenset(game[:2]) for game in games}) == 9
    expected = sorted(((points[name], wins[name], spread[name], name) for name in NAMES), reverse=True)
    shown = [
        (int(row[2]), int(row[3]), int(row[5].replace("−", "-")), "".join(row[0].split()[1:]))
        for row in (
            each.locator("th, td").all_inner_texts() for each in page.locator(".standings tbody tr").all()
        )
    ]
    assert sorted(shown, reverse=True) == expected and [row[:3] for row in shown] == [
        row[:3] for row in expected
    ]
    expect(tv.page.locator(".tv h1")).to_contain_text(expected[0][3])
    assert {
        (*(row[key] for key in ("points", "wins", "spread", "player")),)
        for row in server.ok("/api/standings")
    } == set(expected)


def test_a_result_takes_five_taps(phone, server):
    phone.open("/history")
    phone.page.get_by_role("link", name="Add a result").tap()
    for name in ("Bob", "Ann"):
        phone.tap(name)
    phone.page.keyboard.type("88")
    phone.tap("Add result")
    phone.sees("The result is added.")
    assert [(row["player"], row["spread"]) for row in server.ok("/api/standings")] == [
        ("Bob", 33),
        ("Ann", -33),
    ]


def test_a_double_tap_on_the_winner_is_one_tap_and_a_missing_loser_is_asked_for(phone, server):
    phone.open("/results/new")
    phone.stop_the_clock()
    spot = phone.spot("Bob")
    for _time in range(2):
        phone.touch(spot)
    phone.page.get_by_label("The loser’s score").fill("88")
    phone.tap("Add result")
    phone.sees("First tap who won, and then who lost.")
    phone.tap("Ann")
    phone.sees("Bob beat Ann")
    expect(phone.page.locator("#notice")).to_be_hidden()


@pytest.mark.parametrize("kind", ["rounds", "knock-out"])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_largest_evening_prints_on_one_page(phone, server, kind, paper):
    server.ok(
        "/evening/start", {"players": [f"Player number {number}" for number in range(32)], "kind": kind}
    )
    evenings = server._appliance.site.evenings
    names = server._appliance.site.archive.names()
    while games := evenings.newest().open_pairings:
        players = [names[player] for player in games[0].players]
        server.ok("/api/results", {"id": str(games[0].players), "players": players, "scores": [121, 88]})
    phone.open("/evening")
    assert len(re.findall(rb"/Type\s*/Page\b", phone.page.pdf(format=paper))) == 1
