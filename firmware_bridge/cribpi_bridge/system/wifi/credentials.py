"""The hotspot's name and password. They last until an owner changes them, because they are printed on the board's label."""

import secrets
from contextlib import suppress
from pathlib import Path

import msgspec

from cribpi.board.wifi import Hotspot, new_password
from cribpi.storage.database import StorageFailure, not_saved
from cribpi.storage.folder import write_safely


def hotspot_in(folder: Path) -> Hotspot:
    """Returns the hotspot's name and password, making them if need be.

    They have a private file, so that no backup holds them.
    """
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode((folder / "hotspot").read_bytes(), type=Hotspot)
    hotspot = Hotspot(f"cribpi-{secrets.randbelow(10_000):04}", new_password())
    with suppress(StorageFailure):  # on a full disk they last until the next start
        save_hotspot(folder, hotspot)
    return hotspot


def save_hotspot(folder: Path, hotspot: Hotspot) -> None:
    try:
        write_safely(folder / "hotspot", msgspec.json.encode(hotspot).decode(), mode=0o600)
    except OSError as error:
        raise not_saved(error) from None
