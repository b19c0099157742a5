"""Whether the core clock is pinned. The SPI clock follows it, and a WS2812B reads pulses by their length."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from cribpi.board.condition import Check
from cribpi_bridge.system.checks import CONFIG, read, under


class PiModel(NamedTuple):
    filters: tuple[str, ...]  # the config.txt sections that it reads; the first is its own
    clock: dict[str, str]  # what keeps its core clock from moving

    def is_pinned_by(self, settings: dict[str, str]) -> bool:
        return self.clock.items() <= settings.items() or settings.get("core_freq_fixed") == "1"


_PI3_CLOCK, _PI4_CLOCK = {"core_freq": "250"}, {"core_freq": "500", "core_freq_min": "500"}
MODELS = {
    "Raspberry Pi Zero 2": PiModel(("pi02", "pi0", "pi0w"), _PI3_CLOCK),
    "Raspberry Pi 3": PiModel(("pi3",), _PI3_CLOCK),
    "Raspberry Pi 400": PiModel(("pi4", "pi400"), _PI4_CLOCK),
    "Raspberry Pi 4": PiModel(("pi4",), _PI4_CLOCK),
    "Raspberry Pi 5": PiModel(("pi5",), {}),
}


def core_clock(root: Path, model: PiModel) -> Check:
    if not model.clock:
        return Check("Core clock", "SPI has a clock of its own")
    if not model.is_pinned_by(boot_settings(read(root, CONFIG), model)):
        fix = add_to_config(model.filters[0], *(f"{key}={value}" for key, value in model.clock.items()))
        return Check("Core clock", "not pinned, which can turn every LED full white", fix)
    running = boot_settings(_ask_the_firmware(root), model)
    if not running:
        return Check("Core clock", "pinned in config.txt; run this with sudo to ask the running system too")
    if not model.is_pinned_by(running):
        return Check("Core clock", "pinned in config.txt, but not yet in the running system", "sudo reboot")
    return Check("Core clock", "pinned")


def boot_settings(text: str, model: PiModel) -> dict[str, str]:
    settings, applies = {}, True
    for line in (line.partition("#")[0].strip() for line in text.splitlines()):
        if line.startswith("["):
            applies = line.strip("[]") in ("all", *model.filters)
        elif applies and "=" in line:
            key, _, value = line.partition("=")
            settings[key] = value
    return settings


def add_to_config(section: str, *lines: str) -> str:
    text = "\\n".join(["", f"[{section}]", *lines, *(["[all]"] if section != "all" else []), ""])
    return f"printf '{text}' | sudo tee -a {CONFIG} && sudo reboot"


def _ask_the_firmware(root: Path) -> str:
    """Returns the settings that it booted with, in the form of config.txt."""
    command = [str(under(root, "/usr/bin/vcgencmd")), "get_config", "int"]
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=10, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return ""
