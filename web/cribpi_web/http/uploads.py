"""Decides from a request's headers whether to take its body, and keeps a large one on the disk.

waitress would store any body, in memory or in /tmp, before the app could refuse it, and has no hook to prevent that.
So its parser is subclassed, and `pyproject.toml` bounds its version.
"""

import io
import shutil
import socket
import sys
import tempfile
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask

from cribpi.rules.refusals import Problem
from cribpi.storage.database import StorageFailure, not_saved
from cribpi_web.http.error_codes import BUSY, NO_ROOM
from cribpi_web.http.request_bodies import LARGEST_BODY, too_large
from cribpi_web.http.request_queue import Busy

MOST_UPLOADS = 8  # at once
KEPT_FREE = 8 * 1024 * 1024  # for the taps
DOWNLOAD_PAUSE_SECONDS = 600
_DOWNLOAD = b"\r\nContent-Disposition: attachment"
SILENCE_SECONDS = 5


class Uploads(NamedTuple):
    largest: Callable[[dict[str, Any]], int]  # the body that a request with this WSGI environment may have
    folder: Callable[[], Path]


_files: "weakref.WeakSet[IO[bytes]]" = weakref.WeakSet()


class _Spool:
    """What waitress wants of a buffer."""

    def __init__(self, folder: Path, size: int) -> None:
        if sum(not file.closed for file in _files) >= MOST_UPLOADS:
            raise Busy(BUSY)
        if size > (room := shutil.disk_usage(folder).free - KEPT_FREE):
            raise StorageFailure(NO_ROOM, megabytes=max(room, 0) >> 20)
        self._file = tempfile.TemporaryFile(dir=folder, buffering=0)  # noqa: SIM115
        self._size = 0
        _files.add(self._file)

    def __len__(self) -> int:
        return self._size

    def append(self, data: bytes) -> None:
        while data:
            written = self._file.write(data)
            data, self._size = data[written:], self._size + written

    def getfile(self) -> IO[bytes]:
        self._file.seek(0)
        return self._file

    def close(self) -> None:
        self._file.close()


class _Refused(io.RawIOBase):
    """Stands in for the body. So the app's guards speak first, and the answer is in the reader's language."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    def readinto(self, _buffer: Any) -> int:
        raise self._problem


class _Request(HTTPRequestParser):
    body_rcv: Any
    headers: dict[str, str]
    _refusal: Problem | None = None

    def __init__(self, channel: "Channel") -> None:
        super().__init__(channel.adj)
        self._channel, self._largest = channel, LARGEST_BODY

    def received(self, data: bytes) -> int:
        if self._channel.has_refused:
            return len(data)
        had_headers = self.headers_finished
        try:
            taken = super().received(data)
            if (
                not had_headers
                and not self.completed
                and (self.chunked or self.content_length > LARGEST_BODY)
            ):
                self._admit()
            if self.body_rcv is not None and len(self.body_rcv) > self._largest:
                raise too_large(self._largest)
        except (Problem, OSError) as error:
            self.close()
            self._refusal = error if isinstance(error, Problem) else not_saved(error)
            self._channel.has_refused, self.completed, self.expect_continue = True, True, False
            self.headers["CONNECTION"] = "close"
            return len(data)
        return taken

    def get_body_stream(self) -> Any:
        return _Refused(self._refusal) if self._refusal else super().get_body_stream()

    def _admit(self) -> None:
        uploads = self._channel.uploads
        self._largest = uploads.largest(WSGITask(self._channel, self).get_environment())  # type: ignore[arg-type]
        if self.content_length > self._largest:
            raise too_large(self._largest)
        if self._largest > LARGEST_BODY:
            self.body_rcv.buf = _Spool(uploads.folder(), self.content_length)


class Channel(HTTPChannel):
    _map: Any
    uploads: Uploads
    has_refused = False
    _patience = 0

    def parser_class(self, _adjustments: Any) -> _Request:  # type: ignore[override]
        return _Request(self)

    def write_soon(self, data: Any) -> int:
        """Queues bytes for the client.

        A browser stops reading a download while it asks where to save it, so a download may pause for longer.
        """
        if isinstance(data, bytes) and data.startswith(b"HTTP/") and _DOWNLOAD in data and self.socket:
            self._patience = DOWNLOAD_PAUSE_SECONDS
            if sys.platform == "linux":
                self.socket.setsockopt(
                    socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * DOWNLOAD_PAUSE_SECONDS
                )
        return int(super().write_soon(data))

    @property
    def last_activity(self) -> float:
        """Returns the time from which waitress counts this connection as idle."""
        return self._active_at + self._patience * bool(self.total_outbufs_len)

    @last_activity.setter
    def last_activity(self, when: float) -> None:
        self._active_at = when

    def handle_close(self) -> None:
        if self.request:
            self.request.close()
        if self.has_refused and self.socket:
            with suppress(OSError):
                _Drain(self.socket.dup(), self._map)
        super().handle_close()


class _Drain(wasyncore.dispatcher):
    """Drops the rest of a refused body. Closing on it would reset the connection, and lose the answer."""

    def __init__(self, connection: socket.socket, channels: Any) -> None:
        connection.shutdown(socket.SHUT_WR)
        super().__init__(connection, channels)
        self._heard = time.monotonic()

    def writable(self) -> bool:
        return time.monotonic() - self._heard > SILENCE_SECONDS

    def handle_read(self) -> None:
        self._heard = time.monotonic()
        self.recv(64 * 1024)

    def handle_close(self) -> None:
        self.close()

    handle_write = handle_error = handle_close
