"""Writes cribpi, its first-boot step and the label's secrets to a card's boot partition."""

import os
from collections.abc import Sequence
from pathlib import Path

from cribpi.card import CardError
from cribpi.card.program import packed_program
from cribpi.card.user_data import host_name, read_user_data, with_first_boot
from cribpi.storage.folder import put_in_place, write_safely
from cribpi_bridge.system.wifi.credentials import hotspot_in, save_hotspot
from cribpi_web.access.admission import new_key
from cribpi_web.access.label import label_at, printable_label


def prepare(card: Path, options: Sequence[str], source: str, label_folder: Path) -> Path:
    """Returns the label's file. A card that is prepared again keeps its secrets, so a printed label stays right."""
    _check(card, label_folder)
    user_data, (archive, script) = read_user_data(card / "user-data"), packed_program(source)
    (own := card / "cribpi").mkdir(exist_ok=True)
    if not (own / "key").exists():
        _write(own / "key", new_key().encode())
    save_hotspot(own, hotspot := hotspot_in(own))
    label = label_at(f"http://{host_name(user_data)}.local", (own / "key").read_text(), hotspot)
    write_safely(file := label_folder / f"label-{hotspot.name}.html", printable_label(label), mode=0o600)
    all_options = [*options, *(["--source", source] if source else [])]
    _write(own / "options", "".join(f"{each}\n" for each in all_options).encode())
    _write(own / "program.tar.gz", archive)
    _write(own / "first-boot.sh", script)
    # This comes last, so that half a preparation does nothing.
    _write(card / "user-data", with_first_boot(user_data).encode())
    return file


def earlier_options(card: Path) -> list[str]:
    """Returns the installer's options from an earlier run, which a later one keeps."""
    file = card / "cribpi/options"
    return file.read_text("utf-8").splitlines() if file.is_file() else []


def has_wifi(card: Path) -> bool:
    file = card / "network-config"
    lines = file.read_bytes().splitlines() if file.exists() else []
    return any(line.strip().startswith(b"wifis:") for line in lines)


def _check(card: Path, label_folder: Path) -> None:
    if not card.is_dir():
        raise CardError(
            f"There is no folder {card}. After Imager has finished, put the card in again and look for “bootfs”."
        )
    if not os.access(card, os.W_OK):
        raise CardError(f"{card} cannot be written to. If the card’s adapter has a lock switch, slide it up.")
    if not all((card / name).is_file() for name in ("config.txt", "cmdline.txt")):
        raise CardError(
            f"{card} is not the boot partition of a Raspberry Pi’s card: it has no config.txt or no cmdline.txt. "
            "After Imager has finished, put the card in again and look for “bootfs”."
        )
    if not all((card / name).is_file() for name in ("user-data", "meta-data")):
        raise CardError(
            "The system on this card has no cloud-init, so it cannot install anything by itself. "
            "Write Raspberry Pi OS Lite (64-bit), Trixie or later, with Imager 2.0 or later."
        )
    has_lost_its_secrets = (card / "cribpi/options").exists() and not (card / "cribpi/key").exists()
    if has_lost_its_secrets or any(card.glob("*.before-cribpi-*")):
        raise CardError(
            "A Pi has started from this card already, so a new label would not work. Write the card again with Imager."
        )
    if label_folder.resolve().is_relative_to(card.resolve()):
        raise CardError(
            "The label is written to the present folder, and must not stay on the card. Run this from another folder."
        )


def _write(path: Path, content: bytes) -> None:
    (draft := path.with_name(f"{path.name}.new")).write_bytes(content)
    put_in_place(draft, path)
