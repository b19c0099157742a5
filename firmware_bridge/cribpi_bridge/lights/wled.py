"""Stock WLED firmware on a microcontroller: DDP over Wi-Fi, or Adalight over USB."""

import struct
import time
from itertools import cycle

from cribpi_bridge.buses import Buses
from cribpi_bridge.settings import StripSettings

DDP_HEADER = struct.Struct(">BBBBIH")  # flags, sequence, data type, device, offset, length
DDP_VERSION, DDP_PUSH, DDP_RGB, DDP_DISPLAY = 0x40, 0x01, 0x0B, 1
DDP_MOST_BYTES = 1440
BOOT_SECONDS = 2.0  # opening the port resets many boards
# After lost bytes WLED reads pixels as commands, and these would change its baud rate. A little dimmer is safe.
NO_BAUD_COMMANDS = bytes(0xAF if 0xB0 <= value <= 0xB7 else value for value in range(256))


class Ddp:
    def __init__(self, buses: Buses, settings: StripSettings, _leds: int) -> None:
        self._bus = buses.udp(*settings.host_and_port)
        self._sequence = cycle(range(1, 16))

    def show(self, pixels: bytes) -> None:
        for offset in range(0, len(pixels), DDP_MOST_BYTES):
            data = pixels[offset : offset + DDP_MOST_BYTES]
            flags = DDP_VERSION | (DDP_PUSH if offset + len(data) == len(pixels) else 0)
            self._bus.write(
                DDP_HEADER.pack(flags, next(self._sequence), DDP_RGB, DDP_DISPLAY, offset, len(data)) + data
            )

    def close(self) -> None:
        self._bus.close()


class Adalight:
    """Only whole frames are written: WLED reads bytes outside a frame as commands."""

    def __init__(self, buses: Buses, settings: StripSettings, leds: int) -> None:
        self._bus = buses.serial(settings.path, settings.baud)
        high, low = divmod(leds - 1, 256)
        self._header = b"Ada" + bytes((high, low, high ^ low ^ 0x55))
        self._seconds_a_byte = 10 / settings.baud
        self._booted_at = self._free_at = time.monotonic() + BOOT_SECONDS

    def show(self, pixels: bytes) -> None:
        if time.monotonic() < self._booted_at:
            return  # the keep-alive sends it again
        # Frames must not queue in the port, or the pegs would lag behind the game.
        time.sleep(max(self._free_at - time.monotonic(), 0))
        frame = self._header + pixels.translate(NO_BAUD_COMMANDS)
        self._bus.write(frame)
        self._free_at = time.monotonic() + len(frame) * self._seconds_a_byte

    def close(self) -> None:
        self._bus.close()
