"""A part of the board that has failed. It is listed until it works again."""

from msgspec import Struct

from cribpi.words.faults import FaultCode, Part, fault_text


class Fault(Struct, frozen=True):
    part: Part
    code: FaultCode
    detail: str = ""

    @property
    def text(self) -> str:
        return fault_text(self.part, self.code, self.detail)
