"""Reads files that people saved, in whatever encoding their editor chose."""

from collections.abc import Iterator

from cribpi.rules.notation.reader import Played, read_matches
from cribpi.rules.refusals import Unreadable

LARGEST_FILE = 256 * 1024 * 1024  # over 100,000 games
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# A file of cards has so few letters that rarer code pages would win by chance.
_USUAL = (*UNICODE, "cp1252", "cp1250", "cp1251")


def read_file(data: bytes, encoding: str | None = None) -> Iterator[Played]:
    if len(data) > LARGEST_FILE:
        raise Unreadable("large_file", megabytes=LARGEST_FILE >> 20)
    if data.startswith(b"SQLite format 3"):
        raise Unreadable("is_a_backup")
    data = data.rstrip(b"\x1a")  # with which DOS ended a text
    return read_matches(decode(data, encoding or encoding_of(data)))


def encoding_of(data: bytes, among: tuple[str, ...] = _USUAL) -> str:
    import chardet  # kept off the start-up path

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise Unreadable("not_text")
    return found["encoding"]


def decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).encode().decode()  # a few codecs make halves of characters
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Unreadable("bad_line", line=line, reason=Unreadable("bad_bytes", encoding=encoding)) from None
    except (LookupError, ValueError):
        raise Unreadable("unknown_encoding", text=encoding[:20]) from None
