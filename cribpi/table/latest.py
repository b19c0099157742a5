"""The newest value of something, for any number of readers. With no queue, no reader holds up the writer."""

import threading
from typing import Generic, TypeVar

T = TypeVar("T")


class Latest(Generic[T]):
    def __init__(self, value: T) -> None:
        self.value = value
        self.closed = False
        self._changed = threading.Condition()

    def publish(self, value: T) -> None:
        with self._changed:
            self.value = value
            self._changed.notify_all()

    def wait(self, seen: T | None, timeout: float) -> T:
        """Returns the value, as soon as it is not `seen`, or after the time-out, or on closing."""
        with self._changed:
            self._changed.wait_for(lambda: self.value is not seen or self.closed, timeout)
            return self.value

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()
