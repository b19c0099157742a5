"""Any strip: its driver, its colour order and the current cap."""

from collections.abc import Callable
from typing import Protocol

from cribpi.board.power import limit
from cribpi_bridge.buses import Buses
from cribpi_bridge.lights.apa102 import Apa102
from cribpi_bridge.lights.wled import Adalight, Ddp
from cribpi_bridge.lights.ws2812 import Ws2812
from cribpi_bridge.settings import NATIVE_ORDER, Driver, StripSettings


class StripDriver(Protocol):
    def show(self, pixels: bytes) -> None: ...

    def close(self) -> None: ...


DRIVERS: dict[Driver, Callable[[Buses, StripSettings, int], StripDriver]] = {
    "ws2812": Ws2812,
    "apa102": Apa102,
    "ddp": Ddp,
    "adalight": Adalight,
}


class Strip:
    def __init__(self, buses: Buses, settings: StripSettings, leds: int) -> None:
        self._driver = DRIVERS[settings.driver](buses, settings, leds)
        self._settings, self._leds = settings, leds

    def show(self, pixels: bytes) -> None:
        pixels = limit(pixels, self._settings.max_milliamps)
        self._driver.show(reorder(pixels, self._settings.order, NATIVE_ORDER[self._settings.driver]))

    def close(self) -> None:
        try:
            self.show(bytes(3 * self._leds))
        finally:
            self._driver.close()


def reorder(pixels: bytes, source: str, destination: str) -> bytes:
    """Moves the channel that is named at each place in `source` to the one named at that place in `destination`."""
    moved = bytearray(pixels)
    for old, new in zip(source, destination, strict=True):
        moved["RGB".index(new) :: 3] = pixels["RGB".index(old) :: 3]
    return bytes(moved)
