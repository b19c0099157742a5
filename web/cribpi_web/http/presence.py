"""With a phone each, which seats' phones have fallen silent."""

import time

AWAY_SECONDS = 3.5  # a phone says that it is here more than twice as often


class Presence:
    def __init__(self) -> None:
        self._heard: dict[int, tuple[str, float]] = {}

    def hear(self, match: str, seat: int) -> None:
        self._heard[seat] = match, time.monotonic()

    def away(self, match: str) -> frozenset[int]:
        """A seat that never had a phone in this match is not away."""
        heard, now = dict(self._heard), time.monotonic()
        return frozenset(seat for seat, (of, at) in heard.items() if of == match and now - at > AWAY_SECONDS)
