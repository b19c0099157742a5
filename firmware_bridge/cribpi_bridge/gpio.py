"""Finds the GPIO chip behind the 40-pin header. On a Pi 5 its number changes with the kernel."""

import os
import re
import struct
from pathlib import Path
from typing import Any

from cribpi_bridge.failures import DeviceFailure

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
GPIO_GET_CHIPINFO_IOCTL = 0x8044B401  # from linux/gpio.h
_CHIP_INFO = struct.Struct("32s32sI")  # name, label, lines


def header_chip(root: Path) -> int:
    refused = None
    for path in sorted((root / "dev").glob("gpiochip*")):
        try:
            if (number := re.fullmatch("gpiochip([0-9]+)", path.name)) and _label(path) in HEADER_LABELS:
                return int(number[1])
        except PermissionError:
            refused = path
        except OSError:
            continue
    raise DeviceFailure("no_permission", refused) if refused else DeviceFailure("no_gpio", "/dev/gpiochip*")


def header_pins(root: Path) -> Any:
    chip = header_chip(root)
    try:
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=chip)
    except Exception as error:  # lgpio is missing, or cannot make its FIFO in the working directory
        raise DeviceFailure("no_gpio", error) from error


def _label(path: Path) -> str:
    import fcntl

    chip = os.open(path, os.O_RDONLY)
    try:
        _, label, _ = _CHIP_INFO.unpack(fcntl.ioctl(chip, GPIO_GET_CHIPINFO_IOCTL, bytes(_CHIP_INFO.size)))
    finally:
        os.close(chip)
    return str(label.rstrip(b"\0").decode(errors="replace"))
