"""Set-up, learning, the rivalry, records from a phone, and the laptop."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.screens import FAT_PLAY
from tests.support.talk import PLAY


def test_muggins_chosen_at_set_up_is_played(pick_up, server):
    phone = pick_up()
    phone.open("/new/setup")
    for label in ("We do, and it checks", "Muggins", "One scorekeeper"):
        phone.page.get_by_label(label).check()
    phone.tap("Start")
    assert phone.view == "keeper"
    state = server.state()
    assert (state["own_count"], state["setup"]["missed"]) == ([0, 1], "muggins")


def test_with_a_phone_each_start_leads_to_the_other_players_code(pick_up, server):
    phone = pick_up()
    phone.page.get_by_role("link", name="Change").tap()
    phone.page.get_by_label("We do Tap the points").check()
    phone.page.get_by_label("A phone each").check()
    phone.tap("Start")
    phone.sees("Scan this to take Player 2’s seat.")
    phone.page.get_by_role("link", name="Back to the table").tap()
    assert (phone.view, server.state()["scoring"]) == ("seat0", "numbers")


def test_a_phone_whose_player_has_left_takes_the_first_seat_of_the_new_game(pick_up, server):
    server.new_game()
    phone = pick_up()
    phone.open("/?seating=seat1")
    server.new_game(players=["Cy", "Dee"])
    phone.open("/new/setup")
    phone.tap("Start")
    phone.sees("Scan this to take Dee’s seat.")


def test_each_combination_lifts_its_own_cards(pick_up, server):
    server.new_game()
    server.play("starter 2 / end play / hand Ann 7 7 8 K")
    phone, lifted = pick_up(reduced_motion="reduce"), []
    for name, place in (("Fifteen +2", 0), ("Fifteen +2", 1), ("Pair +2", 0)):
        phone.button(name).nth(place).tap()
        lifted.append(
            [
                "ft"["raised" in card.get_attribute("class")]
                for card in phone.page.locator(".hand .card").all()
            ]
        )
    assert ["".join(each) for each in lifted] == ["tftff", "fttff", "ttfff"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("second", "verdict"), [("6", "6 is right."), ("Show me", "4 points missed, but pegged anyway.")]
)
def test_a_short_claim_gets_a_hint_and_another_try(phone, server, second, verdict):
    server.ok("/api/preferences", {"counts": "checks"})
    before = server.play(PLAY)
    phone.tap("2", "#claim-pad")
    phone.tap("None of these")
    phone.sees("Look again: 2 more fifteens.")
    assert server.state() == before
    phone.tap(second, "#hint-pad")
    phone.sees(verdict, "#recap")


def test_the_rivalry_carries_on_from_wood_whoever_sits_where(phone, server):
    server.play("peg Bob 121")
    phone.open("/new/setup")
    phone.page.get_by_text("Change").tap()
    for name, wins in (("Ann", "214"), ("Bob", "209")):
        phone.page.locator("#earlier").get_by_label(name).fill(wins)
    phone.tap("Start")
    phone.sees("Tap the starter")
    server.play("peg Ann 121")
    server.new_game(players=["Bob", "Ann"])
    server.play("scores 50 110 / peg Bob 11")
    for text in ("Ann wins", "double skunk", "Ann: 2 wins in a row"):
        phone.sees(text, "#over")
    assert phone.page.locator(".tally").inner_text().split() == [
        "Bob",
        "Ann",
        "tonight",
        "1",
        "2",
        "all",
        "time",
        "210",
        "216",
        "skunks",
        "1",
        "2",
    ]
    phone.open("/new/setup")
    phone.sees("Tonight 1–2 · All time 210–216 · Skunks 1–2 · Ann: 2 wins in a row")
    phone.page.get_by_label("Player 2", exact=True).fill("Cy")
    phone.page.get_by_label("Player 1", exact=True).tap()
    expect(phone.page.locator("#rivalry")).to_be_hidden()


def test_a_great_hand_is_cheered_and_a_win_shows_the_hand_that_won_it(phone, pick_up, server):
    board = pick_up()
    board.open("/board")
    server.play(f"{FAT_PLAY} / show Ann")
    for each in (phone, board):
        expect(each.page.locator(".cheer")).to_have_text("24! What a hand")
    server.new_game()
    server.play(f"scores 110 0 / {FAT_PLAY} / show Ann")
    phone.sees("Out with a hand of 24")
    assert phone.page.locator("#over .card").all_inner_texts() == ["4", "4", "5", "5", "6"]


@pytest.mark.sweep
@pytest.mark.parametrize("path", ["/", "/board"])
def test_a_video_plays_only_during_a_game_and_the_tip_comes_once(pick_up, server, path):
    server.new_game()
    phone = pick_up(first_visit=True, is_mobile=True)
    phone.sees("Auto-Lock")
    phone.open(path)
    phone.page.wait_for_function("() => document.getElementById('awake')?.paused === false")
    assert "Auto-Lock" not in phone.text
    server.play("peg Ann 121")
    phone.page.wait_for_function("() => document.getElementById('awake').paused")


def test_a_laptop_gets_one_upright_pad_beside_the_lit_board(pick_up, server):
    server.new_game()
    laptop = pick_up(size=(1280, 720), has_touch=False)
    laptop.page.locator(".view-desk").wait_for()
    laptop.button("J", "#near-pad").click()
    expect(laptop.page.locator('[data-led="118"]').last).to_have_css("opacity", "1")
    assert laptop.page.locator(".far").filter(visible=True).count() == 0


def test_the_big_board_shows_a_change_of_brightness_and_stays_dark(pick_up, server):
    server.new_game()
    server.play("peg Ann 1")
    phone, looks = pick_up(theme="light", size=(640, 360)), []
    phone.open("/board")
    halo, core = phone.page.locator('[data-led="0"]').all()
    for brightness in (10, 100, 10):
        server.ok("/api/preferences", {"brightness": brightness})
        expect(halo).to_have_attribute("r", re.compile("^19" if brightness == 100 else r"^10\."))
        looks.append((halo.get_attribute("r"), core.get_attribute("style")))
    assert looks[0] == looks[2] != looks[1]
    expect(phone.page.locator("body")).to_have_css("background-color", "rgb(16, 33, 27)")


def test_a_phone_imports_restores_and_deletes(phone, server, tmp_path):
    phone.provoked = ["400"]
    server.play("peg Ann 5")
    (tmp_path / "backup.db").write_bytes(server.request("/api/backup").body)
    (tmp_path / "game.crib").write_bytes("Gracze: Michał i Bob\nRozdaje: Bob\npeg Bob 7".encode("cp1250"))
    phone.open("/history")
    phone.page.get_by_label("Import games or a spreadsheet").set_input_files(tmp_path / "backup.db")
    phone.sees("This is a backup")
    phone.page.get_by_label("Import games or a spreadsheet").set_input_files(tmp_path / "game.crib")
    phone.sees("Matches added: 1. Already here: 0.")
    phone.sees("New players: Michał.")
    for path, name in (("/history/2", "Remove"), ("/players/3", "Delete this name")):
        phone.open(path)
        phone.tap(name)
        if name != "Remove":  # that can be put back, and so asks nothing
            phone.tap("Yes, go ahead")
        phone.page.wait_for_url("**" + path.rpartition("/")[0])
    assert "Michał" not in phone.text

    revision = server.play("peg Ann 9")["revision"]
    phone.open("/settings")
    phone.page.get_by_label("Restore a backup").set_input_files(tmp_path / "backup.db")
    phone.tap("Yes, go ahead")
    phone.sees("The games that were here can be put back under Board.")
    assert (server.scores(), server.state()["revision"] > revision, server.restart().scores()) == (
        [5, 0],
        True,
        [5, 0],
    )
    phone.provoked += ["ERR_"]
    server.stop()
    assert server.command("restore", server.data / "cribpi.db.replaced-1").returncode == 0
    assert server.start().scores() == [14, 0]


def test_the_video_that_keeps_the_big_board_awake_takes_none_of_its_room(phone):
    phone.open("/board")
    phone.page.wait_for_function("() => document.getElementById('awake')?.videoHeight")
    assert phone.page.locator("#screen").bounding_box()["height"] > 300
