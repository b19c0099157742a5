"""A folder that looks like a fresh Raspberry Pi OS from the inside."""

import re
import subprocess

MODELS = {
    "zero2": ("Raspberry Pi Zero 2 W Rev 1.0", "bookworm", {0: "pinctrl-bcm2835"}),
    "pi4": ("Raspberry Pi 4 Model B Rev 1.4", "trixie", {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}),
    "pi5": ("Raspberry Pi 5 Model B Rev 1.0", "trixie", {11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}),
}
CONFIG = "dtparam=audio=on\n#dtparam=spi=on\n\n[cm4]\notg_mode=1\ncore_freq=500\n"
CMDLINE = "console=tty1 root=PARTUUID=1234-02 rootwait cfg80211.ieee80211_regdom=GB\n"
USER_DATA = """#cloud-config
hostname: cribpi
manage_etc_hosts: true
timezone: Europe/Warsaw
users:
- name: maker
  shell: /bin/bash
  lock_passwd: false
  passwd: $y$j9T$salt$hash
runcmd:
  - [ touch, /var/imager-ran ]
"""


def fake_pi(root, model):
    name, release, chips = MODELS[model]
    files = {
        "proc/device-tree/model": name + "\0",
        "etc/os-release": f"VERSION_CODENAME={release}\n",
        "etc/hostname": "raspberrypi\n",
        "etc/passwd": "pi:x:1000:1000::/home/pi:/bin/bash\n",
        "etc/group": "spi:x:989:pi\ngpio:x:986:pi\ndialout:x:20:pi\nvideo:x:44:pi\n",
        "boot/firmware/config.txt": CONFIG,
        "boot/firmware/cmdline.txt": CMDLINE,
        "sys/class/net/wlan0/type": "1\n",
        "run/NetworkManager/NetworkManager.pid": "",
        "etc/NetworkManager/conf.d/default-wifi-powersave-on.conf": "[connection]\nwifi.powersave = 3\n",
        **{f"dev/gpiochip{number}": label for number, label in chips.items()},
    }
    for path, text in files.items():
        write(root / path, text)
    _firmware_reports(root, "core_freq=400")
    return root


def carry_out(root, fix):
    """Makes the edit that a printed fix asks for. No shell sees it, and only a file under `root` is written."""
    file = r"(?P<path>(?:/\w[\w.-]*)+)"
    if found := re.fullmatch(rf"printf '(?P<text>[^']*)' \| sudo tee (?P<append>-a )?{file}", fix):
        path = root / found["path"][1:]
        kept = path.read_text() if found["append"] else ""
        path.write_text(kept + subprocess.check_output(["printf", found["text"]], text=True))
    elif found := re.fullmatch(rf"sudo sed -i '(?P<script>[^']*)' {file}", fix):
        path = root / found["path"][1:]
        path.write_bytes(subprocess.check_output(["sed", "--sandbox", "-e", found["script"], path]))
    else:
        raise ValueError(f"This is not a plain edit: {fix}")


def reboot(root):
    """Does what the firmware and the kernel would with the boot files."""
    if "\ndtparam=spi=on" in (root / "boot/firmware/config.txt").read_text():
        write(root / "dev/spidev0.0", "")
    _firmware_reports(root, (root / "boot/firmware/config.txt").read_text())
    words = dict(
        word.partition("=")[::2] for word in (root / "boot/firmware/cmdline.txt").read_text().split()
    )
    write(root / "sys/module/spidev/parameters/bufsiz", words.get("spidev.bufsiz", "4096"))


def _firmware_reports(root, settings):
    write(root / "usr/bin/vcgencmd", f"#!/bin/sh\ncat <<'END'\n{settings}\nEND\n")
    (root / "usr/bin/vcgencmd").chmod(0o755)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def imaged_card(folder):
    """A boot partition with the kinds of setting that Raspberry Pi Imager writes."""
    files = {
        "config.txt": CONFIG,
        "cmdline.txt": CMDLINE,
        "meta-data": "instance-id: rpi-imager-1\ndsmode: local\n",
        "network-config": 'network:\n  version: 2\n  wifis:\n    wlan0:\n      access-points:\n        "Home": {password: "0123"}\n',
        "user-data": USER_DATA,
    }
    for name, text in files.items():
        write(folder / name, text)
    return folder
