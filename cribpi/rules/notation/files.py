"""Reads `.crib` bytes, however an editor saved them."""

import codecs
import re

from cribpi.rules.notation.reader import read_records
from cribpi.rules.notation.record import Record
from cribpi.rules.refusals import Unreadable

LARGEST_FILE = 4 * 1024 * 1024
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def read_file(data: bytes, encoding: str | None = None) -> list[Record]:
    if len(data) > LARGEST_FILE:
        raise Unreadable("large_file", megabytes=LARGEST_FILE >> 20)
    if encoding := encoding or evident_encoding(data):
        return read_records(decode(data, encoding))
    return _read_code_page(data)


def marked_encoding(data: bytes) -> str | None:
    """What a byte order mark, or the zeros of UTF-16, give away."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[::2].count(0), data[1::2].count(0)
    if even + odd > len(data) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def evident_encoding(data: bytes) -> str | None:
    """None for bytes that are in some code page."""
    if encoding := marked_encoding(data):
        return encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        return None
    return "utf-8"


def decode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).encode().decode()  # a few codecs make halves of characters
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Unreadable("bad_line", line=line, reason=Unreadable("bad_bytes", encoding=encoding)) from None
    except (LookupError, ValueError):
        raise Unreadable("unknown_encoding", text=encoding[:20]) from None


def _read_code_page(data: bytes) -> list[Record]:
    """Nothing in the bytes says which code page it is, so it is read only where that makes no difference."""
    western = data.decode("cp1252", "replace")
    records = read_records(western)
    names = [name for record in records for name in record.setup.players if not name.isascii()]
    # A name with no plain letter at all is in some other alphabet.
    page = "cp1250" if all(re.search("[A-Za-z]", name) for name in names) else "cp1251"
    for number, line in enumerate(data.splitlines(), 1):
        one, other = (line.decode(each, "replace").strip() for each in ("cp1252", page))
        if one != other and one.lower().startswith("players"):
            reason = Unreadable("code_page", western=one[:60], other=other[:60], page=page)
            raise Unreadable("bad_line", line=number, reason=reason)
    return records
