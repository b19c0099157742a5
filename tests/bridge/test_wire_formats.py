"""Each format, sent through the real buses and read back by something that we did not write."""

import os
import pty
import re
import socket
import struct
import subprocess
from itertools import groupby
from random import Random

import pytest
from ddp.packet import Packet

from cribpi.board.power import milliamps
from cribpi_bridge import buses, gpio
from cribpi_bridge.buses import RealBuses
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.lights import wled
from cribpi_bridge.lights.display import Display
from cribpi_bridge.lights.strip import Strip
from cribpi_bridge.settings import NATIVE_ORDER, DisplaySettings, Hardware, StripSettings
from cribpi_bridge.virtual import VirtualBuses
from tests.support.programs import need, need_linux_compiler

UNCAPPED = {"max_milliamps": 60_000}


def random_pixels(leds):
    return Random(leds).randbytes(3 * leds)


def bits(data):
    return [byte >> bit & 1 for byte in data for bit in range(7, -1, -1)]


@pytest.fixture
def spi(tmp_path, kernel):
    """Sends one frame to a stand-in /dev/spidev, and returns just that frame's bytes."""

    def send(pixels, **settings):
        device = tmp_path / "spidev"
        device.write_bytes(b"")
        strip = Strip(
            RealBuses(tmp_path), StripSettings(device="/spidev", **UNCAPPED | settings), len(pixels) // 3
        )
        before = device.stat().st_size
        strip.show(pixels)
        sent = device.read_bytes()[before:]
        strip.close()
        return sent

    return send


@pytest.fixture
def sigrok(tmp_path):
    def decode(samples, channels, rate, decoder, annotation):
        (tmp_path / "samples").write_bytes(bytes(samples))
        source = ["-I", f"binary:numchannels={channels}:samplerate={rate}", "-i", tmp_path / "samples"]
        command = [need("sigrok-cli"), *source, "-P", decoder, "-A", annotation]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
        return [line.partition(": ")[2] for line in lines]

    return decode


def clocked(data):
    """Samples of a clock on channel 0 and data on channel 1."""
    return [sample for bit in bits(data) for sample in (bit << 1, bit << 1 | 1)]


def test_ws2812_decodes_in_sigrok(spi, sigrok):
    pixels = random_pixels(120)
    decoded = sigrok(bits(spi(pixels)), 1, 6_250_000, "rgb_led_ws281x:din=0", "rgb_led_ws281x=rgb")
    assert decoded == ["#" + colour for colour in pixels.hex(" ", 3).split()]


@pytest.mark.parametrize(("one_byte", "one"), [(0xF8, 800), (0xF0, 640)])
def test_ws2812_pulse_widths_and_reset(spi, one_byte, one):
    frame = spi(random_pixels(120), one_byte=one_byte)
    runs = [(level, 160 * len(list(run))) for level, run in groupby(bits(frame))]  # ns at 6.25 MHz
    highs = [width for level, width in runs if level]
    assert (len(frame), len(highs), set(highs)) == (3392, 120 * 24, {320, one})
    assert runs[0][0] == runs[-1][0] == 0
    assert min(runs[0][1], runs[-1][1]) > 280_000
    assert max(width for _, width in runs[1:-1]) < 1000


def test_the_colour_order_is_a_setting(spi):
    def on_the_wire(order):
        frame = spi(bytes([1, 2, 3]), colour_order=order).strip(b"\0")
        return [int("".join("01"[byte == 0xF8] for byte in frame[at : at + 8]), 2) for at in (0, 8, 16)]

    assert [on_the_wire(order) for order in (None, "RGB", "BRG", "GBR")] == [
        [2, 1, 3],
        [1, 2, 3],
        [3, 1, 2],
        [2, 3, 1],
    ]


def test_apa102_decodes_in_sigrok_and_ends_with_enough_clocks_for_an_sk9822(spi, sigrok):
    pixels = random_pixels(242)
    frame = spi(pixels, driver="apa102")
    words = [
        int(word, 16)
        for word in sigrok(clocked(frame), 2, 4_000_000, "spi:clk=0:mosi=1:wordsize=32", "spi=mosi-data")
    ]
    colours = [int.from_bytes(pixels[at : at + 3], "little") | 0xEF << 24 for at in range(0, len(pixels), 3)]
    assert words == [0, *colours, 0, 0, 0, 0, 0]


def test_max7219_decodes_in_sigrok(tmp_path, kernel, sigrok):
    device = tmp_path / "spidev"
    device.touch()
    display = Display(RealBuses(tmp_path), DisplaySettings(device="/spidev"))
    display.show("121  98", 0.5)
    sent = device.read_bytes()
    display.close()
    samples = [
        sample for at in range(0, len(sent), 2) for sample in (4, 4, 0, *clocked(sent[at : at + 2]), 0, 4, 4)
    ]
    decoded = "\n".join(sigrok(samples, 3, 2_000_000, "spi:clk=0:mosi=1:cs=2,max7219", "max7219"))
    digits = dict(re.findall(r"Digit (\d): (\w\w)", decoded))
    assert [digits[str(digit)] for digit in range(8, 0, -1)] == [
        "30",
        "6D",
        "30",
        "00",
        "00",
        "7B",
        "7F",
        "00",
    ]
    assert "Shutdown: off" in decoded


