"""The settings file: see docs/settings.md."""

import os
from pathlib import Path
from typing import Annotated

import platformdirs
from msgspec import Meta, Struct
from msgspec.structs import replace

from cribpi.board.colours import are_distinct
from cribpi.board.power import DARK_MILLIAMPS
from cribpi.config.layouts import is_file_name, load_layout
from cribpi.config.toml_files import ConfigError, read_text, read_toml
from cribpi_bridge.settings import Hardware, StripSettings

SYSTEM_FILE = Path("/etc/cribpi/settings.toml")
LEAST_LIGHT_MILLIAMPS = 50


class ServerSettings(Struct, frozen=True, forbid_unknown_fields=True):
    host: str = "0.0.0.0"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8121
    data: str = ""
    names: tuple[str, ...] = ()
    open: bool = False


class Settings(Hardware, frozen=True):
    server: ServerSettings = ServerSettings()

    @property
    def data_folder(self) -> Path:
        return Path(self.server.data) if self.server.data else platformdirs.user_data_path("cribpi")


def load_settings(path: Path | None) -> Settings:
    usual = (platformdirs.user_config_path("cribpi") / "settings.toml", SYSTEM_FILE)
    path = path or next(filter(os.path.isfile, usual), None)
    if not path:
        return Settings()
    try:
        settings = _beside(path.absolute().parent, read_toml(read_text(path), Settings))
        check_settings(settings)
    except ConfigError as mistake:
        raise ConfigError(f"{path}: {mistake}") from None
    return settings


def _beside(folder: Path, settings: Settings) -> Settings:
    """Returns the settings with their paths made relative to the file's folder."""
    server, strip = settings.server, settings.strip
    if server.data:
        server = replace(server, data=str(folder / os.path.expanduser(server.data)))
    if is_file_name(strip.layout):
        strip = replace(strip, layout=str(folder / os.path.expanduser(strip.layout)))
    return replace(settings, server=server, strip=strip)


def check_settings(settings: Settings) -> None:
    strip, buttons = settings.strip, settings.buttons
    if strip.driver == "ddp" and not _is_address(strip):
        raise ConfigError(
            'strip address: ddp needs the WLED board’s address, such as "wled-a1b2c3.local" or "192.168.1.50:4048".'
        )
    if strip.channels == 4 and strip.driver != "ws2812":
        raise ConfigError(
            "strip colour_order: only ws2812 takes a W. With WLED, choose the strip’s type in WLED."
        )
    if not are_distinct(strip.colours):
        raise ConfigError("strip colours: give each side its own colour.")
    least = load_layout(strip).leds * DARK_MILLIAMPS + LEAST_LIGHT_MILLIAMPS
    if strip.max_milliamps < least:
        raise ConfigError(
            f"strip max_milliamps: this layout needs at least {least}, since dark LEDs draw current too."
        )
    if min(len(buttons.press), len(buttons.hold)) < len(buttons.pins):
        raise ConfigError(f"buttons: press and hold each need a use for all {len(buttons.pins)} pins.")
    if settings.display.enabled and strip.on_spi and settings.display.device[:-2] == strip.path[:-2]:
        raise ConfigError("display device: nothing may share the strip’s SPI bus. Use /dev/spidev1.0.")
    _check_pins(settings)


def _is_address(strip: StripSettings) -> bool:
    try:
        host, port = strip.host_and_port
    except ValueError:
        return False
    return bool(host) and "/" not in host and 0 < port < 65536


def _check_pins(settings: Settings) -> None:
    taken = dict.fromkeys(range(7, 12) if settings.strip.on_spi else (), "the strip’s SPI bus")
    taken |= dict.fromkeys(range(18, 22) if settings.display.enabled else (), "the display’s SPI bus")
    wanted = [
        ("buttons pins", "a button", pin)
        for pin in settings.buttons.pins
        if settings.buttons.enabled is not False or settings.dials.enabled
    ]
    if settings.dials.enabled:
        wanted += [("dials pins", "a dial", pin) for pair in settings.dials.pins for pin in pair]
    if settings.buzzer.enabled:
        wanted.append(("buzzer pin", "the buzzer", settings.buzzer.pin))
    for key, user, pin in wanted:
        if pin in taken:
            raise ConfigError(f"{key}: GPIO{pin} is taken by {taken[pin]}.")
        taken[pin] = user
