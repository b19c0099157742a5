"""The server's side of an update. All that it can do is start one of two units, which polkit names."""

from contextlib import suppress
from typing import get_args

import msgspec

from cribpi.board.updates import Stage, UpdateOutcome, UpdateRequest
from cribpi_bridge.system.checks import read
from cribpi_bridge.system.error_codes import NOT_UPDATED
from cribpi_bridge.system.systemd import ask_systemd
from cribpi_bridge.updater.installation import Installation


class UpdateRequests:
    def __init__(self, installation: Installation) -> None:
        self._here = installation

    @property
    def source(self) -> str:
        return read(self._here.home, self._here.source.name).strip()

    @property
    def stage(self) -> Stage | None:
        for folder in map(self._here.progress, get_args(UpdateRequest)):
            if folder.exists():
                reported = read(folder, "stage")
                return next((each for each in get_args(Stage) if each == reported), "checking")
        return None

    @property
    def outcome(self) -> UpdateOutcome:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._here.outcome.read_bytes(), type=UpdateOutcome)
        return UpdateOutcome()

    def request(self, what: UpdateRequest) -> None:
        if not self.stage:
            ask_systemd(NOT_UPDATED, "start", f"cribpi-update@{what}.service")
