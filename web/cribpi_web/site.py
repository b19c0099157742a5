"""The parts that the routes work with."""

import json
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property

from flask import current_app

from cribpi.board.colours import Colour
from cribpi.readout import Board
from cribpi.table.archive import Archive
from cribpi.table.folder import write_safely
from cribpi.table.snapshot import Snapshot
from cribpi.table.table import Table
from cribpi_web.door import Door
from cribpi_web.picture import Picture
from cribpi_web.server import Where
from cribpi_web.streams import Places


@dataclass(frozen=True)
class Site:
    table: Table
    archive: Archive
    board: Board
    door: Door
    where: Where
    names: Sequence[str]  # that it answers to, besides its own
    switch_off: Callable[[], None] | None
    places: Places
    run: str = field(default_factory=lambda: secrets.token_hex(4))
    rendering: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def picture(self) -> Picture:
        return Picture(self.board.layout)

    def colours(self, snapshot: Snapshot) -> Sequence[Colour]:
        return snapshot.preferences.colours or self.board.colours

    def brightness(self, snapshot: Snapshot) -> int:
        return snapshot.preferences.brightness or self.board.brightness

    @contextmanager
    def announced(self) -> Iterator[None]:
        """Tells the command line where to find this server."""
        address = self.table.folder.address
        with suppress(OSError):
            write_safely(address, json.dumps({"url": self.where.for_this_computer()}))
        try:
            yield
        finally:
            with suppress(OSError):
                address.unlink()


def site() -> Site:
    found: Site = current_app.extensions["cribpi"]
    return found
