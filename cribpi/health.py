"""Which parts of the board are failing, and why."""

import logging
import threading
from collections.abc import Callable

from msgspec import Struct

from cribpi.words.faults import FaultCode, Loss, Part, fault_text

log = logging.getLogger(__name__)


class Fault(Struct, frozen=True):
    part: Part
    code: FaultCode
    detail: str = ""
    losses: tuple[Loss, ...] = ()

    @property
    def text(self) -> str:
        return fault_text(self.part, self.code, self.detail, self.losses)


class Health:
    """Each part has at most one fault, which is listed until the part works again."""

    def __init__(self) -> None:
        self.faults: tuple[Fault, ...] = ()
        self.on_change: Callable[[], None] = lambda: None
        self._lock = threading.Lock()

    def fault_of(self, part: Part) -> Fault | None:
        return next((fault for fault in self.faults if fault.part == part), None)

    def report(self, part: Part, fault: Fault | None) -> None:
        """Sets the part's fault, or clears it with None. Repeating a report changes nothing."""
        with self._lock:
            if self.fault_of(part) == fault:
                return
            others = tuple(each for each in self.faults if each.part != part)
            self.faults = (*others, fault) if fault else others
        if fault:  # the log file keeps the message and leaves out its arguments, which may name somebody
            log.warning(f"%s ({part}: {fault.code})", fault.text)
        else:
            log.warning(f"The {part} fault has cleared.")
        self.on_change()

    def clear(self, part: Part, code: FaultCode) -> None:
        """Clears the part's fault only if it is this one."""
        if (fault := self.fault_of(part)) and fault.code == code:
            self.report(part, None)
