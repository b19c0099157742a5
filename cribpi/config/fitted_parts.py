"""The parts that were chosen from a phone. They are kept in the data folder, and take the place of the settings file's."""

import logging
from typing import get_args

import msgspec
from msgspec.structs import replace

from cribpi.board.parts import CameraKind, ColourOrder, LayoutName, Parts
from cribpi.config.settings import Settings, check_settings
from cribpi.config.toml_files import ConfigError
from cribpi.storage.folder import Folder

_CAMERA_SOURCES: dict[CameraKind, str] = {"none": "", "module": "pi", "webcam": "0"}

log = logging.getLogger(__name__)


def chosen_parts(settings: Settings) -> Parts:
    """Returns none if they cannot be read or no longer fit the file, since that must not stop the board."""
    try:
        parts = msgspec.json.decode(Folder(settings.data_folder).parts.read_bytes(), type=Parts)
        check_settings(with_parts(settings, parts))
    except (FileNotFoundError, NotADirectoryError):
        return Parts()
    except (OSError, ValueError, msgspec.DecodeError, ConfigError) as error:
        log.warning("The parts that were chosen on the Board page are not used: %s", error)
        return Parts()
    return parts


def as_fitted(settings: Settings) -> Settings:
    return with_parts(settings, chosen_parts(settings))


def with_parts(settings: Settings, parts: Parts) -> Settings:
    given, strip = parts.given(), settings.strip
    if parts.wled is not None:
        driver = "ddp" if parts.wled else "ws2812" if strip.driver == "ddp" else strip.driver
        order = strip.colour_order if driver == strip.driver else None
        strip = replace(strip, driver=driver, address=parts.wled, colour_order=order)
    if parts.layout:
        strip = replace(strip, layout=parts.layout, spare_at_turns=0)
    if parts.colour_order:
        strip = replace(strip, colour_order=parts.colour_order + "W" * (strip.channels == 4))
    changes: dict[str, object] = {
        name: replace(getattr(settings, name), enabled=given[name])
        for name in given.keys() & {"buttons", "dials", "display", "buzzer"}
    }
    if parts.camera:
        changes["camera"] = replace(settings.camera, source=_CAMERA_SOURCES[parts.camera])
    strip = replace(strip, **{name: given[name] for name in given.keys() & {"reverse", "mirror"}})
    return replace(settings, strip=strip, **changes)


def parts_of(settings: Settings) -> Parts:
    """Returns what these settings amount to. A layout or a camera that only the file can describe is None."""
    strip = settings.strip
    return Parts(
        bool(settings.buttons.enabled),
        bool(settings.dials.enabled),
        bool(settings.display.enabled),
        settings.buzzer.enabled,
        next((kind for kind, source in _CAMERA_SOURCES.items() if source == settings.camera.source), None),
        next((name for name in get_args(LayoutName) if name == strip.layout.lower()), None),
        strip.address if strip.driver == "ddp" else "",
        next(order for order in get_args(ColourOrder) if order == strip.order),
        strip.reverse,
        strip.mirror,
    )


def changed_parts(settings: Settings, chosen: Parts, changes: Parts) -> Parts:
    """Returns the choices after a change. Only those that differ from the file are kept, so that it decides the rest."""
    now, given = parts_of(with_parts(settings, chosen)), chosen.given() | changes.given()
    if changes.wled is not None and bool(changes.wled) != bool(now.wled):
        given.pop("colour_order", None)  # it was found for other lights
    in_the_file = parts_of(settings).given()
    in_the_file["colour_order"] = with_parts(settings, replace(Parts(), wled=given.get("wled"))).strip.order
    return replace(
        Parts(), **{name: value for name, value in given.items() if value != in_the_file.get(name)}
    )
