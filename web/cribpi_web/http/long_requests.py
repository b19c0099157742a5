"""Counts requests that keep a thread for long, and has threads added for them, so that one is always free for a tap."""

import threading
from collections.abc import Callable


class LongRequestLimit:
    def __init__(self, add_thread: Callable[[], None]) -> None:
        self._taken = self._threads = 0
        self._add_thread = add_thread
        self._lock = threading.Lock()

    def take(self, most: int) -> bool:
        with self._lock:
            if self._taken >= most:
                return False
            self._taken += 1
            if self._taken > self._threads:
                self._threads += 1
                self._add_thread()
            return True

    def are_in_use(self) -> bool:
        return self._taken > 0

    def free(self) -> None:
        with self._lock:
            self._taken -= 1
