"""Dates as people write them, in English or Polish."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from typing import Any, Literal

from cribpi.notation.error_codes import AMBIGUOUS_DATE, BAD_DATE
from cribpi.rules.refusals import Unreadable

_TWO_DAYS = (datetime(2000, 1, 1), datetime(2004, 3, 3))  # a part that is left out shows by differing
_NOT_ISO = re.compile(r"(?![0-9]{4})")
_TWO_NUMBERS_FIRST = re.compile(r"([0-9]{1,2})[./-]([0-9]{1,2})[./-][0-9]{2}")
_MONTHS = 12

DayOrder = Literal["day first", "month first"] | None


def read_date(text: str, order: DayOrder = None) -> str:
    """Returns it as YYYY-MM-DD. One that could be read in two ways is refused, unless the `order` is known."""
    from dateutil.parser import parse  # kept off the start-up path

    with suppress(ValueError):
        return date.fromisoformat(text).isoformat()
    day_may_lead = bool(_NOT_ISO.match(text))
    try:
        [usual, *others] = (parse(text, _words(), default=day, ignoretz=True).date() for day in _TWO_DAYS)
        day_first = parse(text, _words(), dayfirst=day_may_lead, ignoretz=True).date()
    except (ValueError, OverflowError, ArithmeticError):
        raise Unreadable(BAD_DATE, text=text[:40]) from None
    if others != [usual]:
        raise Unreadable(BAD_DATE, text=text[:40])
    if day_first != usual and not order:
        raise Unreadable(AMBIGUOUS_DATE, text=text[:40], one=day_first.isoformat(), other=usual.isoformat())
    return (day_first if order == "day first" else usual).isoformat()


def day_order_of(dates: Iterable[str]) -> DayOrder:
    """Returns the order that a column of dates shows by its numbers over 12, if they all agree."""
    orders: set[DayOrder] = set()
    for found in filter(None, map(_TWO_NUMBERS_FIRST.match, dates)):
        first, second = map(int, found.groups())
        if max(first, second) > _MONTHS:
            orders.add("day first" if first > _MONTHS else "month first")
    return orders.pop() if len(orders) == 1 else None


@cache
def _words() -> Any:
    from babel.dates import get_day_names, get_month_names
    from dateutil.parser import parserinfo

    months = [get_month_names("wide", "format", "pl"), get_month_names("wide", "stand-alone", "pl")]
    months.append(get_month_names("abbreviated", "format", "pl"))
    days = get_day_names("wide", "format", "pl")
    words = {
        "MONTHS": [(*own, *(names[at] for names in months)) for at, own in enumerate(parserinfo.MONTHS, 1)],
        "WEEKDAYS": [(*own, days[at]) for at, own in enumerate(parserinfo.WEEKDAYS)],
        "JUMP": [*parserinfo.JUMP, "r", "roku", "the"],
    }
    return type("EnglishAndPolish", (parserinfo,), words)()
