"""Ways in which real parts are reported to behave, and the plain virtual ones do not."""

import socket
import threading

import pytest
from gpiozero.pins.mock import MockPWMPin

from cribpi_bridge import lookups
from cribpi_bridge.buses import RealBuses
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.inputs.buttons import Buzzer
from cribpi_bridge.lights import display
from cribpi_bridge.lights.strip import Strip
from cribpi_bridge.settings import BuzzerSettings, DisplaySettings, Hardware, StripSettings
from cribpi_bridge.virtual import VirtualBuses
from tests.support.serving import PATIENCE, eventually


def test_a_display_that_gets_its_power_late_is_set_up_again(monkeypatch):
    monkeypatch.setattr(display, "REFRESH_SECONDS", 0)
    virtual = VirtualBuses(Hardware(display=DisplaySettings(enabled=True)), 1)
    digits = display.Display(virtual, DisplaySettings())
    digits.show("121  98", 0.5)
    working = bytes(virtual._registers)
    virtual._registers[:] = bytes(16)
    digits.show("121  98", 0.5)
    assert (virtual._registers, any(virtual.readout().segments)) == (working, True)


def test_the_buzzers_pin_is_low_after_a_beep(monkeypatch):
    """lgpio leaves the pin as it was when the wave stopped."""
    monkeypatch.setattr(MockPWMPin, "_set_frequency", lambda pin, hertz: setattr(pin, "_frequency", hertz))
    virtual = VirtualBuses(Hardware(), 1)
    buzzer = Buzzer(virtual, BuzzerSettings())
    buzzer.play(880)
    buzzer.play(0)
    assert virtual.pins().pin(12).state == 0


def test_an_rgbw_strip_gets_a_fourth_channel_that_is_dark(tmp_path, kernel):
    (tmp_path / "spi").touch()
    settings, pixels = StripSettings(device="/spi", colour_order="GRBW"), bytes([1, 2, 3, 4, 5, 6])
    Strip(RealBuses(tmp_path), settings, 2).show(pixels)
    pulses = (tmp_path / "spi").read_bytes().rstrip(b"\0").rpartition(b"\0")[2]
    bits = "".join("1" if pulse == 0xF8 else "0" for pulse in pulses)
    assert int(bits, 2).to_bytes(len(bits) // 8) == bytes([2, 1, 3, 0, 5, 4, 6, 0])
    virtual = VirtualBuses(Hardware(settings), 2)
    Strip(virtual, settings, 2).show(pixels)
    assert virtual.readout().pixels == pixels


def test_a_name_that_is_slow_to_resolve_holds_nothing_up_and_is_used_when_it_comes(monkeypatch):
    answered, asked, real = threading.Event(), [], socket.getaddrinfo

    def slowly(host, *rest):
        asked.append(host)
        answered.wait(PATIENCE)
        return real("127.0.0.1", *rest)

    monkeypatch.setattr(socket, "getaddrinfo", slowly)
    monkeypatch.setattr(lookups, "PATIENCE_SECONDS", 0)
    with socket.socket(type=socket.SOCK_DGRAM) as wled:
        wled.bind(("127.0.0.1", 0))
        wled.settimeout(PATIENCE)
        buses, place = RealBuses(), ("wled.test", wled.getsockname()[1])
        for _retry in range(2):
            with pytest.raises(DeviceFailure, match="no_wled"):
                buses.udp(*place).write(b"lost")
        answered.set()
        eventually(lambda: "lookup" not in [thread.name for thread in threading.enumerate()])
        buses.udp(*place).write(b"frame")
        assert (wled.recv(9), asked) == (b"frame", ["wled.test"])
