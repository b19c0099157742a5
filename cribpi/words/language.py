"""The reader's language: English unless a web request has chosen another."""

from contextvars import ContextVar
from gettext import NullTranslations
from typing import Literal

_ENGLISH = NullTranslations()
current: ContextVar[NullTranslations] = ContextVar("translations", default=_ENGLISH)


def _(message: str, **values: object) -> str:
    return current.get().gettext(message) % values


def ngettext(one: str, many: str, num: int, **values: object) -> str:
    return current.get().ngettext(one, many, num) % {"num": num, **values}


def N_(message: str) -> str:
    """Marks a message that is translated later, when the reader is known."""
    return message


def spoken() -> str:
    """Returns the code of the language in which words are being written now."""
    return current.get().info().get("language", "en")


def listed(items: list[str], style: Literal["standard", "or"] = "standard") -> str:
    if len(items) < 2:  # Most lists are one player's name, which needs no locale data.
        return "".join(items)
    from babel.lists import format_list  # kept off the start-up path

    # Plain "en" is American, which puts a comma before the last item.
    return format_list(items, style, "en_GB" if spoken() == "en" else spoken())


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
