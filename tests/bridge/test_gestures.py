"""Playing with no phone. How long the buttons are held is scripted, so no test waits on a clock."""

import pytest

from cribpi.rules.setup import Setup
from cribpi.words.names import NAMELESS
from cribpi_bridge.inputs import buttons
from cribpi_bridge.inputs.button_uses import ButtonUses
from cribpi_bridge.inputs.gestures import Gestures
from cribpi_bridge.settings import ButtonSettings, Hardware
from cribpi_bridge.virtual import VirtualBuses
from tests.support.serving import eventually
from tests.support.talk import actions, submit

BRIEFLY, FOR_A_GAME, FOR_OFF, UNDER_A_BOOK = range(4)


class Board:
    def __init__(self, table):
        self.table, self.switched_off = table, []
        self.gestures = Gestures(table, table.store.health, lambda: self.switched_off.append(True))
        self.asking = False
        self.press = ButtonUses(table, table.store.health, lambda: self.asking, self.gestures)

    def hold_both(self, stages):
        self._stages, self.signs = stages, []
        self.gestures.follow(self)

    def wait(self, _seconds):
        self.signs.append(self.gestures.sign)
        return len(self.signs) > self._stages

    def play(self, *lines):
        submit(self.table, *actions(" / ".join(lines)))

    @property
    def scores(self):
        return self.table.now.game.scores


@pytest.fixture
def board(table):
    return Board(table)


def test_a_first_game_by_numbers_its_rematch_and_switching_off(board, table):
    board.hold_both(FOR_A_GAME)
    assert (board.signs, table.now.names) == ([None, "new_game"], ("Player 1", "Player 2"))
    for _press in range(25):
        board.press("first+5")
    assert table.now.game.winner == 0
    board.hold_both(FOR_A_GAME)
    assert (board.scores, table.now.game.deal.dealer, board.switched_off) == ((0, 0), 1, [])
    revision = table.now.revision
    board.hold_both(FOR_OFF)
    assert (board.signs[-1], board.switched_off, table.now.revision) == ("switch_off", [True], revision)


def test_a_game_under_way_needs_a_second_hold_and_another_brings_it_back(board, table):
    table.start(Setup(("Ann", "Bob"), target=61))
    board.play("peg Ann 30")
    board.hold_both(FOR_A_GAME)
    assert (board.scores, board.gestures.sign) == ((30, 0), "confirm")
    board.press("second")  # which answers no
    assert board.gestures.sign is None
    board.hold_both(FOR_A_GAME)
    assert board.scores == (30, 1)
    board.hold_both(FOR_A_GAME)
    assert (board.scores, table.now.names, table.now.game.setup.target) == ((0, 0), ("Ann", "Bob"), 61)
    board.hold_both(FOR_A_GAME)
    assert (board.signs, board.scores) == ([None, "go_back"], (30, 1))


def test_a_match_goes_on_to_its_next_game(board, table):
    table.start(Setup(("Ann", "Bob"), games=3))
    board.play("peg Ann 121")
    board.hold_both(FOR_A_GAME)
    assert table.now.stored.history.match.number == 2


@pytest.mark.parametrize("stages", [BRIEFLY, UNDER_A_BOOK])
def test_too_short_or_too_long_does_nothing(board, table, stages):
    board.hold_both(stages)
    assert (table.now.game, board.switched_off) == (None, [])


def test_two_buttons_together_are_a_gesture_and_score_nothing(monkeypatch):
    monkeypatch.setattr(buttons, "HOLD_SECONDS", 1000)
    virtual, uses = VirtualBuses(Hardware(), 1), []

    def follow(let_go):
        assert not let_go.is_set()
        virtual.hold_button(1, False)
        assert let_go.is_set()
        uses.append("gesture")

    keys = buttons.Buttons(virtual, ButtonSettings(), uses.append, follow)
    virtual.hold_button(0, True)
    virtual.hold_button(1, True)
    timer = keys._pair[0].holding
    timer.function(*timer.args)
    virtual.hold_button(0, False)
    keys.close()
    assert uses == ["gesture"]


