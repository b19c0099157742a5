"""The running appliance's devices: virtual ones, and real buses on loopback."""

import socket
import time

import pytest

from cribpi_bridge.inputs.buttons import HOLD_SECONDS, Buttons
from cribpi_bridge.lights.display import display_text
from cribpi_bridge.settings import ButtonSettings, Hardware
from cribpi_bridge.virtual import VirtualBuses
from tests.support.serving import NO_HURRY, eventually
from tests.support.talk import game

AMBER_FRONT, AMBER_BACK, BLUE_FRONT, DARK = "#402100", "#140a00", "#001940", "#000000"


def press(server, button):
    for down in (True, False):
        server.ok("/api/simulator", {"button": button, "down": down})
    time.sleep(0.05)  # sooner would be a bounce


def faults(server):
    return [(fault["part"], fault["code"]) for fault in server.state()["faults"]]


def test_buttons_on_mock_pins_move_pegs_and_quick_presses_are_one_move(in_process):
    server = in_process(constants=NO_HURRY)
    server.new_game()
    server.play("peg Ann 10")
    for button in (0, 0, 0, 1, 1, 2, 1):  # the undo takes back both of the presses before it
        press(server, button)
    assert server.state()["sides"] == [
        {"score": 13, "back": 10, "skunk": 0},
        {"score": 1, "back": 0, "skunk": 0},
    ]
    lit = {9: AMBER_BACK, 12: AMBER_FRONT, 119: BLUE_FRONT}
    eventually(lambda: server.pixels() == [lit.get(led, DARK) for led in range(120)])


def test_a_button_can_serve_a_third_side(in_process):
    server = in_process(settings='[buttons]\npress = ["first", "second", "third"]', constants=NO_HURRY)
    server.new_game(2)
    press(server, 2)
    assert server.scores() == [0, 0]
    server.new_game(3)
    press(server, 2)
    assert server.scores() == [0, 0, 1]


@pytest.fixture
def mock_buttons():
    virtual, uses = VirtualBuses(Hardware(), 1), []
    buttons = Buttons(virtual, ButtonSettings(), uses.append, lambda _let_go: False)
    yield virtual, uses
    buttons.close()


def test_a_long_press_is_not_also_a_short_one(mock_buttons):
    virtual, uses = mock_buttons
    virtual.hold_button(2, True)
    eventually(lambda: uses, 30 * HOLD_SECONDS)
    virtual.hold_button(2, False)
    assert uses == ["redo"]


def test_a_bounce_is_one_press(mock_buttons, monkeypatch):
    virtual, uses = mock_buttons
    monkeypatch.setattr("cribpi_bridge.inputs.buttons.BOUNCE_SECONDS", 30)
    monkeypatch.setattr("cribpi_bridge.inputs.buttons.HOLD_SECONDS", 30)
    for down in (True, False) * 4:
        virtual.hold_button(0, down)
    assert uses == ["first"]
    assert virtual.pins().pin(5).bounce == 0.02


@pytest.mark.parametrize(
    ("lines", "seats", "idle", "text"),
    [
        ("scores 115 7", 2, 0, "115    7"),
        ("scores 115 107 / starter 5 / play Ann 9", 2, 9, "115.09.107"),
        ("scores 105 7 99 / starter 5 / play Ann 9", 3, 0, "    9"),
        ("scores 105 7 99 / starter 5 / play Ann 9", 3, 9, "05.  7 99"),
    ],
)
def test_the_display_fits_eight_digits(lines, seats, idle, text):
    assert display_text(game(lines, seats=seats), idle) == text


def test_the_display_and_the_buzzer_are_decoded_for_the_board_page(serve):
    server = serve(settings="[buzzer]\nenabled = true")
    server.new_game()
    frames = server.listen("/api/leds/events")
    frames.next()
    server.play("peg Ann 121")
    frame = eventually(lambda: (frame := frames.next())["tone"] and frame)
    assert frame["segments"] == [0x30, 0x6D, 0x30, 0, 0, 0, 0, 0x7E]
    eventually(lambda: not frames.next()["tone"])
    frames.close()


def test_an_unplugged_strip_is_named_and_retried_and_scoring_goes_on(server):
    server.new_game()
    events = server.listen()
    revision = events.next()["revision"]
    server.ok("/api/simulator", {"plugged_in": False})
    told = events.next()
    assert (told["revision"], "Check its wiring" in told["faults"][0]["message"]) == (revision, True)
    server.play("peg Ann 3")
    assert (server.scores(), set(server.pixels())) == ([3, 0], {DARK})
    server.ok("/api/simulator", {"plugged_in": True})
    eventually(lambda: not faults(server) and server.pixels()[2] == AMBER_FRONT)
    events.close()


def test_without_a_pi_nothing_is_simulated_silently(serve, tmp_path):
    settings = f'[strip]\ndevice = "{tmp_path}/spidev0.0"\n[display]\nenabled = true\ndevice = "{tmp_path}/spidev1.0"\n'
    no_chips = "import cribpi_bridge.gpio as gpio; gpio.HEADER_LABELS = ()"
    server = serve(simulate=False, settings=settings + "[buttons]\nenabled = true", prelude=no_chips)
    eventually(
        lambda: faults(server) == [("strip", "spi_off"), ("display", "spi_off"), ("buttons", "no_gpio")]
    )
    assert "SPI is switched off" in server.output
    server.new_game()
    assert server.play("peg Bob 2")["sides"][1]["score"] == 2
    assert server.request("/api/simulator", {"button": 0}).status == 404


def test_wled_gets_keep_alives_and_goes_dark_on_sigterm(serve):
    with socket.socket(type=socket.SOCK_DGRAM) as wled:
        wled.bind(("127.0.0.1", 0))
        wled.settimeout(10)
        server = serve(
            simulate=False, settings=f'[strip]\ndriver = "ddp"\naddress = "127.0.0.1:{wled.getsockname()[1]}"'
        )
        [resting] = {wled.recv(2000)[10:] for _ in range(3)}
        assert any(resting)
        assert server.stop() == 0
        wled.setblocking(False)
        frames = []
        with pytest.raises(BlockingIOError):
            while True:
                frames.append(wled.recv(2000)[10:])
    assert frames[-1] == bytes(360)


def test_a_wled_board_that_is_not_there_is_named(in_process):
    with socket.socket(type=socket.SOCK_DGRAM) as deaf:
        deaf.bind(("127.0.0.1", 0))
        deaf.connect(deaf.getsockname())  # it holds the port, and refuses everyone else
        server = in_process(
            simulate=False, settings=f'[strip]\ndriver = "ddp"\naddress = "127.0.0.1:{deaf.getsockname()[1]}"'
        )
        eventually(lambda: faults(server) == [("strip", "no_wled")])


def test_the_lights_dim_when_idle_and_wake_with_a_tap(in_process):
    server = in_process(settings="[strip]\ndim_after_minutes = 0.03")
    server.new_game()
    server.play("peg Ann 1")
    eventually(lambda: server.pixels()[0] == "#170c00")
    server.play("starter 5")
    eventually(lambda: server.pixels()[0] == AMBER_FRONT)


def test_brightness_and_colours_from_the_phone_are_remembered(server):
    server.new_game()
    server.play("peg Ann 1")
    server.ok("/api/preferences", {"brightness": 100, "colours": ["red", "blue", "white"]})
    assert server.request("/api/preferences", {"colours": ["red", "red", "white"]}).code == (
        422,
        "same_colour",
    )
    assert server.restart().pixels()[0] == "#ff0000"
