"""A device that may be missing or may fail: it is named, retried, and never stops anything else."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from cribpi.health import Fault
from cribpi.words.faults import Part
from cribpi_bridge.failures import DeviceFailure

RETRY_SECONDS = 0.75

Report = Callable[[Part, Fault | None], None]


class _Closable(Protocol):
    def close(self) -> None: ...


T = TypeVar("T", bound=_Closable)


class SupervisedDevice(Generic[T]):
    def __init__(
        self, part: Part, open_device: Callable[[], T], report: Report, proof_seconds: float = 0
    ) -> None:
        """Takes `proof_seconds` for a bus that reports a failure only on a later write."""
        self._part, self._open, self._report, self._proof_seconds = part, open_device, report, proof_seconds
        self._device: T | None = None
        self._tried_at = -RETRY_SECONDS
        self._faulty = False

    def use(self, work: Callable[[T], object]) -> None:
        now = time.monotonic()
        try:
            if not self._device and now - self._tried_at >= RETRY_SECONDS:
                self._tried_at = now
                self._device = self._open()
            if self._device:
                work(self._device)
                if self._faulty and now - self._tried_at >= self._proof_seconds:
                    self._faulty = False
                    self._report(self._part, None)
        except Exception as error:  # whatever a driver throws, the game goes on
            self.close()
            self._faulty = True
            self._report(self._part, fault_for(self._part, error))

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(Exception):
                device.close()


def fault_for(part: Part, error: Exception) -> Fault:
    if isinstance(error, DeviceFailure):
        return Fault(part, error.code, error.detail)
    return Fault(part, "failed", getattr(error, "strerror", None) or str(error) or type(error).__name__)