def test_the_lights_and_the_display_offer_the_game_on_the_real_server(serve):
    server = serve(
        prelude="from cribpi_bridge.inputs import buttons, gestures\n"
        "buttons.HOLD_SECONDS, gestures.STAGES = 2, ((0, 'new_game'), (1000, None))"
    )
    for button in (0, 1):
        server.ok("/api/simulator", {"button": button, "down": True})
    eventually(lambda: server.pixels().count("#060009") == 60)
    frames = server.listen("/api/leds/events")
    assert frames.next()["segments"][2:6] == [0x67, 0x0E, 0x77, 0x3B]  # PLAY
    frames.close()
    for button in (0, 1):
        server.ok("/api/simulator", {"button": button, "down": False})
    eventually(lambda: server.scores() == [0, 0] and "#060009" not in server.pixels())


def test_a_stray_press_does_not_put_the_old_game_out_of_reach(board, table):
    table.start(Setup(("Ann", "Bob")))
    board.play("peg Ann 121")
    board.hold_both(FOR_A_GAME)
    for use in ("second", "undo", "undo"):
        board.press(use)
    assert board.scores == (0, 0)
    board.hold_both(FOR_A_GAME)
    assert board.scores == (121, 0)


def test_two_buttons_start_no_game_for_three(board, table):
    table.start(Setup(("Ann", "Bob", "Cy")))
    board.play("peg Cy 121")
    board.hold_both(FOR_A_GAME)
    assert table.now.names == ("Player 1", "Player 2")


def test_a_double_press_passes_the_deal_once(board, table):
    table.start(Setup(("Ann", "Bob")))
    for use in ("first", "next_deal", "next_deal"):
        board.press(use)
    assert table.now.game.deal.dealer == 1


@pytest.mark.parametrize("undos", [2, 3, 4])
def test_undo_and_redo_never_leave_the_rematch(board, table, undos):
    table.start(Setup(("Ann", "Bob")))
    board.play("peg Bob 9", "peg Ann 121")
    board.hold_both(FOR_A_GAME)
    board.press("second")
    for use in ["undo"] * undos + ["redo"] * undos:
        board.press(use)
    assert (board.scores, table.now.stored.id) == ((0, 1), 2)


def test_the_old_game_comes_back_with_what_was_undone_in_it(board, table):
    table.start(Setup(("Ann", "Bob")))
    board.play("peg Ann 9", "peg Ann 50")
    board.press("undo")
    table.start(Setup(("Ann", "Bob")))
    board.hold_both(FOR_A_GAME)
    board.press("redo")
    assert (board.scores, table.now.stored.id) == ((59, 0), 1)


def test_a_phone_that_keeps_asking_takes_no_press_from_a_game_that_is_pegged_by_button(
    board, table, monkeypatch
):
    table.start(Setup(("Ann", "Bob")))
    board.asking = True
    board.press("first")
    assert board.scores == (0, 0)
    board.press("first")
    monkeypatch.setattr("cribpi_bridge.inputs.button_uses.IN_USE_SECONDS", 0)
    board.press("second")
    assert board.scores == (1, 1)
    table.start(Setup(("Ann", "Bob")))
    board.press("first")
    assert board.scores == (0, 0)


def test_nameless_players_are_named_in_the_readers_language(server):
    server.new_game(players=NAMELESS[:2])
    server.play("peg Ann 5")
    pages = [
        server.request(f"{path}?lang=pl").body.decode()
        for path in ("/", "/board", "/history", "/players", "/new")
    ]
    assert [("Gracz 1" in page, "Player 1" in page) for page in pages[:4]] == [(True, False)] * 4
    assert 'value="Player 1"' not in pages[4]
    assert server.ok("/api/state?lang=pl")["setup"]["players"] == ["Player 1", "Player 2"]


def test_after_a_game_against_the_board_the_buttons_start_one_that_they_can_score(board, table):
    table.start(Setup(("Ann", "Board"), opponent="beginner"))
    board.hold_both(FOR_A_GAME)
    board.press("second")
    assert (table.now.game.setup.opponent, board.scores) == (None, (0, 1))
