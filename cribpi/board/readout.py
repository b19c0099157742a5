"""What the board's parts are showing, and what a page may do with them."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct


class Readout(Struct, frozen=True):
    pixels: bytes  # red, green and blue for each LED
    segments: bytes = bytes(8)  # the display's digits from the left; bit 7 is the point, then A to G
    tone: int = 0
    plugged_in: bool = True


class Simulator(Protocol):
    has_display: bool
    has_buzzer: bool

    @property
    def buttons(self) -> Sequence[str]:
        """Returns what a press of each does."""

    @property
    def dials(self) -> int:
        """Returns how many dials there are, one for each side."""

    def turn_dial(self, dial: int, clicks: int) -> None: ...
    def hold_button(self, button: int, down: bool) -> None: ...

    def plug(self, plugged_in: bool) -> None: ...
