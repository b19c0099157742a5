"""The `Key: value` lines at the top of a match."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from difflib import get_close_matches
from typing import Any, get_args

from msgspec.structs import replace

from cribpi.rules.notation.line import Line
from cribpi.rules.notation.record import FORMAT, Record
from cribpi.rules.refusals import Problem, Unreadable
from cribpi.rules.setup import Missed, NextDealer, Setup, checked
from cribpi.rules.variants import VARIANTS

_HEADER = re.compile(r"\s*([^\W\d][\w ]{0,20}?)\s*:(.*)")


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if problem.code == "bad_line":
            raise
        raise Unreadable("bad_line", line=number, reason=problem) from None


def split_header(text: str) -> tuple[str, Line] | None:
    """The key and value, if this is a header line. A near miss is an error, or it could pass for a title."""
    if found := _HEADER.fullmatch(text):
        key = " ".join(found[1].lower().split())
        if key in _READERS:
            return key, Line.of(found[2])
        if close := get_close_matches(key, _READERS, 1, 0.8):
            raise Unreadable("unknown_header", text=found[1], close=close[0].capitalize())
    return None


def read_header(lines: Mapping[str, tuple[int, Line]]) -> Record:
    """A record with no actions yet."""
    with at_line(min(number for number, _ in lines.values())):
        if "players" not in lines or "dealer" not in lines:
            raise Unreadable("header_lacking", key="Dealer" if "players" in lines else "Players")
    record = Record(Setup(()), ())
    for key, read in _READERS.items():
        if key in lines:
            number, line = lines[key]
            with at_line(number):
                changes = read(line, record.setup)
                line.end()
                if key in ("format", "id", "date"):
                    record = replace(record, **changes)
                else:
                    record = replace(record, setup=checked(replace(record.setup, **changes)))
    return record


def _choice(line: Line, choices: tuple[str, ...]) -> Any:
    for choice in choices:
        if line.take(choice):
            return choice
    raise Unreadable("choice_expected", text=line.text[:20], choices=", ".join(choices))


def _switch(line: Line) -> bool:
    return _choice(line, ("on", "off", "yes", "no")) in ("on", "yes")


def _format(line: Line, _: Setup) -> dict[str, Any]:
    if line.number() > FORMAT:
        raise Unreadable("newer_format")
    return {}


def _uid(line: Line, _: Setup) -> dict[str, Any]:
    text, line.words = line.text.lower(), []
    if not re.fullmatch("[a-z0-9-]{1,64}", text):
        raise Unreadable("bad_id")
    return {"uid": text}


def _date(line: Line, _: Setup) -> dict[str, Any]:
    text, line.words = line.text, []
    try:
        return {"date": date.fromisoformat(text).isoformat()}
    except ValueError:
        raise Unreadable("bad_date", text=text[:20]) from None


def _variant(line: Line, _: Setup) -> dict[str, Any]:
    variant = _choice(line, tuple(VARIANTS))
    return {"variant": variant, "target": VARIANTS[variant].usual_target}


def _head_start(line: Line, setup: Setup) -> dict[str, Any]:
    points = [0] * setup.sides
    for part in line.parts():
        side = setup.side_of(part.seat(setup.players))
        points[side] = part.number()
        part.end()
    return {"head_start": tuple(points)}


# In the order in which they are read: later ones need the players and the target.
_READERS: dict[str, Callable[[Line, Setup], dict[str, Any]]] = {
    "format": _format,
    "id": _uid,
    "date": _date,
    "players": lambda line, _: {"players": tuple(part.text for part in line.parts())},
    "dealer": lambda line, setup: {"dealer": line.seat(setup.players)},
    "variant": _variant,
    "target": lambda line, _: {"target": line.number()},
    "games": lambda line, _: {"games": line.number()},
    "flush": lambda line, _: {"flush": _switch(line)},
    "nobs": lambda line, _: {"nobs": _switch(line)},
    "stinkhole": lambda line, _: {"stinkhole": _switch(line)},
    "missed points": lambda line, _: {"missed": _choice(line, get_args(Missed))},
    "next dealer": lambda line, _: {"next_dealer": _choice(line, get_args(NextDealer))},
    "head start": _head_start,
}
