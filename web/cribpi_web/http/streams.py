"""Server-sent events. A stream sends the newest value only, so a slow reader never builds a queue."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from flask import Response, request

from cribpi.table.latest import Latest
from cribpi_web.http.long_requests import LongRequestLimit

T = TypeVar("T")

MOST_STREAMS = 60
KEPT_FOR_THE_TABLE = 10  # of those, for phones that have joined: watchers cannot crowd the players out
PING_SECONDS = 5


def stream(
    latest: Latest[T], encode: Callable[[T], bytes], slots: LongRequestLimit, joined: bool
) -> Response:
    gone: Callable[[], bool] = request.environ.get("waitress.client_disconnected", bool)

    def event(lines: bytes) -> bytes:
        return lines + b"\n\n"

    def events() -> Iterator[bytes]:
        has_slot = slots.take(MOST_STREAMS if joined else MOST_STREAMS - KEPT_FOR_THE_TABLE)
        try:
            seen = latest.value
            # Without a slot: one event, and the browser asks again. A 503 would end its EventSource for good.
            opening = b"retry: 1000\n" if has_slot else b"retry: 3000\n"
            yield (
                opening
                + event(b"data: " + encode(seen))
                + (b"" if has_slot else event(b"event: full\ndata: {}"))
            )
            while has_slot:
                value = latest.wait(seen, PING_SECONDS)
                if latest.closed or gone():
                    return
                yield event(b"event: ping\ndata: {}" if value is seen else b"data: " + encode(value))
                seen = value
        finally:
            if has_slot:
                slots.free()

    return Response(events(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
