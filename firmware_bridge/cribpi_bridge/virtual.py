"""The simulator: the real drivers write to these buses, and their bytes are decoded as the chips would."""

import errno
import threading
from collections.abc import Callable, Sequence
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from cribpi.board.readout import Readout
from cribpi_bridge.buses import Bus
from cribpi_bridge.lights import ws2812
from cribpi_bridge.lights.strip import reorder
from cribpi_bridge.lights.wled import DDP_HEADER
from cribpi_bridge.settings import Hardware

_HIGH_BITS_IN_A_ONE = 4  # 640 ns; a WS2812B reads a longer pulse as 1, and a shorter as 0
_PULSE_TO_DIGIT = bytes(ord("1" if byte.bit_count() >= _HIGH_BITS_IN_A_ONE else "0") for byte in range(256))
_SHUTDOWN_REGISTER = 0x0C


class VirtualBuses:
    def __init__(self, hardware: Hardware, leds: int) -> None:
        self._hardware = hardware
        self.has_display, self.has_buzzer = bool(hardware.display.enabled), hardware.buzzer.enabled
        self._latched = bytearray(3 * leds)  # in the order of the wire
        self._registers = bytearray(16)
        self._plugged_in = True
        self._turning = threading.Lock()
        self._pins = MockFactory(pin_class=MockPWMPin)

    @property
    def buttons(self) -> Sequence[str]:
        buttons = self._hardware.buttons
        return buttons.press[: len(buttons.pins)] if self._hardware.has_buttons else ()

    @property
    def dials(self) -> int:
        return len(self._hardware.dials.pins) if self._hardware.dials.enabled else 0

    def spi(self, path: str, hertz: int, frame_size: int) -> Bus:
        if path == self._hardware.display.device and self.has_display:
            return _Wire(self._max7219)
        return self._to_strip(self._ws2812 if self._hardware.strip.driver == "ws2812" else self._apa102)

    def udp(self, host: str, port: int) -> Bus:
        return self._to_strip(self._ddp)

    def serial(self, path: str, baud: int) -> Bus:
        return self._to_strip(self._adalight)

    def pins(self) -> Any:
        return self._pins

    def hold_button(self, button: int, down: bool) -> None:
        pin = self._pins.pin(self._hardware.buttons.pins[button])
        (pin.drive_low if down else pin.drive_high)()

    def turn_dial(self, dial: int, clicks: int) -> None:
        """Turns a dial. For each click, the leading contact closes, then the other, and they open in the same order."""
        pins = [self._pins.pin(number) for number in self._hardware.dials.pins[dial]]
        leading, trailing = pins if clicks > 0 else pins[::-1]
        with self._turning:
            for _ in range(abs(clicks)):
                for edge in (leading.drive_low, trailing.drive_low, leading.drive_high, trailing.drive_high):
                    edge()

    def plug(self, plugged_in: bool) -> None:
        self._plugged_in = plugged_in
        if not plugged_in:
            self._latch(0, bytes(len(self._latched)))

    def readout(self) -> Readout:
        pixels = reorder(bytes(self._latched), "RGB", self._hardware.strip.order)
        segments = bytes(self._registers[8:0:-1]) if self._registers[_SHUTDOWN_REGISTER] else bytes(8)
        tone = 0
        if self.has_buzzer and (pin := self._pins.pin(self._hardware.buzzer.pin)).state:
            tone = round(pin.frequency or 0)
        return Readout(pixels, segments, tone, self._plugged_in)

    def _to_strip(self, decode: Callable[[bytes], None]) -> Bus:
        def receive(data: bytes) -> None:
            if not self._plugged_in:
                raise OSError(errno.EIO, "unplugged")
            decode(data)

        return _Wire(receive)

    def _latch(self, offset: int, data: bytes) -> None:
        data = data[: len(self._latched) - offset]
        self._latched[offset : offset + len(data)] = data

    def _ws2812(self, data: bytes) -> None:
        if data.endswith(ws2812.RESET) and (digits := data.strip(b"\0").translate(_PULSE_TO_DIGIT)):
            values = bytearray(int(digits, 2).to_bytes(len(digits) // 8))
            if self._hardware.strip.channels == 4:
                del values[3::4]
            self._latch(0, bytes(values))

    def _apa102(self, data: bytes) -> None:
        words = (data[at : at + 4] for at in range(4, len(data), 4))
        self._latch(
            0, b"".join(word[1:] if word[0] & 0x1F else bytes(3) for word in words if word[0] >= 0xE0)
        )

    def _ddp(self, data: bytes) -> None:
        *_, offset, length = DDP_HEADER.unpack_from(data)
        self._latch(offset, data[DDP_HEADER.size :][:length])

    def _adalight(self, data: bytes) -> None:
        high, low, check = data[3:6]
        if data.startswith(b"Ada") and check == high ^ low ^ 0x55:
            self._latch(0, data[6:][: 3 * (high * 256 + low + 1)])

    def _max7219(self, data: bytes) -> None:
        register, value = data
        self._registers[register & 0x0F] = value


class _Wire:
    def __init__(self, receive: Callable[[bytes], None]) -> None:
        self._receive = receive

    def write(self, data: bytes) -> None:
        self._receive(data)

    def close(self) -> None:
        """Does nothing, since a strip keeps its last frame."""
