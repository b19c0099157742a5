"""Makes the requests that are not urgent take turns.

Python runs one thread at once, so a tap then competes with one of them at most.
"""

import threading
from collections.abc import Callable

from flask import Response, g

from cribpi.rules.refusals import Failure
from cribpi_web.http.error_codes import BUSY
from cribpi_web.http.long_requests import LongRequestLimit

MOST_QUEUED = 40
KEPT_FOR_THE_TABLE = 10


class Busy(Failure):
    pass


class RequestQueue:
    def __init__(self, add_thread: Callable[[], None]) -> None:
        self.lock = threading.Lock()
        self._slots = LongRequestLimit(add_thread)

    def begin(self, joined: bool) -> None:
        if not self._slots.take(MOST_QUEUED if joined else MOST_QUEUED - KEPT_FOR_THE_TABLE):
            raise Busy(BUSY)
        self.lock.acquire()
        g.has_turn = True

    def end(self, response: Response) -> Response:
        """Ends a request's turn. The slot is kept while a download is being sent, since its thread is."""
        if g.pop("has_turn", False):
            self.lock.release()
            if response.is_streamed and not response.direct_passthrough:
                response.call_on_close(self._slots.free)
            else:
                self._slots.free()
        return response
