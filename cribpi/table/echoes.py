"""A card that the camera has just entered may be tapped too, out of habit. That tap is the same card."""

import time
from collections import deque

from cribpi.rules import actions as do

CAMERA = "camera-"  # how the ids of its requests begin
ECHO_SECONDS = 12.0  # a true pair that is tapped sooner is lost here, and then entered by the camera


class Echoes:
    def __init__(self) -> None:
        self._seen: deque[tuple[float, do.CardAction]] = deque(maxlen=8)

    def note(self, command: do.Command, request: str | None) -> None:
        if request and request.startswith(CAMERA) and isinstance(command, do.CardAction):
            self._seen.append((time.monotonic(), command))
        elif isinstance(command, do.Undo | do.Amend | do.Rewind):
            self.clear()

    def clear(self) -> None:
        self._seen.clear()

    def absorb(self, tap: do.Tap, request: str | None) -> bool:
        """Whether this tap repeats the camera. Each card has one echo at most."""
        if not isinstance(tap, do.CardKey | do.CardAction) or (request or "").startswith(CAMERA):
            return False
        seat = getattr(tap, "seat", None)
        for seen in self._seen:
            at, action = seen
            is_the_card = tap.card.rank == action.card.rank and tap.card.suit in ("", action.card.suit)
            is_the_player = not isinstance(action, do.Play) or seat in (None, action.seat)
            if is_the_card and is_the_player and time.monotonic() - at < ECHO_SECONDS:
                self._seen.remove(seen)
                return True
        return False
