"""What the board's parts are showing, and what a page may do with them."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from cribpi.board.colours import Colour
from cribpi.board.layout import Layout
from cribpi.table.latest import Latest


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
        """What a press of each does."""

    def hold_button(self, button: int, down: bool) -> None: ...

    def plug(self, plugged_in: bool) -> None: ...


class Board(Struct, frozen=True):
    layout: Layout
    readout: Latest[Readout]
    brightness: int  # from the settings; the table's preferences come first
    colours: tuple[Colour, Colour, Colour]
    simulator: Simulator | None = None
