"""Lets every listener of one kind share one answer, so that fifty watchers cost no more drawing than one."""

import threading
from collections.abc import Callable, Hashable


class SharedAnswers:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._newest: dict[Hashable, tuple[int, bytes]] = {}

    def get(self, serial: int, reader: Hashable, make: Callable[[], bytes]) -> bytes:
        """Returns the answer for this kind of reader to the snapshot with this serial number."""
        with self._lock:
            if reader not in self._newest or self._newest[reader][0] != serial:
                self._newest[reader] = serial, make()
            return self._newest[reader][1]
