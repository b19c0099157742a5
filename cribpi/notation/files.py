"""Reads files that people saved, in whatever encoding their editor chose."""

import io
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import IO

from cribpi.notation.error_codes import (
    BAD_BYTES,
    BAD_LINE,
    IS_A_BACKUP,
    LARGE_FILE,
    NOT_TEXT,
    UNKNOWN_ENCODING,
)
from cribpi.notation.reader import LONGEST_LINE, Played, Warn, read_lines
from cribpi.notation.spreadsheet import LINES_ABOVE_THE_HEADER, find_header, read_spreadsheet
from cribpi.rules.refusals import Unreadable

LARGEST_FILE = 256 * 1024 * 1024  # over 100,000 games
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# A file of cards has so few letters that rarer code pages would win by chance.
_USUAL = (*UNICODE, "cp1252", "cp1250", "cp1251")
_START_BYTES = 200_000  # as much as chardet looks at by default


def read_file(file: IO[bytes], encoding: str | None = None, warn: Warn | None = None) -> Iterator[Played]:
    """Reads `.crib` text or a spreadsheet of results, from a file that can seek."""
    if file.seek(0, io.SEEK_END) > LARGEST_FILE:
        raise Unreadable(LARGE_FILE, megabytes=LARGEST_FILE >> 20)
    file.seek(0)
    if file.read(15) == b"SQLite format 3":
        raise Unreadable(IS_A_BACKUP)
    file.seek(0)
    start = file.read(_START_BYTES + 4)  # with the rest of a character that begins on the last byte
    # ASCII gives no evidence for a code page, and a wrong guess would misread a later name in silence.
    among = UNICODE if start[:_START_BYTES].isascii() else _USUAL
    encoding = encoding or encoding_of(start.rstrip(b"\x1a"), among)  # DOS ended a text with that byte
    file.seek(0)
    return _read(_lines(file, encoding), warn)


def _read(lines: Iterator[str], warn: Warn | None) -> Iterator[Played]:
    start = list(islice(lines, LINES_ABOVE_THE_HEADER))
    if header := find_header(start):
        yield from read_spreadsheet(chain(start, lines), header, warn)
    else:
        yield from read_lines(chain(start, lines), warn)


def encoding_of(data: bytes, among: tuple[str, ...]) -> str:
    import chardet  # kept off the start-up path

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise Unreadable(NOT_TEXT)
    return found["encoding"]


def _lines(file: IO[bytes], encoding: str) -> Iterator[str]:
    try:
        text = io.TextIOWrapper(file, encoding, "surrogateescape")
    except (LookupError, ValueError):
        raise Unreadable(UNKNOWN_ENCODING, text=encoding[:20]) from None
    bad_bytes = Unreadable(BAD_BYTES, encoding=encoding)
    try:
        for number, line in enumerate(iter(partial(text.readline, 2 * LONGEST_LINE), ""), 1):  # noqa: B007
            line.encode()  # which fails if the line holds an escaped byte
            yield line.removesuffix("\n")
    except UnicodeEncodeError:
        raise Unreadable(BAD_LINE, line=number, reason=bad_bytes) from None
    except UnicodeError:  # Not all bad bytes of UTF-16 and UTF-32 can be escaped, so the line is unknown.
        raise bad_bytes from None
