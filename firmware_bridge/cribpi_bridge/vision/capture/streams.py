"""Frames from an MJPEG stream, or the reason why there are none."""

import queue
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from http.client import BadStatusLine, HTTPException, LineTooLong
from itertools import chain, islice

import requests
import urllib3

from cribpi.words.faults import FaultCode
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.vision.capture.addresses import StreamAddress
from cribpi_bridge.vision.capture.frames import Frame, Jpeg, Undecodable
from cribpi_bridge.vision.capture.jpegs import is_complete, split_jpegs
from cribpi_bridge.vision.capture.logins import open_address

PATIENCE_SECONDS = 5.0  # for a usable picture
TRUST_SECONDS = 1.0  # after one picture has decoded, the next are judged by their headers alone
# requests raises KeyError for a Digest challenge that lacks a field.
_FAILURES = (OSError, HTTPException, ValueError, KeyError, urllib3.exceptions.HTTPError)


class Stream:
    """A thread does the reading, since a socket's timeout bounds neither a name's lookup nor a trickle of bytes."""

    def __init__(self, address: StreamAddress) -> None:
        self._address = address
        self._frames: queue.Queue[Frame | None] = queue.Queue(1)  # None when no more will come
        self._abandoned = threading.Event()
        self._cause: FaultCode = "no_stream"  # to be named if no picture comes next

    def __iter__(self) -> Iterator[Frame]:
        threading.Thread(target=self._receive, name="stream", daemon=True).start()
        try:
            with suppress(queue.Empty):
                while frame := self._frames.get(timeout=PATIENCE_SECONDS):
                    yield frame
            raise DeviceFailure(self._cause, self._address.host)
        finally:
            self._abandoned.set()

    def _receive(self) -> None:
        try:
            with open_address(self._address, PATIENCE_SECONDS) as response:
                for frame in self._usable(self._pictures(response)):
                    self._hand_over(frame)
        except urllib3.exceptions.ReadTimeoutError:
            pass
        except _FAILURES as error:  # whose own words may quote the address
            self._cause = _cause_of(error)
        else:
            if self._cause == "camera_frozen":  # it has hung up, rather than stalled
                self._cause = "no_stream"
        self._hand_over(None)

    def _pictures(self, response: requests.Response) -> Iterator[bytes]:
        kind = response.headers.get("Content-Type", "").partition("/")[0].lower()
        pieces = self._pieces(response)
        if kind == "multipart":
            self._cause = "camera_frozen"
            if first := list(islice(pieces, 1)):
                self._cause = "bad_frames"
            yield from split_jpegs(chain(first, pieces))
            return
        pictures = split_jpegs(pieces)
        self._cause = "still_address" if kind == "image" else "not_a_stream"
        is_a_file = kind == "image" and "Content-Length" in response.headers
        # Some cameras send bare JPEGs one after another, so only a second picture tells a stream from a still.
        if not is_a_file and next(pictures, None):
            self._cause = "still_address"
            yield from pictures

    def _pieces(self, response: requests.Response) -> Iterator[bytes]:
        while not self._abandoned.is_set() and (piece := response.raw.read1(1 << 16)):
            yield piece

    def _usable(self, pictures: Iterator[bytes]) -> Iterator[Frame]:
        trusted_until = 0.0
        for data in pictures:
            try:
                frame = Jpeg(data)
                if time.monotonic() >= trusted_until:
                    if not is_complete(data):
                        raise Undecodable
                    trusted_until = time.monotonic() + TRUST_SECONDS
            except Undecodable:
                self._cause = "bad_frames"
            else:
                self._cause = "camera_frozen"
                yield frame

    def _hand_over(self, frame: Frame | None) -> None:
        while not self._abandoned.is_set():
            with suppress(queue.Full):
                return self._frames.put(frame, timeout=PATIENCE_SECONDS)
        return None


def _cause_of(error: BaseException) -> FaultCode:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        status = error.response.status_code
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            return "wrong_login"
        return "no_stream" if status >= HTTPStatus.INTERNAL_SERVER_ERROR else "not_a_stream"
    if isinstance(error, ssl.SSLCertVerificationError):
        return "untrusted_certificate"
    if isinstance(error, ConnectionError | ssl.SSLEOFError):  # it has hung up
        return "no_stream"
    if isinstance(error, ssl.SSLError | BadStatusLine | LineTooLong | requests.TooManyRedirects):
        return "not_a_stream"
    wrapped = error.__cause__ or error.__context__  # requests and urllib3 each wrap the socket's error
    return _cause_of(wrapped) if wrapped else "no_stream"
