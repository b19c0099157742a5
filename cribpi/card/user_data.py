"""Adds the first-boot step to cloud-init's `user-data`, and keeps whatever Imager has put there."""

from pathlib import Path
from typing import Any

import yaml

from cribpi.card import CardError

_HEADER = "#cloud-config"
_SCRIPT = "/boot/firmware/cribpi/first-boot.sh"
# It is a bootcmd because those run at every boot. A runcmd runs once, and a power cut could use that once up.
_STEP = [
    "sh",
    "-c",
    f"test ! -e {_SCRIPT} || systemd-run --no-block --unit=cribpi-first-boot -p After=cloud-final.service"
    f" -p Restart=on-failure -p RestartSec=60 bash {_SCRIPT}",
]


def read_user_data(path: Path) -> dict[str, Any]:
    try:
        text = path.read_text("utf-8-sig")
        values = yaml.safe_load(text) or {}
    except (ValueError, yaml.YAMLError) as error:
        # The line itself may hold a password.
        line = getattr(getattr(error, "problem_mark", None), "line", None)
        where = "as UTF-8 text" if line is None else f"at line {line + 1}"
        raise CardError(f"{path} cannot be read {where}. Write the card again with Imager.") from None
    is_usual = isinstance(values, dict) and isinstance(values.get("bootcmd") or [], list)
    if not is_usual or (text.strip() and not text.lstrip().startswith(_HEADER)):
        raise CardError(f"{path} is not a cloud-config file. Write the card again with Imager.")
    return dict(values)


def with_first_boot(values: dict[str, Any]) -> str:
    others = [command for command in values.get("bootcmd") or [] if _SCRIPT not in str(command)]
    return f"{_HEADER}\n" + yaml.safe_dump(
        values | {"bootcmd": [*others, _STEP]}, sort_keys=False, width=1000
    )


def host_name(values: dict[str, Any]) -> str:
    """Returns the name that the Pi will have. The installer replaces the default one."""
    name = str(values.get("hostname") or "raspberrypi").partition(".")[0]
    return "cribpi" if name == "raspberrypi" else name
