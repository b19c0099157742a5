"""What the doctor's checks share. Each reads the system under `root`, which is / unless a card is mounted."""

import getpass
from pathlib import Path

from cribpi.board.condition import Check, Topic

CONFIG, CMDLINE = "/boot/firmware/config.txt", "/boot/firmware/cmdline.txt"
SERVICE_USER = "cribpi"


def about(topic: Topic, *checks: Check) -> list[Check]:
    return [check._replace(topic=topic) for check in checks]


def under(root: Path, path: str) -> Path:
    return root / path.lstrip("/")


def read(root: Path, path: str) -> str:
    try:
        return under(root, path).read_text(errors="replace")
    except OSError:
        return ""


def present(root: Path, name: str, path: str, fix: str) -> Check:
    return Check(name, path) if under(root, path).exists() else Check(name, f"there is no {path}", fix)


def has_service(root: Path) -> bool:
    return any(line.startswith(f"{SERVICE_USER}:") for line in read(root, "/etc/passwd").splitlines())


def user_of(root: Path) -> str:
    """Returns the service's user where the installer made one, otherwise whoever is asking."""
    return SERVICE_USER if has_service(root) else getpass.getuser()


def groups_of(root: Path, user: str) -> dict[str, str]:
    """Returns the number of each group, by its name."""
    entries = (line.split(":") for line in read(root, "/etc/group").splitlines())
    return {entry[0]: entry[2] for entry in entries if len(entry) == 4 and user in entry[3].split(",")}
