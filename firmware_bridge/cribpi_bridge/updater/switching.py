"""Puts a version that has been built on trial, and either keeps it or goes back.

The folder `rollback` decides everything. It appears and disappears in one rename. While it exists the server takes no
tap, so going back loses none, and a boot goes back before the service starts.
"""

import os
import shutil
import subprocess
from pathlib import Path

from cribpi.board.updates import UpdateFailure
from cribpi.storage import backups
from cribpi.storage.folder import Folder, write_safely
from cribpi_bridge.updater.installation import Installation
from cribpi_bridge.updater.service import Games, Service, systemctl

# These go back with the program, since a bad one could stop the board or its next update.
SYSTEM_FILES = {
    "cribpi.service": "etc/systemd/system/cribpi.service",
    "updates/cribpi-update@.service": "etc/systemd/system/cribpi-update@.service",
    "50-cribpi.rules": "etc/polkit-1/rules.d/50-cribpi.rules",
}
_DATA_FILES = ("cribpi.db", "cribpi.db-wal", "revision", "last-match", "last-player")
_SAVED_DATA = "before-update"


def switch(here: Installation, slot: str, hardware: Path, waits: bool) -> UpdateFailure | None:
    """Makes the virtual environment `slot` current, with the system files in `hardware`. Returns why that failed."""
    service = Service(here)
    if waits:
        here.report("waiting")
        service.wait_for_the_game_to_end()
    here.report("testing")
    before = service.games()
    try:
        if here.current.exists() and not _begin_trial(here, slot):
            return "no_space"
        _install(here, slot, {path: hardware / name for name, path in SYSTEM_FILES.items()})
        systemctl("enable", "cribpi")
        if not (after := service.start()):
            print(service.last_traceback())
            return "not_started"
        if not after.include(before or _games_in_the_copy(here, after)):
            return "games_not_whole"
        _end_trial(here)
        return None
    finally:  # also after Ctrl+C, or an error here
        roll_back(here)
        systemctl("start", "--no-block", "cribpi")


def _games_in_the_copy(here: Installation, after: Games) -> Games:
    """Returns the least that can be asked of a new version when the old one did not answer."""
    games = backups.finished_games(here.data / _SAVED_DATA / "cribpi.db")
    # Two for each game, and the last win may have been undone since the file was written.
    rows = 2 * (games - 1)
    return Games(0, rows, after.faults - {"disk_full"})


def roll_back(here: Installation, is_booting: bool = False) -> None:
    """Ends any trial in favour of the old version, which is left stopped. If it is cut off, it can be run again."""
    if not here.rollback.exists():
        return
    if not is_booting:
        systemctl("stop", "cribpi")
    if here.data.exists():
        folder = Folder(here.data)
        leftovers = [*_DATA_FILES, "cribpi.db-shm", folder.repaired.name, folder.to_restore.name]
        _in_the_data_folder(here, "rm", "-f", *leftovers)
        _in_the_data_folder(here, "cp", "-RT", _SAVED_DATA, ".")
    saved = {path: here.rollback / Path(path).name for path in SYSTEM_FILES.values()}
    _install(here, (here.rollback / "old").readlink().name, saved)
    _end_trial(here)


def _begin_trial(here: Installation, slot: str) -> bool:
    """Stops the service and saves all that going back needs. Returns whether there was room for that."""
    draft = here.rollback.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    if (here.root / SYSTEM_FILES["cribpi.service"]).exists():  # a first installation may have been cut off
        systemctl("stop", "cribpi")
    try:
        draft.mkdir()
        (draft / "old").symlink_to(here.home / here.current.readlink().name)
        (draft / "new").symlink_to(here.home / slot)
        for path in filter(Path.exists, (here.root / each for each in SYSTEM_FILES.values())):
            shutil.copy(path, draft)
        if here.data.exists():
            _in_the_data_folder(here, "rm", "-rf", _SAVED_DATA)
            _in_the_data_folder(here, "mkdir", _SAVED_DATA)
            if names := [name for name in _DATA_FILES if (here.data / name).exists()]:
                _in_the_data_folder(here, "cp", *names, _SAVED_DATA)
    except (OSError, subprocess.CalledProcessError):
        _end_trial(here)
        return False
    os.sync()
    draft.rename(here.rollback)
    os.sync()
    return True


def _end_trial(here: Installation) -> None:
    os.sync()
    ended = here.rollback.with_suffix(".new")
    if here.rollback.exists():
        here.rollback.rename(ended)
        os.sync()
    shutil.rmtree(ended, ignore_errors=True)
    if here.data.exists():
        _in_the_data_folder(here, "rm", "-rf", _SAVED_DATA)


def _install(here: Installation, slot: str, files: dict[str, Path]) -> None:
    for path, source in files.items():
        if source.exists():
            (here.root / path).parent.mkdir(parents=True, exist_ok=True)
            write_safely(here.root / path, source.read_text())
    link = here.current.with_suffix(".new")
    link.unlink(missing_ok=True)
    link.symlink_to(slot)
    link.replace(here.current)
    systemctl("daemon-reload")


def _in_the_data_folder(here: Installation, *command: str) -> None:
    """Runs as the folder's owner, so that a link which the service has put there gives it none of root's rights."""
    owner = here.data.stat()
    groups: list[int] | None = [] if os.geteuid() == 0 else None
    subprocess.run(
        command, cwd=here.data, user=owner.st_uid, group=owner.st_gid, extra_groups=groups, check=True
    )