@pytest.mark.parametrize(("leds", "packets"), [(363, 1), (600, 2)])
def test_ddp_parses_in_python_led_ddp(leds, packets):
    with socket.socket(type=socket.SOCK_DGRAM) as board:
        board.bind(("127.0.0.1", 0))
        board.settimeout(10)
        settings = StripSettings(driver="ddp", address=f"127.0.0.1:{board.getsockname()[1]}", **UNCAPPED)
        strip = Strip(RealBuses(), settings, leds)
        strip.show(random_pixels(leds))
        raw = [board.recv(2000) for _ in range(packets)]
        strip.close()
    parsed = list(map(Packet.from_bytes, raw))
    assert b"".join(packet.data for packet in parsed) == random_pixels(leds)
    assert [packet.header.offset for packet in parsed] == [0, 1440][:packets]
    assert [packet.header.packet_type.push for packet in parsed] == [False, True][-packets:]
    assert packets == 2 or raw[0][:10].hex(" ") == "41 01 0b 01 00 00 00 00 04 41"


@pytest.mark.parametrize(("leds", "header"), [(363, "41 64 61 01 6a 3e"), (242, "41 64 61 00 f1 a4")])
def test_adalight_on_a_pty_waits_for_the_board_to_boot(leds, header, monkeypatch):
    board, port = pty.openpty()
    monkeypatch.setattr(wled, "BOOT_SECONDS", 1000)
    strip = Strip(RealBuses(), StripSettings(driver="adalight", device=os.ttyname(port), **UNCAPPED), leds)
    strip.show(bytes(3 * leds))
    later = wled.time.monotonic() + 1000
    with monkeypatch.context() as patch:
        patch.setattr(wled.time, "monotonic", lambda: later)
        strip.show(random_pixels(leds))
    with os.fdopen(board, "rb") as received:
        without_baud_commands = re.sub(rb"[\xb0-\xb7]", b"\xaf", random_pixels(leds))
        assert without_baud_commands != random_pixels(leds)
        assert received.read(6 + 3 * leds) == bytes.fromhex(header) + without_baud_commands
        strip.close()
    os.close(port)


def test_spidev_is_set_up_with_the_kernels_own_numbers(spi, kernel, tmp_path):
    spi(bytes(3))
    names = [
        "SPI_IOC_WR_MODE",
        "SPI_IOC_WR_BITS_PER_WORD",
        "SPI_IOC_WR_MAX_SPEED_HZ",
        "GPIO_GET_CHIPINFO_IOCTL",
    ]
    prints = "".join(f'printf("%lu ", (unsigned long) {name});' for name in names)
    source = f"#include <stdio.h>\n#include <linux/spi/spidev.h>\n#include <linux/gpio.h>\nint main() {{ {prints} }}"
    subprocess.run(
        [need_linux_compiler(), "-x", "c", "-", "-o", tmp_path / "numbers"],
        input=source,
        text=True,
        check=True,
    )
    mode, word, speed, chip = map(int, subprocess.check_output([tmp_path / "numbers"]).split())
    assert kernel == [(mode, b"\0"), (word, b"\x08"), (speed, struct.pack("I", 6_400_000))]
    assert chip == gpio.GPIO_GET_CHIPINFO_IOCTL


def test_a_frame_too_long_for_the_buffer_is_never_split(spi, tmp_path):
    (tmp_path / buses.SPI_BUFFER).parent.mkdir(parents=True)
    (tmp_path / buses.SPI_BUFFER).write_text("4096\n")
    assert len(spi(bytes(3 * 149))) == 4088
    with pytest.raises(DeviceFailure, match="spi_buffer"):
        spi(bytes(3 * 150))


@pytest.mark.parametrize("order", [None, "BRG"])
@pytest.mark.parametrize("driver", NATIVE_ORDER)
def test_the_simulator_decodes_what_each_driver_sends_and_the_cap_holds(driver, order, monkeypatch):
    monkeypatch.setattr(wled, "BOOT_SECONDS", 0)
    settings = StripSettings(driver=driver, address="127.0.0.1", colour_order=order, max_milliamps=5000)
    virtual = VirtualBuses(Hardware(settings), 120)
    strip = Strip(virtual, settings, 120)
    strip.show(random_pixels(120))
    dimmed = wled.NO_BAUD_COMMANDS if driver == "adalight" else None
    assert virtual.readout().pixels == random_pixels(120).translate(dimmed)
    strip.show(b"\xff" * 360)
    assert 4900 < milliamps(virtual.readout().pixels) <= 5000
    strip.close()
    assert virtual.readout().pixels == bytes(360)
