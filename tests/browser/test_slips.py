"""Every slip is cured in six taps besides the missing cards, scores as if it had never happened, and is one Undo."""

import re
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.support.serving import eventually
from tests.support.talk import DEAL, PLAY, as_a_scorekeeper, game

MENU = ("Menu", "Fix this deal")
THREE = "starter J / play Ann 7, Bob 8, Cy 9, Ann 4, Bob K, Cy 5, Ann 6, Bob 9, Cy Q, Ann K, Bob 2, Cy 3"
THREE_ROUND = (
    "starter J / play Bob 7, Cy 8, Ann 9, Bob 4, Cy K, Ann 5, Bob 6, Cy 9, Ann Q, Bob K, Cy 2, Ann 3"
)
SWAPPED = "starter 5 / play Bob 7, Ann 8, Bob J, Ann 2, Ann 3, Bob 8, Ann 4, Bob Q / show Bob / show Ann / crib K K 9 A / show crib"


class Slip(NamedTuple):
    entered: str
    taps: tuple[str, ...]  # "+5" is a card that was missing
    clean: str
    scores: tuple[int, ...]
    seating: str = "keeper"
    seats: int = 2
    setup: dict = {}  # noqa: RUF012


SLIPS = {
    "forgotten starter": Slip(
        "starter 7 / play Ann 8, Bob J", ("Fix 7", "That was the lead", "+J", "Done"),
        "starter J / play Ann 7, Bob 8, Ann J", (0, 4),
    ),
    "forgotten starter, a pad each": Slip(
        "starter 7 / play Ann 8, Bob J", ("Fix 7", "That was the lead", "+5", "whoever was due", "Done"),
        "starter 5 / play Ann 7, Bob 8, Ann J", (0, 2), "across",
    ),
    "missed pair": Slip(
        "starter 5 / play Ann 2, Bob 3, Ann 9, Bob 9", ("Fix 2", "Add before", "+4", "+4", "Done"),
        "starter 5 / play Ann 4, Bob 4, Ann 2, Bob 3, Ann 9, Bob 9", (0, 9), "across",
    ),
    "wrong dealer in the play": Slip(THREE, (*MENU, "^Ann$", "Done"), f"dealer Ann / {THREE_ROUND}", (8, 1, 3), seats=3),
    "wrong dealer after the crib": Slip(
        f"{DEAL} / starter J", (*MENU, "The deal before", "^Ann$", "change hands", "Done"), f"dealer Ann / {SWAPPED} / starter J", (19, 9), "across",
    ),
    "wrong dealer, each with their own cards": Slip(
        "starter 2 / play Bob 10, Ann 5, Bob 9, Ann 5, Bob 7, Ann K, Bob 8, Ann Q / show Bob / show Ann / crib 3 3 Q A / show crib",
        (*MENU, "^Bob$", "Done"), "scores 14 19", (14, 19), "seat0", setup={"dealer": 0},
    ),
    "forgotten go": Slip(
        "starter 9 / play Ann K, Bob 10, Cy 5, Ann 6", ("Fix 6", "Add before", "^Go$", "Done"),
        "starter 9 / play Ann K, Bob 10, Cy 5, Bob 6", (0, 2, 0), seats=3,
    ),
    "forgotten go, by its owner": Slip(
        "starter 9 / play Ann K, Bob 10, Cy 5, Ann 6", ("Fix 6", "It was Bob’s", "Done"),
        "starter 9 / play Ann K, Bob 10, Cy 5, Bob 6", (0, 2, 0), seats=3,
    ),
    "short hand": Slip(
        "starter 2 / play Ann K, Bob Q, Ann 9, Bob 3, Ann 4, Bob 6", (*MENU, "Add something", "Ann is a card short", "+5", "Done"),
        "starter 2 / play Ann K, Bob Q, Ann 9, Bob 3, Ann 4, Bob 6 / short Ann / play Bob 5", (1, 5), "seat1",
    ),
    "dead card": Slip(
        "starter 5 / play Ann K, Bob Q, Ann 5, Ann 2, Bob 4", ("Renege", "The card is dead"),
        "starter 5 / play Ann K, Bob Q, Ann 5, Ann 2 / dead Bob 4 / renege penalty", (2, 0), "across",
    ),
    "dead card with no penalty, and later cards": Slip(
        "starter 5 / play Ann K, Bob Q, Ann 5, Bob go, Ann 2, Ann go, Bob 4, Ann 8, Bob 7", ("Renege", "Dead, with no penalty"),
        "starter 5 / play Ann K, Bob Q, Ann 5, Ann 2, go / dead Bob 4 / renege stands / play Ann 8 out of turn, Bob 7", (1, 2),
    ),
    "earlier game": Slip(
        f"{PLAY} / show Ann / peg Bob 118 / next game / starter J", ("Menu", "Score sheet", "Ann’s hand", "With nobs", "Done"),
        f"{PLAY} / show Ann nobs / peg Bob 118 / next game / starter J", (2, 0), setup={"games": 3},
    ),
    "misdeal after late points": Slip(
        f"{DEAL} / peg Bob 2 / starter J", (*MENU, "Misdeal", "Done"), f"{DEAL} / peg Bob 2", (7, 21), "across",
    ),
}  # fmt: skip


