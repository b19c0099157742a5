"""The `Label: value` lines at the top of a match."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, get_args

from msgspec.structs import replace

from cribpi.rules.notation.dates import read_date
from cribpi.rules.notation.labels import CHOICES, LABELS, plainly
from cribpi.rules.notation.line import Line
from cribpi.rules.notation.record import FORMAT, Record
from cribpi.rules.refusals import Problem, Unreadable
from cribpi.rules.setup import Missed, NextDealer, Setup, checked
from cribpi.rules.variants import VARIANTS

_HEADER = re.compile(r"\s*([^\W\d][^:#\"]{0,60}?)\s*:(.*)")
_NO_TITLE = re.compile(
    r"(target|games|play to)[\s=]+\d+|players\s.*[,;].*|(dealer|variant|flush|nobs|stinkhole|starter|cut)[\s=]+\S+"
    r"|(peg|head start)\s.*\s\d+",
    re.IGNORECASE,
)
_ABOUT_THE_RULES = re.compile(
    r"\b(rules?|skunks?|muggins|deal\w*|points?|scoring|counts?|starts?)\b", re.IGNORECASE
)
_AND, _AGAINST = ("and", "&", "i", "oraz"), ("v", "v.", "vs", "vs.", "versus", "kontra")


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if problem.code == "bad_line":
            raise
        raise Unreadable("bad_line", line=number, reason=problem) from None


def split_header(text: str) -> tuple[str, Line] | None:
    """The label and value, if this is a header line. A near miss is an error, or it could pass for a title."""
    if found := _HEADER.fullmatch(text):
        label = plainly(found[1])
        if label in LABELS:
            return LABELS[label], Line.of(found[2])
        if close := get_close_matches(label, LABELS, 1, 0.8):
            raise Unreadable("unknown_header", text=found[1], close=LABELS[close[0]].capitalize())
    return None


def check_title(text: str) -> None:
    """Above the first header is a title, unless it looks like a setting or a stray part of a game."""
    if _NO_TITLE.fullmatch(text.strip()):
        raise Unreadable("above_the_header", text=text.strip()[:40])
    if (found := _HEADER.fullmatch(text)) and not re.search("[0-9]", found[1]):
        value = Line.of(found[2]).text
        is_a_value = value.isdecimal() or plainly(value) in CHOICES
        if is_a_value or (value and _ABOUT_THE_RULES.search(found[1])):
            raise Unreadable("unknown_setting", text=found[1])


def read_header(lines: Mapping[str, tuple[int, Line]]) -> Record:
    """A record with no actions yet."""
    with at_line(min(number for number, _ in lines.values())):
        if "players" not in lines or "dealer" not in lines:
            raise Unreadable("header_lacking", key="Dealer" if "players" in lines else "Players")
    record = Record(Setup(()), ())
    for label, read in _READERS.items():
        if label in lines:
            number, line = lines[label]
            with at_line(number):
                changes = read(line, record.setup)
                line.end()
                if changes.keys() <= set(Record.__struct_fields__):
                    record = replace(record, **changes)
                else:
                    record = replace(record, setup=checked(replace(record.setup, **changes)))
    return record


def _choice(line: Line, choices: tuple[str, ...]) -> Any:
    text, line.words = line.text, []
    if (choice := CHOICES.get(plainly(text))) not in choices:
        raise Unreadable("choice_expected", text=text[:20], choices=", ".join(choices))
    return choice


def _switch(line: Line) -> bool:
    return bool(_choice(line, ("on", "off")) == "on")


def _players(line: Line, _: Setup) -> dict[str, Any]:
    """“And” may come before the last name. Anywhere else it is part of a name, if commas show where names end."""
    names: list[Line] = []
    ands, parts = [], list(line.parts())
    for part in parts:
        start = len(names)
        names.append(Line([]))
        for word, following in zip(part.words, [*part.words[1:], None], strict=True):
            joins = word.is_one_of(*_AND, *_AGAINST) and word.text not in ("I", "V") and following
            if not joins or not (names[-1].words or start):
                names[-1].words.append(word)
                continue
            if names[-1].words:
                names.append(Line([]))
            if word.is_one_of(*_AND):
                ands.append(len(names))
    if ands not in ([], [len(names)]):
        if len(parts) == 1:
            raise Unreadable("players_and")
        return {"players": tuple(part.text for part in parts)}
    return {"players": tuple(name.text for name in names)}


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
    text, line.words = line.text.strip(" ,;"), []
    return {"date": read_date(text)}


def _finished(line: Line, _: Setup) -> dict[str, Any]:
    return {"places": tuple(part.number(digits=9) for part in line.parts())}


def _variant(line: Line, _: Setup) -> dict[str, Any]:
    variant = _choice(line, tuple(VARIANTS))
    return {"variant": variant, "target": VARIANTS[variant].usual_target}


def _by_side(line: Line, setup: Setup) -> tuple[int, ...]:
    points = [0] * setup.sides
    for part in line.parts():
        side = setup.side_of(part.seat(setup.players))
        points[side] = part.number(digits=5)
        part.end()
    return tuple(points)


# In the order in which they are read: later ones need the players and the target.
_READERS: dict[str, Callable[[Line, Setup], dict[str, Any]]] = {
    "format": _format,
    "id": _uid,
    "date": _date,
    "players": _players,
    "dealer": lambda line, setup: {"dealer": line.seat(setup.players)},
    "variant": _variant,
    "target": lambda line, _: {"target": line.number()},
    "games": lambda line, _: {"games": line.number()},
    "flush": lambda line, _: {"flush": _switch(line)},
    "nobs": lambda line, _: {"nobs": _switch(line)},
    "stinkhole": lambda line, _: {"stinkhole": _switch(line)},
    "missed points": lambda line, _: {"missed": _choice(line, get_args(Missed))},
    "next dealer": lambda line, _: {"next_dealer": _choice(line, get_args(NextDealer))},
    "head start": lambda line, setup: {"head_start": _by_side(line, setup)},
    "earlier wins": lambda line, setup: {"earlier_wins": _by_side(line, setup)},
    "finished": _finished,
}
