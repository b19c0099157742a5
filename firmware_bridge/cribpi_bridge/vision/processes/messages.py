"""What the server and the camera's process say to each other, as lines of JSON."""

from msgspec import Struct

from cribpi.camera.detections import Complaint, Detection
from cribpi.rules.setup import Setup
from cribpi.words.faults import FaultCode
from cribpi_bridge.vision.processes.photo_reader import PhotoOutcome

SIMULATED = "simulated"  # as a source


class Begin(Struct):
    """The first line. The source is not on the command line, where others could read a password in it."""

    source: str
    first_id: int  # for its detections, so that none is taken for one from before a restart


class Detections(Struct, tag=True):
    """Sent when they change, and every second as a sign of life. Their times are on the monotonic clock."""

    detections: tuple[Detection, ...]


class FramesCome(Struct, tag=True):
    """Sent every second, so that a slow reading is not taken for a picture that has stopped."""


class Still(Struct, tag=True):
    jpeg: bytes
    complaints: tuple[Complaint, ...]


class PhotoRead(Struct, tag=True):
    outcome: PhotoOutcome


class Broken(Struct, tag=True):
    code: FaultCode
    detail: str


class TakeStill(Struct, tag=True):
    pass


class ReadPhoto(Struct, tag=True):
    data: bytes


class KeepPictures(Struct, tag=True):
    folder: str | None  # for this deal's; None keeps none


class PlayDeal(Struct, tag=True):
    """For the simulated camera: its players clear the table, and play a deal."""

    setup: Setup
    dealer: int


FromCamera = Detections | FramesCome | Still | PhotoRead | Broken
ToCamera = TakeStill | ReadPhoto | KeepPictures | PlayDeal
