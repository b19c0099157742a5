"""The hotspot's name and password. They are made once, because they are printed on the board's label."""

import secrets
from contextlib import suppress
from pathlib import Path

import msgspec

from cribpi.board.wifi import Hotspot
from cribpi.storage.folder import write_safely

_UNMISTAKABLE = "bcdfghjkmnpqrstvwxz23456789"  # and without vowels, so that they spell nothing


def hotspot_in(folder: Path) -> Hotspot:
    """They have a private file of their own, so that no backup holds them."""
    file = folder / "hotspot"
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode(file.read_bytes(), type=Hotspot)
    hotspot = Hotspot(
        f"cribpi-{secrets.randbelow(10_000):04}", "-".join(_four_letters() for _group in range(3))
    )
    with suppress(OSError):  # on a full disk they last until the next start
        write_safely(file, msgspec.json.encode(hotspot).decode(), mode=0o600)
    return hotspot


def _four_letters() -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _letter in range(4))
