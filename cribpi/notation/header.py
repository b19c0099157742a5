"""The `Label: value` lines at the top of a match."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from difflib import get_close_matches
from typing import Any, get_args

from msgspec.structs import replace

from cribpi.notation import titles
from cribpi.notation.dates import read_date
from cribpi.notation.error_codes import (
    BAD_ID,
    BAD_LINE,
    BAD_TIME,
    CHOICE_EXPECTED,
    DEALER_BETWEEN_DEALS,
    HEADER_LACKING,
    NEWER_FORMAT,
    PLAYERS_AGAINST,
    PLAYERS_AND,
    REPEATED_HEADER,
    RULE_IN_TITLE,
    UNKNOWN_HEADER,
)
from cribpi.notation.labels import CHOICES, LABELLED, LABELS, plainly
from cribpi.notation.line import TextLine
from cribpi.notation.record import FORMAT, TIME_FORMAT, UNKNOWN, Record
from cribpi.rules.refusals import Problem, Unreadable
from cribpi.rules.setup import LEVELS, Missed, NextDealer, Setup, checked
from cribpi.rules.variants import VARIANTS

_OPENERS = ("format", "players")
_AND, _AGAINST = (
    ("and", "&", "i", "oraz"),
    ("v", "v.", "vs", "vs.", "versus", "against", "kontra", "przeciw", "przeciwko"),
)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if problem.code == "bad_line":
            raise
        raise Unreadable(BAD_LINE, line=number, reason=problem) from None


def split_header(text: str) -> tuple[str, TextLine] | None:
    """Returns the label and value, if this is a header line. A near miss is an error, or it could pass for a title."""
    if found := LABELLED.fullmatch(text):
        label = plainly(found[1])
        if label in LABELS:
            return LABELS[label], TextLine.of(found[2])
        if close := get_close_matches(label, LABELS, 1, 0.8):
            raise Unreadable(UNKNOWN_HEADER, text=found[1], close=LABELS[close[0]].capitalize())
    return None


class Header:
    def __init__(self, follows_a_match: bool = False) -> None:
        self.lines: dict[str, tuple[int, TextLine]] = {}
        self._follows_a_match = follows_a_match
        self._rules_in_title: dict[str, tuple[int, titles.Rule]] = {}

    def is_ended_by(self, label: str) -> bool:
        """Returns whether this label opens the next match, though this one has no lines."""
        return label in self.lines and {"players", "dealer"} <= self.lines.keys() and label in _OPENERS

    def add(self, number: int, label: str, value: TextLine) -> None:
        if label in self.lines:
            raise Unreadable(REPEATED_HEADER, key=label.capitalize())
        self.lines[label] = number, value

    def add_title(self, number: int, text: str) -> None:
        """Takes a line above the first header as a title, unless it looks like a setting or a stray part of a game."""
        titles.check(text)
        for rule in titles.rules_in(text):
            self._rules_in_title.setdefault(rule.label, (number, rule))

    def read(self) -> Record:
        """Returns a record with no actions yet."""
        self._check_whole()
        record = Record(Setup(()), ())
        for label in filter(self.lines.__contains__, _READERS):
            number, line = self.lines[label]
            with at_line(number):
                record = _with(record, label, line)
        for label, (number, rule) in self._rules_in_title.items():
            with at_line(number):
                if label not in self.lines and not _agrees(record, rule):
                    raise Unreadable(
                        RULE_IN_TITLE, text=rule.text, cure=f"{label.capitalize()}: {rule.value}"
                    )
        return record

    def _check_whole(self) -> None:
        with at_line(min(number for number, _ in self.lines.values())):
            if self._follows_a_match and self.lines.keys() == {"dealer"}:
                raise Unreadable(DEALER_BETWEEN_DEALS, name=self.lines["dealer"][1].text[:40])
            if "players" not in self.lines or "dealer" not in self.lines:
                raise Unreadable(HEADER_LACKING, key="Dealer" if "players" in self.lines else "Players")


def _with(record: Record, label: str, line: TextLine) -> Record:
    changes = _READERS[label](line, record.setup)
    line.end()
    if changes.keys() <= set(Record.__struct_fields__):
        return replace(record, **changes)
    return replace(record, setup=checked(replace(record.setup, **changes)))


def _agrees(record: Record, rule: titles.Rule) -> bool:
    try:
        return _with(record, rule.label, TextLine.of(rule.value)) == record
    except Problem:
        return False


def _choice(line: TextLine, choices: tuple[str, ...]) -> Any:
    text, line.words = line.text, []
    if (choice := CHOICES.get(plainly(text))) not in choices:
        raise Unreadable(CHOICE_EXPECTED, text=text[:20], choices=", ".join(choices))
    return choice


def _switch(line: TextLine) -> bool:
    return bool(_choice(line, ("on", "off")) == "on")


def _players(line: TextLine, _: Setup) -> dict[str, Any]:
    """Reads the players' names.

    “And” may come before the last name. Anywhere else it is part of a name, if commas show where names end.
    """
    names: list[TextLine] = []
    ands, againsts, parts = [], 0, list(line.parts())
    for part in parts:
        start = len(names)
        names.append(TextLine([]))
        for word, following in zip(part.words, [*part.words[1:], None], strict=True):
            joins = word.is_one_of(*_AND, *_AGAINST) and word.text not in ("I", "V") and following
            if not joins or not (names[-1].words or start):
                names[-1].words.append(word)
                continue
            if names[-1].words:
                names.append(TextLine([]))
            if word.is_one_of(*_AND):
                ands.append(len(names))
            else:
                againsts += 1
    if againsts not in (0, len(names) - 1):
        raise Unreadable(PLAYERS_AGAINST)
    if ands not in ([], [len(names)]):
        if len(parts) == 1:
            raise Unreadable(PLAYERS_AND)
        return {"players": tuple(part.text for part in parts)}
    return {"players": tuple(name.text for name in names)}


def _format(line: TextLine, _: Setup) -> dict[str, Any]:
    if line.number() > FORMAT:
        raise Unreadable(NEWER_FORMAT)
    return {}


def _uid(line: TextLine, _: Setup) -> dict[str, Any]:
    text, line.words = line.text.lower(), []
    if not re.fullmatch("[a-z0-9-]{1,64}", text):
        raise Unreadable(BAD_ID)
    return {"uid": text}


def _date(line: TextLine, _: Setup) -> dict[str, Any]:
    text, line.words = line.text.strip(" ,;"), []
    return {"date": read_date(text)}


def _finished(line: TextLine, _: Setup) -> dict[str, Any]:
    return {"places": tuple(part.number(digits=9) for part in line.parts())}


def _each_known(line: TextLine, read: Callable[[str], str]) -> tuple[str, ...]:
    return tuple("" if part.text.lower() == UNKNOWN else read(part.text) for part in line.parts())


def _time(text: str) -> str:
    try:
        return datetime.strptime(text.upper(), TIME_FORMAT).isoformat() + "Z"
    except ValueError:
        raise Unreadable(BAD_TIME, text=text[:30]) from None


def _variant(line: TextLine, _: Setup) -> dict[str, Any]:
    variant = _choice(line, tuple(VARIANTS))
    return {"variant": variant, "target": VARIANTS[variant].usual_target}


def _by_side(line: TextLine, setup: Setup) -> tuple[int, ...]:
    points = [0] * setup.sides
    for part in line.parts():
        side = setup.side_of(part.seat(setup.players))
        points[side] = part.number(digits=5)
        part.end()
    return tuple(points)


# In the order in which they are read: later ones need the players and the target.
_READERS: dict[str, Callable[[TextLine, Setup], dict[str, Any]]] = {
    "format": _format,
    "id": _uid,
    "date": _date,
    "players": _players,
    "dealer": lambda line, setup: {"dealer": line.seat(setup.players)},
    "variant": _variant,
    "opponent": lambda line, _: {"opponent": _choice(line, LEVELS)},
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
    "evenings": lambda line, _: {"evenings": _each_known(line, read_date)},
    "won at": lambda line, _: {"won_at": _each_known(line, _time)},
}
