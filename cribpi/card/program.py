"""Packs cribpi's source for the card, and says where its updates come from."""

import io
import re
import subprocess
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

from cribpi.card import CardError

CHECKOUT = Path(__file__).parents[2]
_PARTS = ("pyproject.toml", "constraints.txt", "README.md", "cribpi", "web", "firmware_bridge", "hardware")
_HTTPS, _ON_THE_PI = re.compile(r"https://[^@\s]+"), re.compile(r"file:///\S+")


def source_of_updates(given: str | None) -> str:
    """Returns nothing if none is given and the checkout's origin is not one that the Pi could safely fetch from."""
    if given is None:
        with suppress(OSError):
            command = ["git", "config", "--file", str(CHECKOUT / ".git/config"), "remote.origin.url"]
            origin = subprocess.run(command, capture_output=True, text=True).stdout.strip()
            return origin if _HTTPS.fullmatch(origin) else ""
        return ""
    if not (_HTTPS.fullmatch(given) or _ON_THE_PI.fullmatch(given)):
        raise CardError(
            "--source needs the https:// address of a git repository, with no user name or password in it."
        )
    return given


def packed_program(source: str) -> tuple[bytes, bytes]:
    """Returns the archive and the first-boot script. A copy that pip installed has no installer, so it fetches the source."""
    if (CHECKOUT / "hardware/install.sh").exists():
        return _packed(CHECKOUT)
    if not source:
        raise CardError("Run this in a clone of cribpi, or give the repository’s address with --source.")
    with tempfile.TemporaryDirectory() as clone:
        done = subprocess.run(
            ["git", "clone", "--quiet", "--depth=1", "--", source, clone], capture_output=True, text=True
        )
        if done.returncode or not Path(clone, "hardware/first-boot.sh").exists():
            raise CardError(f"cribpi could not be fetched from {source}. {done.stderr.strip()}")
        return _packed(Path(clone))


def _packed(checkout: Path) -> tuple[bytes, bytes]:
    def for_the_pi(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
        if "__pycache__" in member.name or Path(member.name).name.startswith("."):
            return None
        member.uname = member.gname = ""
        member.mode = 0o755 if member.isdir() else 0o644
        return member

    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name in _PARTS:
            archive.add(checkout / name, name, filter=for_the_pi)
    return packed.getvalue(), (checkout / "hardware/first-boot.sh").read_bytes()
