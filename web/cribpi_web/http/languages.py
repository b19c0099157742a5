"""Chooses the reader's language. Each `.po` file is compiled in memory when it is first needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from flask import request

from cribpi.words import language

LANGUAGES = {"en": "English", "pl": "Polski"}


def chosen() -> str:
    for choice in (request.args.get("lang"), request.cookies.get("lang")):
        if choice in LANGUAGES:
            return choice
    wanted = (
        tag.lower().replace("_", "-").partition("-")[0]
        for tag, quality in request.accept_languages
        if quality
    )
    return next((code for code in wanted if code in LANGUAGES), "en")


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
    text = f"{round(number, places) + 0.0:{'+' if signed else ''}.{places}f}"
    return text.replace(".", decimal_mark(spoken())).replace("-", "−")


def day(text: str) -> str:
    """A stored date as the reader writes it. One that is missing or damaged stays as it is."""
    from babel import localedata
    from babel.dates import format_date

    wanted = (
        tag.replace("-", "_") for tag, _quality in request.accept_languages if tag[:3] == f"{spoken()}-"
    )
    locale = next(filter(localedata.exists, wanted), spoken())
    try:
        return format_date(date.fromisoformat(text), "full", locale)
    except ValueError:
        return text


def spoken() -> str:
    """The code of the language in which words are being written now."""
    return language.current.get().info().get("language", "en")
