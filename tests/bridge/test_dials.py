"""The real decoder, on mock pins."""

import time

import pytest

from cribpi.cli.dial_check import advice_for
from cribpi_bridge.inputs.peg_moves import PegMoves
from cribpi_bridge.settings import DialSettings
from tests.support.serving import eventually

MOVES = "cribpi_bridge.inputs.peg_moves."


@pytest.fixture
def make(in_process, monkeypatch):
    follow, followed = PegMoves.turn, []

    def follow_and_record(moves, side, clicks):
        follow(moves, side, clicks)
        followed.append(abs(clicks))

    monkeypatch.setattr(PegMoves, "turn", follow_and_record)

    def make(one_move=60, win=60):
        board = in_process(constants={MOVES + "ONE_MOVE_SECONDS": one_move, MOVES + "WIN_SECONDS": win})
        board.followed = followed
        board.new_game()
        return board

    return make


def turn(board, dial, clicks, scores):
    """Waits for every click, since they arrive on another thread and the last may change no score."""
    board.followed.clear()
    board.ok("/api/simulator", {"dial": dial, "turn": clicks})
    eventually(lambda: sum(board.followed) == abs(clicks))
    eventually(lambda: board.scores() == scores)


def entries(board):
    return [
        (each["action"]["seat"], each["action"]["points"])
        for each in board.state()["entries"]
        if each["action"]["type"] == "peg"
    ]


def brightest(board):
    pixels = board.pixels()[:60]
    return pixels.index(max(pixels)) + 1


def test_a_quick_turn_of_29_is_one_move_and_the_lights_follow(make):
    board = make()
    turn(board, 0, 29, [29, 0])
    eventually(lambda: brightest(board) == 29)
    assert entries(board) == [(0, 29)]
    assert [side["score"] for side in board.act({"type": "undo"})["sides"]] == [0, 0]


def test_turning_back_corrects_the_last_move_however_late_and_nothing_earlier(make):
    board = make(one_move=0)
    board.play("peg Ann 10")
    turn(board, 0, 1, [11, 0])
    turn(board, 0, -5, [10, 0])
    turn(board, 0, -3, [10, 0])
    turn(board, 1, 1, [10, 1])
    assert entries(board) == [(0, 10), (1, 1)]


def test_two_dials_at_once_make_a_move_each(make):
    board = make()
    for dial, clicks, scores in [
        (0, 4, [4, 0]),
        (1, 3, [4, 3]),
        (0, 4, [8, 3]),
        (1, -1, [8, 2]),
        (0, -2, [6, 2]),
    ]:
        turn(board, dial, clicks, scores)
    assert entries(board) == [(0, 6), (1, 2)]


def test_a_move_that_a_phone_has_followed_or_undone_is_not_turned_back(make):
    board = make()
    turn(board, 0, 4, [4, 0])
    board.play("peg Ann 2")
    turn(board, 0, -3, [6, 0])
    turn(board, 1, 1, [6, 1])
    assert entries(board) == [(0, 4), (0, 2), (1, 1)]


def test_the_push_switch_continues_the_dials_move(make):
    board = make()
    turn(board, 1, 7, [0, 7])
    for down in (True, False):
        board.ok("/api/simulator", {"button": 1, "down": down})
    assert entries(board) == [(1, 8)]


def test_an_overshoot_is_shown_in_the_game_hole_and_can_be_turned_back(make):
    board = make()
    board.play("scores 115 100")
    turn(board, 0, 9, [120, 100])
    eventually(lambda: brightest(board) == 1)
    turn(board, 0, -2, [119, 100])
    eventually(lambda: brightest(board) == 59)
    assert board.state()["phase"] == "starter"


@pytest.mark.parametrize("start", [115, 120])
def test_a_dial_that_is_left_at_the_game_hole_wins_as_one_move(make, start):
    board = make(win=0.05)
    board.play(f"scores {start} 100")
    turn(board, 0, 9, [121, 100])
    assert board.state()["winner"] == 0
    assert [side["score"] for side in board.act({"type": "undo"})["sides"]] == [start, 100]


def test_whoever_reached_the_game_hole_first_wins(make):
    board = make(win=1)
    board.play("scores 115 115")
    board.ok("/api/simulator", {"dial": 1, "turn": 6})
    eventually(lambda: sum(board.followed) == 6)
    time.sleep(0.2)
    board.ok("/api/simulator", {"dial": 0, "turn": 6})
    eventually(lambda: board.state()["winner"] is not None)
    assert board.state()["winner"] == 1


def test_a_dial_that_is_not_there_is_refused(make):
    assert make().request("/api/simulator", {"dial": 2, "turn": 1}).status == 404


def test_the_self_test_turns_the_simulated_dials(in_process):
    board = in_process(settings="[dials]\nenabled = true")
    board.stop()
    assert (
        "The second side’s dial counted 10 of 10 clicks."
        in board.command("selftest", "--simulate", "--yes").stdout
    )


@pytest.mark.parametrize(
    ("counted", "advice"),
    [
        ([-10, 0], "[24, 23]"),
        ([0, 10], "Swap their pairs"),
        ([0, 0], "GPIO23 and GPIO24"),
        ([5, 0], "two clicks"),
        ([9, 0], "slowly"),
    ],
)
def test_the_self_test_names_each_wiring_fault(counted, advice):
    assert advice in advice_for(0, counted, DialSettings())


@pytest.mark.parametrize("by_a_button", [True, False])
def test_a_win_that_is_waiting_comes_before_the_other_sides(make, by_a_button):
    board = make()
    board.play("scores 115 120")
    turn(board, 0, 6, [120, 120])
    eventually(lambda: brightest(board) == 1)
    for down in (True, False) if by_a_button else ():
        board.ok("/api/simulator", {"button": 1, "down": down})
    if not by_a_button:
        assert (
            board.request("/api/actions", board.submission({"type": "peg", "seat": 1, "points": 1})).status
            == 409
        )
    assert board.scores() == [121, 120]


def test_undo_takes_back_a_waiting_win_and_nothing_else(make):
    board = make()
    board.play("scores 120 100 / peg Bob 8")
    turn(board, 0, 1, [120, 108])
    eventually(lambda: brightest(board) == 1)
    board.act({"type": "undo"})
    eventually(lambda: brightest(board) == 60)
    assert board.scores() == [120, 108]


def test_a_dial_gives_the_hand_that_the_phone_asks_for_as_a_move_of_its_own(make):
    board = make()
    turn(board, 0, 3, [3, 0])
    board.play("end play")
    turn(board, 0, 9, [12, 0])
    turn(board, 0, -1, [11, 0])
    assert (entries(board)[:1], board.state()["entries"][-1]["action"]) == (
        [(0, 3)],
        {"type": "show_hand", "seat": 0, "points": 8},
    )
