"""JPEGs as bytes: cutting them out of a stream, and judging one before it is decoded."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL.JpegImagePlugin import JpegImageFile

START, END = b"\xff\xd8\xff", b"\xff\xd9"
# The decoder reads a little past the last pixel. Given this in place of an end marker, it finishes a whole
# picture and runs dry on part of one; given the marker, it would paint what is missing grey.
RUN_OUT = bytes(16)
LARGEST_FRAME = 16 * 1024 * 1024

_SCAN = 0xDA
_START_OR_END = re.compile(b"\xff[\xd8\xd9]")


class JpegHeader(NamedTuple):
    width: int
    height: int
    progressive: bool


def header_of(data: bytes) -> JpegHeader | None:
    try:
        with JpegImageFile(io.BytesIO(data)) as jpeg:
            return JpegHeader(jpeg.width, jpeg.height, "progressive" in jpeg.info)
    except (OSError, ValueError, SyntaxError):
        return None


def is_complete(data: bytes) -> bool:
    """Returns whether it decodes to its last pixel."""
    header = header_of(data)
    if header and not header.progressive:
        data = data.removesuffix(END) + RUN_OUT
    try:
        with JpegImageFile(io.BytesIO(data)) as jpeg:
            jpeg.draft("L", (1, 1))
            jpeg.load()
    except (OSError, ValueError, SyntaxError):
        return False
    return True


def split_jpegs(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Yields each JPEG in a stream. Whatever lies between the pictures, such as a stream's headers, is passed over."""
    data = b""
    for piece in pieces:
        data += piece
        while (start := data.find(START)) >= 0 and (marker := _marker_after_scan(data, start)):
            if marker[0] == END:
                yield data[start : marker.end()]
            data = data[marker.start() :]  # a start in place of an end follows a picture that broke off
        if start < 0 or len(data) > LARGEST_FRAME:
            data = data[-len(START) + 1 :]


def _marker_after_scan(data: bytes, start: int) -> re.Match[bytes] | None:
    """Finds the marker that ends a picture's scan.

    The segments before the scan are skipped by their lengths, since one may hold a thumbnail with an end of its own.
    """
    at = start + 2
    while at + 4 <= len(data) and data[at] == 0xFF and data[at + 1] != _SCAN:
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    return _START_OR_END.search(data, at)
