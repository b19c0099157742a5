"""The hardware's part of the settings file: see docs/settings.md."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cribpi.board.colours import USUAL, Brightness, Colour
from cribpi.board.parts import ColourOrder
from cribpi.board.scene import Look

Driver = Literal["ws2812", "apa102", "ddp", "adalight"]
# An RGBW strip has a fourth, white channel. It is sent dark, so the colours and the current are as on any strip.
WiredOrder = Literal[ColourOrder, "RGBW", "RBGW", "GRBW", "GBRW", "BRGW", "BGRW"]
Pin = Annotated[int, Meta(ge=2, le=27)]
Use = Literal[
    "first", "second", "third", "first+5", "second+5", "third+5", "undo", "redo", "go", "next_deal", "nothing"
]

SIDE_USES: tuple[Use, ...] = ("first", "second", "third")
NATIVE_ORDER: dict[Driver, ColourOrder] = {"ws2812": "GRB", "apa102": "BGR", "ddp": "RGB", "adalight": "RGB"}
DDP_PORT = 4048


class StripSettings(Struct, frozen=True, forbid_unknown_fields=True):
    driver: Driver = "ws2812"
    layout: str = "classic"
    device: str = ""
    address: str = ""
    baud: Annotated[int, Meta(ge=57_600, le=2_000_000)] = 115_200
    colour_order: WiredOrder | None = None
    one_byte: Literal[0xF0, 0xF8] = 0xF8
    brightness: Brightness = 25
    colours: tuple[Colour, Colour, Colour] = USUAL
    max_milliamps: Annotated[int, Meta(ge=100, le=60_000)] = 2000
    dim_after_minutes: Annotated[float, Meta(ge=0, le=1440)] = 15
    mirror: bool = False
    reverse: bool = False
    spare_at_turns: Annotated[int, Meta(ge=0, le=20)] = 0

    @property
    def look(self) -> Look:
        return Look(self.colours, self.brightness / 100)

    @property
    def on_spi(self) -> bool:
        return self.driver in ("ws2812", "apa102")

    @property
    def path(self) -> str:
        return self.device or ("/dev/spidev0.0" if self.on_spi else "/dev/ttyUSB0")

    @property
    def order(self) -> str:
        """Returns the order of red, green and blue."""
        return (self.colour_order or NATIVE_ORDER[self.driver]).removesuffix("W")

    @property
    def channels(self) -> int:
        return len(self.colour_order or NATIVE_ORDER[self.driver])

    @property
    def host_and_port(self) -> tuple[str, int]:
        host, colon, port = self.address.rpartition(":")
        return (host, int(port)) if colon else (self.address, DDP_PORT)


class DisplaySettings(Struct, frozen=True, forbid_unknown_fields=True):
    enabled: bool | None = None  # None: only in the simulator
    device: str = "/dev/spidev1.0"


class ButtonSettings(Struct, frozen=True, forbid_unknown_fields=True):
    enabled: bool | None = None
    pins: tuple[Pin, ...] = (5, 6, 13)
    press: tuple[Use, ...] = ("first", "second", "undo")
    hold: tuple[Use, ...] = ("first+5", "second+5", "redo")


class DialSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """A dial's push switch is wired as its side's button."""

    enabled: bool | None = None
    # A pair of pins for each side.
    pins: Annotated[tuple[tuple[Pin, Pin], ...], Meta(min_length=1, max_length=3)] = ((23, 24), (27, 22))


class BuzzerSettings(Struct, frozen=True, forbid_unknown_fields=True):
    enabled: bool = False
    pin: Pin = 12


class NetworkSettings(Struct, frozen=True, forbid_unknown_fields=True):
    hotspot: bool = True


class CameraSettings(Struct, frozen=True, forbid_unknown_fields=True):
    source: str = ""


class Hardware(Struct, frozen=True, forbid_unknown_fields=True):
    strip: StripSettings = StripSettings()
    display: DisplaySettings = DisplaySettings()
    buttons: ButtonSettings = ButtonSettings()
    dials: DialSettings = DialSettings()
    buzzer: BuzzerSettings = BuzzerSettings()
    network: NetworkSettings = NetworkSettings()
    camera: CameraSettings = CameraSettings()

    @property
    def has_buttons(self) -> bool:
        """Returns whether there are buttons. Dials bring their push switches with them."""
        return bool(self.buttons.enabled or self.dials.enabled)

    @property
    def sides(self) -> int:
        """Returns how many sides the buttons and dials can peg for."""
        has_a_third_button = any(use.startswith("third") for use in (*self.buttons.press, *self.buttons.hold))
        return 3 if has_a_third_button or (self.dials.enabled and len(self.dials.pins) == 3) else 2
