"""The parts that the routes work with."""

import json
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property

from flask import current_app

from cribpi.archive.archive import Archive
from cribpi.board.colours import Colour
from cribpi.board.layout import Layout
from cribpi.board.readout import Readout, Simulator
from cribpi.board.scene import Look
from cribpi.storage.folder import write_safely
from cribpi.table.latest import Latest
from cribpi.table.snapshot import Snapshot
from cribpi.table.table import Table
from cribpi_web.access.admission import Admission
from cribpi_web.drawing.picture import Picture
from cribpi_web.http.server import Address
from cribpi_web.http.shared_answers import SharedAnswers
from cribpi_web.http.streams import StreamSlots


@dataclass(frozen=True)
class Board:
    """The lit board, as far as a page may see it."""

    layout: Layout
    readout: Latest[Readout]
    usual_look: Look
    simulator: Simulator | None = None


@dataclass(frozen=True)
class Site:
    table: Table
    archive: Archive
    board: Board
    admission: Admission
    address: Address
    names: Sequence[str]  # that it answers to, besides its own
    switch_off: Callable[[], None] | None
    slots: StreamSlots
    run: str = field(default_factory=lambda: secrets.token_hex(4))
    answers: SharedAnswers = field(default_factory=SharedAnswers)

    @cached_property
    def picture(self) -> Picture:
        return Picture(self.board.layout)

    def colours(self, snapshot: Snapshot) -> Sequence[Colour]:
        return snapshot.preferences.look(self.board.usual_look).colours

    def brightness(self, snapshot: Snapshot) -> int:
        return round(100 * snapshot.preferences.look(self.board.usual_look).brightness)

    @contextmanager
    def announced(self) -> Iterator[None]:
        """Tells the command line where to find this server."""
        address = self.table.folder.address
        with suppress(OSError):
            write_safely(address, json.dumps({"url": self.address.for_this_computer()}))
        try:
            yield
        finally:
            with suppress(OSError):
                address.unlink()


def site() -> Site:
    found: Site = current_app.extensions["cribpi"]
    return found
