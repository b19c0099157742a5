"""Looks for a newer version at the recorded source, and runs that version's installer."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import IO, get_args

import msgspec
from msgspec.structs import replace

from cribpi import __version__
from cribpi.board.updates import UpdateFailure, UpdateOutcome, UpdateRequest, changes_since, is_newer
from cribpi.storage.folder import Folder, write_safely
from cribpi_bridge.updater.installation import Installation
from cribpi_bridge.updater.service import Service

ROOM_FOR_THE_PROGRAM = 1000 * 1024 * 1024  # a second virtual environment, and pip's downloads
DATABASE_COPIES = 3  # to go back to, from before a migration, and the migration's own journal
FETCHING_SECONDS = 900
FIRST_SETBACK_STATUS = 10  # `switch` exits with this plus the setback's place in the list
SETBACKS: tuple[UpdateFailure, ...] = get_args(UpdateFailure)
_OFFLINE = re.compile(
    "Could not resolve|Failed to connect|unreachable|timed out|Temporary failure", re.IGNORECASE
)


def update(here: Installation, request: UpdateRequest) -> None:
    # A check keeps no log, so that it does not erase why the last installation failed.
    with (
        here.log.open("w+") if request == "install" else tempfile.TemporaryFile("w+") as log,
        tempfile.TemporaryDirectory(dir=here.root / "var/tmp") as scratch,
    ):
        clone = Path(scratch) / "source"
        outcome = _fetch(here, clone, log)
        if request == "install" and not outcome.setback and is_newer(outcome.version, __version__):
            _save(here, replace(outcome, setback="interrupted"))  # it stands if nothing more is heard
            outcome = replace(outcome, setback=_install(here, clone, log))
        _save(here, outcome)


def _fetch(here: Installation, clone: Path, log: IO[str]) -> UpdateOutcome:
    try:
        command = ["git", "clone", "--quiet", "--depth=1", "--", here.source.read_text().strip(), str(clone)]
        environment = os.environ | {
            "GIT_TERMINAL_PROMPT": "0",
            "GIT_ALLOW_PROTOCOL": "https:file",
            "LC_ALL": "C",
        }
        subprocess.run(command, env=environment, stdout=log, stderr=log, timeout=FETCHING_SECONDS, check=True)
        [version] = re.findall(
            r'(?m)^__version__ = "(.+)"', (clone / "cribpi/__init__.py").read_text("utf-8")
        )
        return UpdateOutcome(version, changes_since((clone / "CHANGELOG.md").read_text("utf-8"), __version__))
    except subprocess.TimeoutExpired:
        return UpdateOutcome(setback="no_internet")
    except (OSError, ValueError, subprocess.CalledProcessError):
        return UpdateOutcome(setback=_setback_in(log) or "no_source")


def _install(here: Installation, clone: Path, log: IO[str]) -> UpdateFailure | None:
    here.report("waiting")  # building would slow the game down
    Service(here).wait_for_the_game_to_end()
    database = Folder(here.data).database
    needed = ROOM_FOR_THE_PROGRAM + DATABASE_COPIES * (database.stat().st_size if database.exists() else 0)
    if shutil.disk_usage(here.home).free < needed:
        return "no_space"
    here.report("installing")
    status = subprocess.run(
        ["bash", clone / "hardware/install.sh", "--unattended"], stdout=log, stderr=log
    ).returncode
    if status - FIRST_SETBACK_STATUS in range(len(SETBACKS)):
        return SETBACKS[status - FIRST_SETBACK_STATUS]
    return (_setback_in(log) or "not_built") if status else None


def _setback_in(log: IO[str]) -> UpdateFailure | None:
    log.seek(0)
    text = log.read()
    return "no_space" if "No space left" in text else "no_internet" if _OFFLINE.search(text) else None


def _save(here: Installation, outcome: UpdateOutcome) -> None:
    write_safely(here.outcome, msgspec.json.encode(outcome).decode())
