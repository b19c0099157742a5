"""Checks a Pi against the settings, and gives the exact fix for whatever is wrong."""

import importlib.util
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from cribpi.board.condition import Check
from cribpi_bridge.buses import ROOMY_BUFFER, spi_buffer
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.gpio import header_chip
from cribpi_bridge.lights import apa102, ws2812
from cribpi_bridge.settings import DialSettings, Hardware, StripSettings
from cribpi_bridge.system.camera_checks import camera_checks, is_plugged_in
from cribpi_bridge.system.checks import CMDLINE, about, groups_of, has_service, present, read, under, user_of
from cribpi_bridge.system.clock_check import MODELS, PiModel, add_to_config, core_clock
from cribpi_bridge.system.wifi_checks import wifi_checks

_BUS_OF_DEVICE = {"/dev/i2c-1": (2, 3), "/dev/spidev0.0": range(7, 12), "/dev/spidev1.0": range(18, 22)}


def examine(root: Path, hardware: Hardware, leds: int) -> Iterator[Check]:
    strip = hardware.strip
    name = read(root, "/proc/device-tree/model").strip("\0\n")
    model = next((model for prefix, model in MODELS.items() if name.startswith(prefix)), None)
    is_pi = name.startswith("Raspberry Pi")
    uses_spi = strip.on_spi or hardware.display.enabled
    uses_pins = hardware.has_buttons or hardware.buzzer.enabled
    if uses_spi or uses_pins:
        fix = "Use a Zero 2 W, 3, 4 or 5; or drive the strip through WLED; or serve with --simulate."
        yield Check(
            "Computer",
            name or "not a Raspberry Pi",
            "" if model else fix,
            "lights" if strip.on_spi else "controls",
        )
    if strip.address and strip.driver != "ddp":
        fix = 'For WLED by Wi-Fi, set driver = "ddp" under [strip]. Otherwise remove the address.'
        yield Check("Strip address", f"it is set, but {strip.driver} does not use it", fix)
    if strip.driver == "adalight":
        fix = "Plug in the WLED board, find it with “ls /dev/ttyUSB* /dev/ttyACM*”, and set [strip] device."
        yield present(root, "Serial port", strip.path, fix)
    if is_pi:  # another computer has no such boot files, and needs no such advice
        yield from _header(root, hardware, leds, model)
        yield from about("wifi", *wifi_checks(root, hardware.network.hotspot))
    wanted = {
        "spi": is_pi and uses_spi,
        "gpio": is_pi and uses_pins,
        "dialout": strip.driver == "adalight",
        "video": is_pi and is_plugged_in(hardware.camera.source),
    }
    yield from about("permissions", _groups(root, [group for group, needed in wanted.items() if needed]))
    yield from about("camera", *camera_checks(root, hardware.camera.source))


def _header(root: Path, hardware: Hardware, leds: int, model: PiModel | None) -> Iterator[Check]:
    """Checks whatever is wired to the Pi's pins."""
    strip, uses_pins = hardware.strip, hardware.has_buttons or hardware.buzzer.enabled
    if strip.on_spi:
        yield present(root, "SPI device", strip.path, add_to_config("all", "dtparam=spi=on"))
        yield _buffer(root, strip, leds)
    if strip.driver == "ws2812" and model:
        yield core_clock(root, model)
    if hardware.display.enabled:
        fix = add_to_config("all", "dtoverlay=spi1-1cs")
        yield from about("display", present(root, "Display", hardware.display.device, fix))
    yield from about("controls", _chip(root, uses_pins))
    if hardware.dials.enabled:
        yield from about("controls", _dials(root, hardware.dials))
    if uses_pins:
        found = importlib.util.find_spec("lgpio")
        fix = "sudo apt install python3-lgpio, and make the venv with --system-site-packages."
        yield Check("lgpio", "installed" if found else "not installed", "" if found else fix, "controls")


def _dials(root: Path, dials: DialSettings) -> Check:
    pins = [pin for pair in dials.pins for pin in pair]
    for pin, (device, bus) in product(pins, _BUS_OF_DEVICE.items()):
        if pin in bus and under(root, device).exists():
            fix = "Wire the dial to other pins and name them under [dials], or switch that bus off."
            return Check("Dials", f"GPIO{pin} belongs to {device}", fix)
    return Check("Dials", "on " + ", and ".join(f"GPIO{a} with GPIO{b}" for a, b in dials.pins))


def _buffer(root: Path, strip: StripSettings, leds: int) -> Check:
    buffer = spi_buffer(root) or 4096
    frame = ws2812.frame_size(leds, strip.channels) if strip.driver == "ws2812" else apa102.frame_size(leds)
    fix = f"sudo sed -i '1s/ *spidev.bufsiz=[0-9]*//g; 1s/$/ spidev.bufsiz={ROOMY_BUFFER}/' {CMDLINE} && sudo reboot"
    return Check("SPI buffer", f"{buffer} bytes, and a frame is {frame}", "" if frame <= buffer else fix)


def _groups(root: Path, wanted: list[str]) -> Check:
    user = user_of(root)
    missing = ",".join(group for group in wanted if group not in groups_of(root, user))
    name = user if has_service(root) else "$USER"  # a person's name stays out of a report
    if missing and user != "root":
        fix = f"sudo usermod -aG {missing} {name} && sudo reboot"
        return Check("Groups", f"{name} is not in {missing}", fix)
    return Check("Groups", f"{name} has what it needs")


def _chip(root: Path, needed: bool) -> Check:
    try:
        return Check("GPIO chip", f"/dev/gpiochip{header_chip(root)}")
    except DeviceFailure as failure:
        if not needed:
            return Check("GPIO chip", "not usable, and not needed without buttons, dials or a buzzer")
        if failure.code == "no_permission":
            fix = "sudo usermod -aG gpio $USER, then log in again."
            return Check("GPIO chip", f"cannot open {failure.detail}", fix)
        fix = (
            "sudo apt update && sudo apt full-upgrade && sudo reboot. "
            "On a Zero 2 W, first read about WPA3 among the build guide’s symptoms."
        )
        return Check("GPIO chip", "none belongs to the header", fix)
