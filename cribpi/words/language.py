"""The reader's language: English unless a web request has chosen another."""

from contextvars import ContextVar
from gettext import NullTranslations

_ENGLISH = NullTranslations()
current: ContextVar[NullTranslations] = ContextVar("translations", default=_ENGLISH)


def _(message: str, **values: object) -> str:
    return current.get().gettext(message) % values


def ngettext(one: str, many: str, num: int, **values: object) -> str:
    return current.get().ngettext(one, many, num) % {"num": num, **values}


def N_(message: str) -> str:
    """Marks a message that is translated later, when the reader is known."""
    return message


def listed(items: list[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return _("%(first)s and %(last)s", first=", ".join(items[:-1]), last=items[-1])


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
