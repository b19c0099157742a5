"""Checks a Pi against the settings, and gives the exact fix for whatever is wrong."""

import getpass
import importlib.util
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cribpi_bridge.buses import ROOMY_BUFFER, spi_buffer
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.gpio import header_chip
from cribpi_bridge.lights import apa102, ws2812
from cribpi_bridge.settings import Hardware

CONFIG, CMDLINE = "/boot/firmware/config.txt", "/boot/firmware/cmdline.txt"
SERVICE_USER = "cribpi"


class Model(NamedTuple):
    filters: tuple[str, ...]  # the config.txt sections that it reads; the first is its own
    clock: dict[str, str]  # what keeps its core clock, and so its SPI clock, from moving


_PI3_CLOCK, _PI4_CLOCK = {"core_freq": "250"}, {"core_freq": "500", "core_freq_min": "500"}
MODELS = {
    "Raspberry Pi Zero 2": Model(("pi02", "pi0", "pi0w"), _PI3_CLOCK),
    "Raspberry Pi 3": Model(("pi3",), _PI3_CLOCK),
    "Raspberry Pi 400": Model(("pi4", "pi400"), _PI4_CLOCK),
    "Raspberry Pi 4": Model(("pi4",), _PI4_CLOCK),
    "Raspberry Pi 5": Model(("pi5",), {}),
}


class Check(NamedTuple):
    name: str
    found: str
    fix: str = ""  # empty when all is well


def examine(root: Path, hardware: Hardware, leds: int) -> Iterator[Check]:
    strip = hardware.strip
    name = _read(root, "/proc/device-tree/model").strip("\0\n")
    model = next((model for prefix, model in MODELS.items() if name.startswith(prefix)), None)
    uses_pins = hardware.buttons.enabled or hardware.buzzer.enabled
    if strip.on_spi or hardware.display.enabled or uses_pins:
        fix = (
            ""
            if model
            else "Use a Zero 2 W, 3, 4 or 5; or drive the strip through WLED; or serve with --simulate."
        )
        yield Check("Computer", name or "not a Raspberry Pi", fix)
    if strip.address and strip.driver != "ddp":
        fix = 'For WLED by Wi-Fi, set driver = "ddp" under [strip]. Otherwise remove the address.'
        yield Check("Strip address", f"{strip.address} is set, but {strip.driver} does not use it", fix)
    if strip.on_spi:
        yield _device(root, "SPI device", strip.path, _add_to_config("all", "dtparam=spi=on"))
        yield _buffer(root, (ws2812 if strip.driver == "ws2812" else apa102).frame_size(leds))
    if strip.driver == "ws2812" and model:
        yield _core_clock(root, model)
    if strip.driver == "adalight":
        fix = "Plug in the WLED board, find it with “ls /dev/ttyUSB* /dev/ttyACM*”, and set [strip] device."
        yield _device(root, "Serial port", strip.path, fix)
    if hardware.display.enabled:
        yield _device(root, "Display", hardware.display.device, _add_to_config("all", "dtoverlay=spi1-1cs"))
    wanted = {
        "spi": strip.on_spi or hardware.display.enabled,
        "gpio": uses_pins,
        "dialout": strip.driver == "adalight",
    }
    yield _groups(root, [group for group, needed in wanted.items() if needed])
    if model or uses_pins:
        yield _chip(root, bool(uses_pins))
    if uses_pins:
        found = importlib.util.find_spec("lgpio")
        fix = "sudo apt install python3-lgpio, and make the venv with --system-site-packages."
        yield Check("lgpio", "installed") if found else Check("lgpio", "not installed", fix)


def boot_settings(text: str, model: Model) -> dict[str, str]:
    settings, applies = {}, True
    for line in (line.partition("#")[0].strip() for line in text.splitlines()):
        if line.startswith("["):
            applies = line.strip("[]") in ("all", *model.filters)
        elif applies and "=" in line:
            key, _, value = line.partition("=")
            settings[key] = value
    return settings


def _read(root: Path, path: str) -> str:
    try:
        return (root / path.lstrip("/")).read_text(errors="replace")
    except OSError:
        return ""


def _add_to_config(section: str, *lines: str) -> str:
    text = "\\n".join(["", f"[{section}]", *lines, *(["[all]"] if section != "all" else []), ""])
    return f"printf '{text}' | sudo tee -a {CONFIG} && sudo reboot"


def _device(root: Path, name: str, path: str, fix: str) -> Check:
    return (
        Check(name, path) if (root / path.lstrip("/")).exists() else Check(name, f"there is no {path}", fix)
    )


def _buffer(root: Path, frame: int) -> Check:
    buffer = spi_buffer(root) or 4096
    fix = f"sudo sed -i '1s/ *spidev.bufsiz=[0-9]*//g; 1s/$/ spidev.bufsiz={ROOMY_BUFFER}/' {CMDLINE} && sudo reboot"
    return Check("SPI buffer", f"{buffer} bytes, and a frame is {frame}", "" if frame <= buffer else fix)


def _core_clock(root: Path, model: Model) -> Check:
    settings = boot_settings(_read(root, CONFIG), model)
    if not model.clock:
        return Check("Core clock", "SPI has a clock of its own")
    if model.clock.items() <= settings.items() or settings.get("core_freq_fixed") == "1":
        return Check("Core clock", "pinned in config.txt")
    fix = _add_to_config(model.filters[0], *(f"{key}={value}" for key, value in model.clock.items()))
    return Check("Core clock", "not pinned, which can turn every LED full white", fix)


def _groups(root: Path, wanted: list[str]) -> Check:
    """Of the service's user where the installer made one, otherwise of whoever is asking."""
    installed = any(line.startswith(f"{SERVICE_USER}:") for line in _read(root, "/etc/passwd").splitlines())
    user = SERVICE_USER if installed else getpass.getuser()
    entries = (line.split(":") for line in _read(root, "/etc/group").splitlines())
    joined = {entry[0] for entry in entries if user in entry[-1].split(",")}
    missing = ",".join(group for group in wanted if group not in joined and user != "root")
    if missing:
        return Check(
            "Groups", f"{user} is not in {missing}", f"sudo usermod -aG {missing} {user} && sudo reboot"
        )
    return Check("Groups", f"{user} has what it needs")


def _chip(root: Path, needed: bool) -> Check:
    try:
        return Check("GPIO chip", f"/dev/gpiochip{header_chip(root)}")
    except DeviceFailure as failure:
        if not needed:
            return Check("GPIO chip", "not usable, and not needed without buttons or a buzzer")
        if failure.code == "no_permission":
            return Check(
                "GPIO chip",
                f"cannot open {failure.detail}",
                "sudo usermod -aG gpio $USER, then log in again.",
            )
        return Check(
            "GPIO chip",
            "none belongs to the header",
            "sudo apt update && sudo apt full-upgrade && sudo reboot",
        )
