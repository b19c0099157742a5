"""The computer's supply voltage, temperature and free space."""

import logging
import shutil
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cribpi.board.condition import Check
from cribpi_bridge.system.checks import read, under

HOT_CELSIUS = 80  # a Pi slows itself down from here
LEAST_FREE_MEGABYTES = 200
ALARM_SECONDS = 2  # the kernel's driver clears the alarm this often

log = logging.getLogger(__name__)


class VitalSigns:
    def __init__(self, root: Path, data: Path) -> None:
        self._root, self._data, self._closed = root, data, threading.Event()
        sensors = under(root, "/sys/class/hwmon").glob("hwmon*")
        self._voltage = next((each for each in sensors if read(each, "name").strip() == "rpi_volt"), None)
        self._has_dipped = False

    def watch(self) -> None:
        """Remembers any dip in the voltage from now on, since one lasts only a moment."""
        if self._voltage:
            threading.Thread(target=self._watch, name="voltage", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def checks(self) -> Iterator[Check]:
        if self._voltage and (self._has_dipped or self._is_low()):
            fix = "Use a stronger supply or a shorter lead, or lower max_milliamps."
            yield Check("Voltage", "has been too low", fix, "power")
        elif self._voltage:
            yield Check("Voltage", "no dip seen", topic="power")
        with suppress(ValueError):
            celsius = int(read(self._root, "/sys/class/thermal/thermal_zone0/temp")) // 1000
            fix = "Move the board out of the sun, and uncover its vents." * (celsius >= HOT_CELSIUS)
            yield Check("Temperature", f"{celsius} °C", fix, "heat")
        with suppress(OSError):
            free = shutil.disk_usage(self._data).free // 1_000_000
            fix = "Download a backup, and free some room on the disk." * (free < LEAST_FREE_MEGABYTES)
            yield Check("Free space", f"{free / 1000:.1f} GB", fix, "space")

    def _is_low(self) -> bool:
        return self._voltage is not None and read(self._voltage, "in0_lcrit_alarm").strip() == "1"

    def _watch(self) -> None:
        while not self._closed.wait(ALARM_SECONDS):
            if self._is_low():
                self._has_dipped = True
                log.warning("The supply's voltage has been too low.")
                return
