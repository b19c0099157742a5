"""Something wrong with the device, as opposed to the play. `cribpi.words.faults` names it and its cure."""

from typing import Literal

from msgspec import Struct

Part = Literal["strip", "display", "buttons", "buzzer", "storage", "door"]


class Fault(Struct, frozen=True):
    part: Part
    code: str
    detail: str = ""
