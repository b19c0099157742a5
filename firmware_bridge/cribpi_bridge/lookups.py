"""Finds a host's address on a thread of its own: a name that nobody answers to takes seconds to fail."""

import socket
import threading
import time
from contextlib import suppress

PATIENCE_SECONDS = 2
MOMENT_SECONDS = 0.02  # enough for a number, or a name that is in the cache


class Lookup:
    def __init__(self, host: str) -> None:
        self._address: str | None = None
        self._began = time.monotonic()
        self._thread = threading.Thread(target=self._find, args=[host], name="lookup", daemon=True)
        self.spent = False  # its answer has been given, so the next connection needs a new one
        self._thread.start()
        self._thread.join(MOMENT_SECONDS)

    def address(self) -> str | None:
        """Returns the address, or None while it is early to say.

        Raises OSError if the name is unknown, or is taking too long.
        """
        if self._thread.is_alive():
            if time.monotonic() - self._began < PATIENCE_SECONDS:
                return None
            raise TimeoutError
        self.spent = True
        if not self._address:
            raise socket.gaierror
        return self._address

    def _find(self, host: str) -> None:
        with suppress(OSError, UnicodeError):
            self._address = str(socket.getaddrinfo(host, None, socket.AF_INET, socket.SOCK_DGRAM)[0][4][0])
