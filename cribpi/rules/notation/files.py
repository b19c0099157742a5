"""Reads files that people saved, in whatever encoding their editor chose."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from typing import IO

from cribpi.rules.notation.reader import LONGEST_LINE, Played, Warn, read_lines
from cribpi.rules.refusals import Unreadable

LARGEST_FILE = 256 * 1024 * 1024  # over 100,000 games
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# A file of cards has so few letters that rarer code pages would win by chance.
_USUAL = (*UNICODE, "cp1252", "cp1250", "cp1251")
_SAMPLE = 128 * 1024

# Half a character stands for bad bytes, so that their line can be named. A few codecs make halves themselves.
codecs.register_error("cribpi-half", lambda error: ("\udfff", getattr(error, "end", 0)))


def read_file(file: IO[bytes], encoding: str | None = None, warn: Warn | None = None) -> Iterator[Played]:
    """A line at a time, from a file that can seek."""
    if file.seek(0, io.SEEK_END) > LARGEST_FILE:
        raise Unreadable("large_file", megabytes=LARGEST_FILE >> 20)
    file.seek(0)
    if file.read(15) == b"SQLite format 3":
        raise Unreadable("is_a_backup")
    encoding = encoding or encoding_of(_telling_part(file).rstrip(b"\x1a"))  # with which DOS ended a text
    file.seek(0)
    return read_lines(_lines(file, encoding), warn)


def encoding_of(data: bytes, among: tuple[str, ...] = _USUAL) -> str:
    import chardet  # kept off the start-up path

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise Unreadable("not_text")
    return found["encoding"]


def _telling_part(file: IO[bytes]) -> bytes:
    """Encodings agree about ASCII, and the first name that is not ASCII may come late in a large file."""
    file.seek(0)
    first = block = file.read(_SAMPLE)
    while block and block.isascii():
        block = file.read(_SAMPLE)
    return block + file.read(_SAMPLE) or first


def _lines(file: IO[bytes], encoding: str) -> Iterator[str]:
    try:
        text = io.TextIOWrapper(file, encoding, "cribpi-half")
    except (LookupError, ValueError):
        raise Unreadable("unknown_encoding", text=encoding[:20]) from None
    number = 0
    try:
        for number, line in enumerate(iter(partial(text.readline, 2 * LONGEST_LINE), ""), 1):  # noqa: B007
            line.encode()
            yield line.removesuffix("\n")
    except UnicodeError:
        raise Unreadable(
            "bad_line", line=number or 1, reason=Unreadable("bad_bytes", encoding=encoding)
        ) from None
