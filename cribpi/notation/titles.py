"""The lines above the first header. They mean nothing, so one that seems to set a rule must not pass in silence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cribpi.notation.error_codes import ABOVE_THE_HEADER, UNKNOWN_SETTING
from cribpi.notation.labels import CHOICES, LABELLED, plainly
from cribpi.notation.line import TextLine
from cribpi.rules.refusals import Unreadable

_NO_TITLE = re.compile(
    r"(target|games|play to)[\s=]+\d+|players\s.*[,;].*|(dealer|variant|flush|nobs|stinkhole|starter|cut)[\s=]+\S+"
    r"|(peg|head start)\s.*\s\d+",
    re.IGNORECASE,
)
_ABOUT_THE_RULES = re.compile(
    r"\b(rules?|skunks?|muggins|deal\w*|points?|scoring|counts?|starts?)\b", re.IGNORECASE
)
# Words of a title, without accents or punctuation, and the header that would say the same.
_RULES = {
    r"(?:first|games?|play\w*|race|up) to (\d+)|\b(?:to|do) (61|91|121)|(61|91|121) (?:up|points?|holes?)": (
        "target",
        "",
    ),
    r"best of (\d)|best of (three|five|seven|nine)": ("games", ""),
    r"once round": ("target", "61"),
    r"(?:five|5) card|piec kart": ("variant", "five-card"),
    r"(?:no|without|bez) (?:flush(?:es)?|kolor\w*)": ("flush", "off"),
    r"(?:no|without) (?:his )?k?nobs?": ("nobs", "off"),
    r"(?<!no )(?<!without )(?<!bez )(?:muggins|gapowe)": ("missed points", "muggins"),
    r"(?<!no )(?<!without )stink ?hole": ("stinkhole", "on"),
}
_NUMBERS = {"three": "3", "five": "5", "seven": "7", "nine": "9"}


class Rule(NamedTuple):
    text: str
    label: str
    value: str


def check(text: str) -> None:
    if _NO_TITLE.fullmatch(text.strip()):
        raise Unreadable(ABOVE_THE_HEADER, text=text.strip()[:40])
    if (found := LABELLED.fullmatch(text)) and not re.search("[0-9]", found[1]):
        value = TextLine.of(found[2]).text
        is_a_value = value.isdecimal() or plainly(value) in CHOICES
        if is_a_value or (value and _ABOUT_THE_RULES.search(found[1])):
            raise Unreadable(UNKNOWN_SETTING, text=found[1])


def rules_in(text: str) -> Iterator[Rule]:
    words = plainly(TextLine.of(text).text)
    for pattern, (label, value) in _RULES.items() if words else ():
        if found := re.search(rf"\b(?:{pattern})\b", words):
            said = value or next(filter(None, found.groups()))
            yield Rule(text.strip()[:40], label, _NUMBERS.get(said, said))