@pytest.mark.sweep
@pytest.mark.parametrize("slip", SLIPS.values(), ids=SLIPS)
def test_a_slip_is_put_right(pick_up, server, slip):
    server.new_game(slip.seats, **slip.setup)
    before = (
        server.act(*as_a_scorekeeper(slip.entered)) if slip.seating == "keeper" else server.play(slip.entered)
    )
    phone = pick_up(seating=slip.seating)
    for name in slip.taps:
        within = "#screen" if name is slip.taps[0] else "#dialog"
        if name.startswith("+"):
            phone.edit(name[1:], "#edit-pad")
        else:
            phone.edit(re.compile(name), within)
    phone.settled()
    clean, state = game(slip.clean, seats=slip.seats, **slip.setup), server.state()
    assert sum(not name.startswith("+") for name in slip.taps) <= 6
    assert (tuple(server.scores()), state["dealer"], state["count"]) == (
        slip.scores,
        clean.deal.dealer,
        clean.deal.count,
    )
    assert (clean.scores, state["revision"]) == (slip.scores, before["revision"] + 1)
    undone = server.act({"type": "undo"})
    assert [undone[part] for part in ("sides", "entries", "match")] == [
        before[part] for part in ("sides", "entries", "match")
    ]


def test_a_refused_first_card_suggests_the_forgotten_starter(phone):
    phone.provoked = ["422"]
    phone.enter({"type": "starter", "card": "7"})
    phone.card("8", seat=1)
    phone.sees("Was the starter forgotten, and the 7 the lead?")
    phone.edit("Fix")
    phone.edit("That was the lead: add the starter")
    phone.sees("Tap the starter.", "#dialog")


def test_nineteen_is_nothing_and_impossible_hands_are_questioned(phone, server):
    phone.shows(server.play(PLAY))
    for names in (["19"], ["26", "Back", "26", "26 anyway"]):
        phone.tap("Give this hand as a number")
        for name in names:
            phone.tap(re.compile(f"{name}$"), "#dialog")
        phone.settled()
    assert server.scores() == [1, 29]


def test_another_phones_card_joins_the_draft_and_its_correction_starts_the_draft_again(phone, server):
    phone.shows(server.play("starter 5 / play Ann 7"))
    for name in ("Fix 7", "Remove"):
        phone.edit(name)
    server.play("play Bob 8")
    phone.sees("“Bob plays 8” does not fit")
    server.act({"type": "amend", "entry": 1, "action": {"type": "starter", "card": "6"}})
    phone.sees("Another phone has changed this deal")
    assert (phone.button("Done").is_enabled(), phone.button("Bob plays 8").count()) == (False, 1)


def test_a_hand_that_is_pegged_meanwhile_joins_the_draft(phone, server):
    phone.shows(server.play(PLAY))
    for name in (*MENU, "Ann", re.compile("change hands")):
        phone.edit(name)
    server.play("show Ann")
    phone.sees("Bob’s hand", "#dialog")
    phone.edit("Done")
    assert server.scores() == [3, 7]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("ending", "phase", "scores"),
    [("Next deal", "starter", [0, 2]), ("Misdeal", "starter", [0, 0]), ("Skip to the show", "show", [0, 2])],
)
def test_a_deal_can_be_closed_though_a_card_comes_meanwhile(phone, server, ending, phase, scores):
    phone.shows(server.play("starter 5 / play Ann 7"))
    for name in (*MENU, ending):
        phone.edit(name)
    phone.shows(server.play("play Bob 8"))
    phone.edit("Done")
    eventually(lambda: server.state()["phase"] == phase)
    assert server.scores() == scores


