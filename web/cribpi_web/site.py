"""The parts that the routes work with."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import IO, Protocol

from flask import current_app

from cribpi.archive.added_results import AddedResults
from cribpi.archive.archive import Archive
from cribpi.archive.coach import Coach
from cribpi.archive.evenings import Evenings
from cribpi.archive.puzzles import Puzzles
from cribpi.archive.rivalry import Rivalry
from cribpi.board.colours import Colour
from cribpi.board.condition import Check
from cribpi.board.layout import Layout
from cribpi.board.light_test import Pattern
from cribpi.board.parts import Parts
from cribpi.board.readout import Readout, Simulator
from cribpi.board.scene import Look
from cribpi.board.updates import Updates
from cribpi.board.wifi import PretendRouter, Wifi
from cribpi.camera.detections import Complaint, Detection, Sighting
from cribpi.rules.setup import Setup
from cribpi.storage.store import Store
from cribpi.table.adviser import Adviser
from cribpi.table.latest import Latest
from cribpi.table.opponent import Opponent
from cribpi.table.snapshot import Snapshot
from cribpi.table.table import Table
from cribpi.table.watcher import Watcher
from cribpi_web.access.admission import Admission
from cribpi_web.http.long_requests import LongRequestLimit
from cribpi_web.http.request_queue import RequestQueue
from cribpi_web.http.server import Address
from cribpi_web.http.shared_answers import SharedAnswers


@dataclass(frozen=True)
class Board:
    """The lit board, as far as a page may see it."""

    layout: Layout
    readout: Latest[Readout]
    usual_look: Look
    simulator: Simulator | None = None


class Camera(Protocol):
    """The camera over the table, as far as a page may use it."""

    detections: tuple[Detection, ...]
    watcher: Watcher
    is_simulated: bool

    def still(self, to_set_up: bool) -> tuple[bytes, tuple[Complaint, ...]]: ...

    def write_pictures(self, file: IO[bytes], game: str, this_deal: bool) -> bool: ...


class Buttons(Protocol):
    def are_in_use(self) -> bool:
        """Returns whether a press would score, even with a phone asking to join."""


class Maintenance(Protocol):
    """The board's own parts and condition, as far as a page may see and change them."""

    fitted: Parts
    chosen: Parts  # from a phone
    max_milliamps: int

    def checks(self, is_simulated: bool) -> list[Check]: ...

    def seconds_since_a_backup(self) -> float | None: ...

    def show(self, pattern: Pattern) -> None: ...

    def fit(self, changes: Parts | None) -> bool: ...

    def report(self, is_simulated: bool) -> str: ...


@dataclass(frozen=True)
class Site:
    store: Store
    table: Table
    archive: Archive
    opponent: Opponent
    coach: Coach
    adviser: Adviser
    puzzles: Puzzles
    evenings: Evenings
    added_results: AddedResults
    board: Board
    admission: Admission
    address: Address
    names: Sequence[str]  # that it answers to, besides its own
    switch_off: Callable[[], None] | None
    slots: LongRequestLimit  # for event streams
    turns: RequestQueue
    maintenance: Maintenance
    camera: Camera | None = None
    read_photo: Callable[[bytes], list[Sighting]] | None = None
    updates: Updates | None = None
    wifi: Wifi | None = None
    router: PretendRouter | None = None
    buttons: Buttons | None = None
    run: str = field(default_factory=lambda: secrets.token_hex(4))
    answers: SharedAnswers = field(default_factory=SharedAnswers)

    def colours(self, snapshot: Snapshot) -> Sequence[Colour]:
        return snapshot.preferences.look(self.board.usual_look).colours

    def rivalry(self, setup: Setup) -> Rivalry:
        return self.archive.rivalry(setup, self.table.now.preferences.doubling_skunks)

    def brightness(self, snapshot: Snapshot) -> int:
        return round(100 * snapshot.preferences.look(self.board.usual_look).brightness)


def site() -> Site:
    found: Site = current_app.extensions["cribpi"]
    return found
