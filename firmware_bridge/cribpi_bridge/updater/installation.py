"""Where an installed board keeps things. `hardware/install.sh` uses the same paths."""

import os
from contextlib import suppress
from pathlib import Path

from cribpi.board.updates import Stage


class Installation:
    def __init__(self) -> None:
        self.root = Path(os.environ.get("CRIBPI_INSTALL_ROOT") or "/")  # the tests have a stand-in for /
        self.home, self.data = self.root / "opt/cribpi", self.root / "var/lib/cribpi"
        self.current = self.home / "current"  # a link to one of two virtual environments
        self.rollback = self.home / "rollback"  # it exists only while a new version is on trial
        self.source = self.home / "source"
        self.outcome = self.home / "update.json"
        self.log = self.home / "update.log"

    def progress(self, request: str) -> Path:
        """Returns a folder that systemd removes when the updater ends, however it ends."""
        return self.root / f"run/cribpi-update-{request}"

    def report(self, stage: Stage) -> None:
        with suppress(FileNotFoundError):  # the installer was run by hand
            (self.progress("install") / "stage").write_text(stage)
