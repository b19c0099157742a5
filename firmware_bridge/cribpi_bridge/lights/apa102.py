"""APA102 and SK9822 over hardware SPI, under luma's driver."""

from math import ceil

from luma.led_matrix.device import apa102
from PIL import Image

from cribpi_bridge.buses import Buses, LumaPort
from cribpi_bridge.settings import StripSettings

HERTZ = 2_000_000
LATCH = bytes(4)  # an SK9822 shows a frame only after 32 more zero bits, which luma does not send


def frame_size(leds: int) -> int:
    return 4 + 4 * leds + ceil(leds / 16) + len(LATCH)


class Apa102:
    def __init__(self, buses: Buses, settings: StripSettings, leds: int) -> None:
        self._port = LumaPort(buses.spi(settings.path, HERTZ, frame_size(leds)), tail=LATCH)
        with self._port.starting(b""):
            self._device = apa102(self._port, cascaded=leds)
            self._device.contrast(255)

    def show(self, pixels: bytes) -> None:
        self._device.display(Image.frombytes("RGB", self._device.size, pixels).convert("RGBA"))

    def close(self) -> None:
        self._port.cleanup()
