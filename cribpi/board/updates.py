"""Where an update stands, and what a page may ask of the updater."""

import re
from typing import Literal, Protocol

from msgspec import Struct

UpdateRequest = Literal["check", "install"]
Stage = Literal["checking", "waiting", "installing", "testing"]
UpdateFailure = Literal[
    "no_internet", "no_source", "no_space", "not_built", "not_started", "games_not_whole", "interrupted"
]


class UpdateOutcome(Struct, frozen=True):
    """What the updater last found or did."""

    version: str = ""  # the newest that the source has
    changes: str = ""  # the changelog since the version that was installed
    setback: UpdateFailure | None = None


class Updates(Protocol):
    @property
    def source(self) -> str:
        """Returns the address that was recorded at installation, or nothing."""

    @property
    def stage(self) -> Stage | None:
        """Returns None while the updater is not running."""

    @property
    def outcome(self) -> UpdateOutcome: ...

    def request(self, what: UpdateRequest) -> None: ...


def is_newer(version: str, than: str) -> bool:
    return _numbers(version) > _numbers(than)


def changes_since(changelog: str, version: str) -> str:
    sections = re.split(r"(?m)^(?=## )", changelog)[1:]
    return "".join(each for each in sections if is_newer(each.partition("\n")[0], version)).strip()


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", version)[:3]]
