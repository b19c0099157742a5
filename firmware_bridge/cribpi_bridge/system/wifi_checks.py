"""Whether a Pi's Wi-Fi answers promptly, and has all that the hotspot needs."""

import re
from collections.abc import Iterator
from pathlib import Path

from cribpi.board.condition import Check
from cribpi_bridge.system.checks import CMDLINE, has_service, present, read, under

CONF_FOLDER = "/etc/NetworkManager/conf.d"
INSTALLER = "sudo hardware/install.sh"


def wifi_checks(root: Path, hotspot: bool) -> Iterator[Check]:
    if not under(root, "/sys/class/net/wlan0").exists():
        return
    yield _power_saving(root)
    if hotspot and has_service(root):
        yield _country(root)
        fix = "Use Raspberry Pi OS’s NetworkManager, or set hotspot = false under [network]."
        yield present(root, "NetworkManager", "/run/NetworkManager", fix)
        yield present(root, "Hotspot addresses", "/usr/sbin/dnsmasq", INSTALLER)
        yield present(root, "Hotspot visitors", "/usr/sbin/iw", INSTALLER)


def _power_saving(root: Path) -> Check:
    """Checks that power saving is off.

    NetworkManager reads the files in the order of their names, and the last value counts.
    """
    names = sorted(file.name for file in under(root, CONF_FOLDER).glob("*.conf"))
    text = "\n".join(read(root, f"{CONF_FOLDER}/{name}") for name in names)
    if re.findall(r"(?m)^\s*wifi\.powersave\s*=\s*(\w+)", text)[-1:] in (["2"], ["disable"]):
        return Check("Wi-Fi power saving", "set to off")
    fix = (
        f"printf '[connection]\\nwifi.powersave=2\\n' | sudo tee {CONF_FOLDER}/zz-cribpi.conf && sudo reboot"
    )
    return Check("Wi-Fi power saving", "on, which delays taps and can hide cribpi.local", fix)


def _country(root: Path) -> Check:
    if found := re.search(r"cfg80211\.ieee80211_regdom=([A-Z]{2})", read(root, CMDLINE)):
        return Check("Wi-Fi country", found[1])
    fix = "sudo raspi-config nonint do_wifi_country GB, with your own country’s letters in place of GB."
    return Check("Wi-Fi country", "not set, so the radio may stay off", fix)
