"""The phones that are asking to be let in by a press of one of the board's buttons."""

import threading
import time
from collections.abc import Callable

ASKING_SECONDS = 3  # a phone that is asking keeps repeating it
MOST_ASKING = 50


class JoinRequests:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._asking: dict[str, tuple[float, str]] = {}  # by ticket: when it last asked, and its device
        self._admitted: dict[str, tuple[float, str]] = {}  # by ticket: when it was let in, and its key

    def ask(self, ticket: str, device: str) -> str | None:
        """Returns the phone's key once a press has let it in, and again if that answer was lost."""
        with self._lock:
            at, key = self._admitted.get(ticket, (0, ""))
            if key and time.monotonic() - at < 2 * ASKING_SECONDS:
                return key
            if self._count() < MOST_ASKING:
                self._asking[ticket] = time.monotonic(), device
            return None

    def is_crowded(self) -> bool:
        with self._lock:
            return self._count() > 1

    def let_in(self, make_key: Callable[[str], str]) -> bool:
        """Lets in a phone that is asking alone. With two, nobody can tell which is the family's."""
        with self._lock:
            if self._count() != 1:
                return False
            ticket, (_at, device) = self._asking.popitem()
            key = make_key(device)
            self._admitted = {ticket: (time.monotonic(), key)}
            return True

    def _count(self) -> int:
        since = time.monotonic() - ASKING_SECONDS
        self._asking = {ticket: asked for ticket, asked in self._asking.items() if asked[0] > since}
        return len(self._asking)
