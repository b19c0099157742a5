"""Switches the Pi off cleanly. The installer's polkit rule is what allows it."""

import subprocess

from cribpi.rules.refusals import Failure
from cribpi_bridge.system.error_codes import NOT_SWITCHED_OFF


def switch_off() -> None:
    try:
        done = subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"], capture_output=True, text=True, timeout=20
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(NOT_SWITCHED_OFF, detail=str(error)) from None
    if done.returncode > 0:  # below 0, the shutdown itself ended it
        raise Failure(NOT_SWITCHED_OFF, detail=done.stderr.strip())
