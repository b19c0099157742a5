"""What the server and the camera's process say to each other, as lines of JSON."""

from msgspec import Struct

from cribpi.camera.sightings import Complaint, Sighting
from cribpi.rules.setup import Setup
from cribpi.words.faults import FaultCode

SIMULATED = "simulated"  # as a source


class InView(Struct, tag=True):
    """Sent when it changes, and every second as a sign of life."""

    cards: tuple[Sighting, ...]


class Still(Struct, tag=True):
    jpeg: bytes
    complaints: tuple[Complaint, ...]


class Broken(Struct, tag=True):
    code: FaultCode
    detail: str


class TakeStill(Struct, tag=True):
    around: tuple[float, float] | None = None  # for a close look at one card


class PlayDeal(Struct, tag=True):
    """For the simulated camera: its players clear the table, and play a deal."""

    setup: Setup
    dealer: int


FromCamera = InView | Still | Broken
ToCamera = TakeStill | PlayDeal