def test_skipping_to_the_show_is_dropped_if_the_play_ends_meanwhile(phone, server):
    phone.shows(server.play("starter 5 / play Ann 7, Bob 8, Ann A, Bob A, Ann 2, Bob 2, Ann 3"))
    for name in (*MENU, "Skip to the show"):
        phone.edit(name)
    phone.shows(server.play("play Bob 3"))
    expect(phone.button("Done")).to_be_disabled()
    assert "does not fit" not in phone.text


def test_skipping_to_the_show_stays_if_the_corrected_play_still_needs_it(phone, server):
    phone.shows(server.play("starter 5 / play Ann 7, Bob 8, Ann A, Bob A, Ann 2, Bob 2, Ann 3, Bob 4"))
    for name in (*MENU, "Bob plays 4", "Remove", "Skip to the show"):
        phone.edit(name)
    phone.shows(server.play("show Ann"))
    phone.sees("Ann’s hand", "#dialog")
    phone.edit("Done")
    phone.settled()
    assert [entry["action"]["type"] for entry in server.state()["entries"]][-2:] == ["end_play", "show_hand"]


def test_a_misdeal_does_not_hide_points_that_were_added_meanwhile(phone, server):
    phone.shows(server.play("starter 5 / play Ann 7"))
    for name in (*MENU, "Misdeal"):
        phone.edit(name)
    phone.shows(server.play("peg Bob 3"))
    phone.sees("Another phone has changed this deal")
    assert (server.state()["phase"], server.scores()) == ("play", [0, 3])


def test_nothing_is_saved_or_dropped_unseen_and_the_pad_stays_put(phone, server):
    before = server.play("starter 5 / play Ann 7, Bob 8")
    phone.shows(before)
    for name in ("Fix 8", "Add before"):
        phone.edit(name)
    spot = phone.spot("2", "#edit-pad")
    for _ in range(2):
        phone.edit("2", "#edit-pad")
        assert phone.spot("2", "#edit-pad") == spot
    phone.tap("Close", "#dialog")
    phone.tap("No, leave it")
    phone.sees("Ann 0 → 2, Bob 2 → 0", "#dialog")
    phone.page.keyboard.press("Escape")
    phone.tap("Yes, go ahead")
    phone.page.locator("#dialog").wait_for(state="hidden")
    assert server.state() == before


def test_on_wood_the_editor_adds_points_and_asks_for_no_starter(phone, server):
    server.ok("/api/preferences", {"counts": "wood"})
    phone.shows(server.play("peg Ann 2"))
    for name in (*MENU, "Add something that was missed"):
        phone.edit(name)
    assert "starter" not in phone.page.locator("#dialog").inner_text()
    phone.tap("6", "#edit-pad")
    for name in (re.compile("Bob$"), "Done"):
        phone.page.locator("#editing").get_by_role("button", name=name).tap()
    phone.sees("Bob pegs 6")


def test_a_reneged_card_that_wins_the_game_can_be_ruled_on(phone, server):
    won = server.play(
        "scores 0 119 / starter 9 / play Ann K, Bob Q, Ann 5, Bob go, Ann go, Bob 7, Ann 4, Bob 4"
    )
    assert won["winner"] == 1
    phone.shows(won)
    phone.tap("Renege?")
    phone.page.get_by_role("button", name="Go back").tap()
    eventually(lambda: server.state()["winner"] is None)


def test_one_ruling_kills_two_reneged_aces(phone, server):
    server.play("starter 9 / play Ann K, Bob Q, Ann 5, Bob go, Ann 6, Bob A, Ann 3, Bob A")
    phone.edit("Renege?")
    phone.page.get_by_role("button", name="The cards are dead").tap()
    phone.settled()
    state = server.state()
    assert (state["count"], state["warnings"], server.scores()) == (3, [], [6, 0])


def test_the_browsers_back_asks_before_it_drops_a_correction(phone, server):
    server.play("starter 5 / play Ann 7")
    phone.edit("Fix 7")
    phone.edit("9", "#edit-pad")
    phone.page.evaluate("history.back()")
    phone.tap("No, leave it")
    phone.tap("Done")
    phone.settled()
    assert server.state()["count"] == 9


def test_with_partners_and_muggins_a_phone_shows_its_own_players_row(pick_up, server):
    server.new_game(4, dealer=0, missed="muggins")
    server.play("starter 5 / end play / hand Bob 2 4 6 8 / show Bob claim 0")
    pick_up(seating="seat0").sees("Ann", ".own .player")
