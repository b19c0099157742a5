"""Asks systemd for the few things that the installer's polkit rule allows."""

import subprocess

from cribpi.rules.refusals import ErrorCode, Failure
from cribpi_bridge.system.error_codes import NOT_SWITCHED_OFF


def switch_off() -> None:
    ask_systemd(NOT_SWITCHED_OFF, "poweroff")


def ask_systemd(if_refused: ErrorCode, *command: str) -> None:
    try:
        done = subprocess.run(
            ["systemctl", "--no-ask-password", *command], capture_output=True, text=True, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(if_refused, detail=str(error)) from None
    if done.returncode > 0:  # below 0, a shutdown ended it
        raise Failure(if_refused, detail=done.stderr.strip())
