"""Chooses the reader's language. Each `.po` file is compiled in memory when it is first needed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from flask import request

from cribpi.words import language
from cribpi.words.language import spoken as spoken

LANGUAGES = {"en": "English", "pl": "Polski"}


def chosen() -> str:
    for choice in (request.args.get("lang"), request.cookies.get("lang")):
        if choice in LANGUAGES:
            return choice
    return _preferred(LANGUAGES) or "en"


def _preferred(locales: Iterable[str]) -> str | None:
    """Returns the reader's first choice among these.

    Werkzeug's best_match puts any exact match first, and so answers "pl-PL, en;q=0.5" in English.
    """
    from babel import negotiate_locale  # kept off the start-up path

    wanted = [tag.lower().replace("-", "_") for tag, quality in request.accept_languages if quality]
    return negotiate_locale(wanted, locales, aliases={})


@cache
def translations(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    from babel.messages import mofile, pofile  # kept off the start-up path

    compiled = BytesIO()
    mofile.write_mo(
        compiled, pofile.read_po(BytesIO((files("cribpi_web") / f"translations/{code}.po").read_bytes()))
    )
    return GNUTranslations(BytesIO(compiled.getvalue()))


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.current.set(translations(code))
    try:
        yield
    finally:
        language.current.reset(token)


def decimal_mark(code: str) -> str:
    from babel.numbers import get_decimal_symbol  # kept off the start-up path

    return get_decimal_symbol(code)


def decimal(number: float, places: int = 1, signed: bool = False) -> str:
    from babel.numbers import format_decimal

    digits = f"0.{'0' * places}" if places else "0"
    pattern = f"{'+' if signed else ''}{digits};−{digits}"
    return format_decimal(round(number, places) + 0.0, pattern, spoken())  # Adding 0.0 turns −0.0 into 0.0.


def day(text: str) -> str:
    """Returns a stored date as the reader writes it. One that is missing or damaged stays as it is."""
    from babel.dates import format_date

    locale = _preferred(_regional_locales(spoken())) or spoken()
    try:
        return format_date(date.fromisoformat(text), "full", locale)
    except ValueError:
        return text


@cache
def _regional_locales(code: str) -> list[str]:
    from babel.localedata import locale_identifiers

    return [locale for locale in locale_identifiers() if locale.startswith(f"{code}_")]
