"""Reads a TOML file that a person wrote into typed values, and names any mistake in their terms."""

import re
import tomllib
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import webencodings
from msgspec import inspect

T = TypeVar("T")

_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_UNSEEN = re.compile("[\u200b-\u200f\u2060\ufeff]")
_MAY_HOLD_A_PASSWORD = re.compile(r"(?i)source|//|@|[?&]\w+=")  # as a camera's address may
_TYPE_NAMES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a [section]",
}


class ConfigError(Exception):
    """A mistake in a settings or layout file. The message is one line for whoever wrote it."""


def read_toml(text: str, shape: type[T]) -> T:
    values = _values(text)
    if "\ufffd" in repr(values):
        raise ConfigError("a key or a value has a letter that is not in UTF-8. Save the file as UTF-8.")
    try:
        return msgspec.convert(values, shape)
    except msgspec.ValidationError as error:
        raise ConfigError(_explain(str(error), inspect.type_info(shape))) from None


def _values(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    # Lines copied from a web page carry spaces that TOML does not know, and that nobody can see.
    text = _UNSEEN.sub("", _ODD_SPACES.sub(" ", text))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
        quoted = f" The line is {line[:80]!r}." if line and not _MAY_HOLD_A_PASSWORD.search(line) else ""
        hint = " Use straight quotes." if re.search("[“”„‘’]", line.partition("#")[0]) else ""
        raise ConfigError(f"this is not TOML: {error}.{quoted}{hint}") from None


def read_text(path: Path) -> str:
    """Reads UTF-8, or UTF-16 with a byte order mark. Other bytes become U+FFFD, which a comment may hold."""
    try:
        text, _encoding = webencodings.decode(path.read_bytes(), "utf-8")
    except (OSError, ValueError) as error:
        raise ConfigError(f"it cannot be read: {getattr(error, 'strerror', error)}.") from None
    if "\0" in text:
        raise ConfigError("this is not a text file in UTF-8. Save it as UTF-8.")
    return re.sub("\r\n?", "\n", text)


def _explain(error: str, shape: inspect.Type) -> str:
    found = re.fullmatch(r"(.*[`'\w]) - at `\$([\w.\[\]]*)`", error, re.DOTALL)
    complaint, path = found.groups() if found and not re.search("field `[^`]*$", found[1]) else (error, "")
    steps = re.findall(r"\.(\w+)|\[(\d+)\]", path)
    where = " ".join(key or f"no. {int(index) + 1}" for key, index in steps)
    expected = _descend(shape, steps)
    if unknown := re.search("unknown field `(.*)`", complaint, re.DOTALL):
        known = [field.encode_name for field in expected.fields]
        close = get_close_matches(unknown[1].lower(), known, 1)
        complaint = f"there is no key “{unknown[1]}”. " + (
            f"Did you mean “{close[0]}”?" if close else f"The keys here are {', '.join(known)}."
        )
    elif missing := re.search("missing required field `(.*)`", complaint):
        complaint = f"“{missing[1]}” is missing."
    elif isinstance(expected, inspect.LiteralType):
        complaint = f"choose one of {', '.join(map(str, expected.values))}."
    else:
        complaint = re.sub(
            r"`(\w+)( \| null)?`", lambda found: _TYPE_NAMES.get(found[1], found[1]), complaint
        )
        complaint = (
            complaint[0].lower()
            + complaint[1:].replace(">=", "of at least").replace("<=", "of at most")
            + "."
        )
    return f"{where}: {complaint}" if where else complaint


def _descend(kind: Any, steps: list[tuple[str, str]]) -> Any:
    while isinstance(kind, inspect.UnionType | inspect.Metadata):
        kind = kind.types[0] if isinstance(kind, inspect.UnionType) else kind.type
    if not steps:
        return kind
    key, index = steps[0]
    if key:
        return _descend(next(field.type for field in kind.fields if field.encode_name == key), steps[1:])
    return _descend(
        kind.item_types[int(index)] if isinstance(kind, inspect.TupleType) else kind.item_type, steps[1:]
    )
