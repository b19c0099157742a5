"""The state of the computer that drives the board."""

from typing import Literal, NamedTuple

Topic = Literal["lights", "display", "controls", "wifi", "camera", "permissions", "power", "heat", "space"]


class Check(NamedTuple):
    name: str
    found: str
    fix: str = ""  # empty when all is well
    topic: Topic = "lights"
