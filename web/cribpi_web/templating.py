"""Sets Jinja up: its translations, its filters and its cache."""

from collections.abc import Callable, Hashable, MutableMapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, g, request
from flask.templating import Environment
from jinja2 import FileSystemBytecodeCache, StrictUndefined
from jinja2.bccache import Bucket

from cribpi import __version__
from cribpi.rules.actions import to_json
from cribpi.words import calls, language, names
from cribpi.words.faults import fault_text
from cribpi_web import guards, languages
from cribpi_web.assets import asset
from cribpi_web.joining import qr_code
from cribpi_web.site import site
from cribpi_web.table_page.keys import SUIT_FACES

THEMES = ("light", "dark")


class _CompiledTemplates(FileSystemBytecodeCache):
    """Compiling a template is most of the wait for its first page. A full or damaged cache costs only that."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


class _Templates(Environment):
    def make_globals(self, own: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, since every render and import copies it, and Jinja's ChainMap is slow to copy."""
        return {**self.globals, **(own or {})}


def set_up_templates(app: Flask, cache: Path) -> None:
    app.jinja_environment = _Templates
    app.context_processor(_page_context)
    app.jinja_options = {
        "extensions": ["jinja2.ext.i18n"],
        "trim_blocks": True,
        "lstrip_blocks": True,
        "bytecode_cache": _CompiledTemplates(str(cache), f"{__version__}-%s"),
        "undefined": StrictUndefined,
    }
    templates: Any = app.jinja_env
    templates.install_gettext_callables(
        lambda message: language.current.get().gettext(message),
        lambda one, many, number: language.current.get().ngettext(one, many, number),
        newstyle=True,
    )
    templates.policies["json.dumps_function"] = lambda value, **_options: to_json(value).decode()
    templates.filters.update(
        decimal=languages.decimal,
        rank=names.rank_text,
        card=names.card_text,
        cards=names.cards_text,
        fault=fault_text,
        qr_code=qr_code,
        remembered=_remembered,
    )
    templates.globals.update(
        asset=asset,
        side_name=names.side_name,
        standing=names.standing,
        calls=calls,
        SUITS=SUIT_FACES,
    )


def _page_context() -> dict[str, Any]:
    theme = request.cookies.get("theme")
    return {
        "language": g.language,
        "theme": theme if theme in THEMES else "auto",
        "joined": guards.joined(),
        "colours": site().colours(site().table.now),
    }


def _remembered(macro: Callable[..., str], *arguments: Hashable) -> str:
    """`macro|remembered(arguments)`, for one that depends on nothing else: little changes from tap to tap."""
    return _drawn(macro, arguments, language.current.get())


@lru_cache(maxsize=256)
def _drawn(macro: Callable[..., str], arguments: tuple[Hashable, ...], _language: Hashable) -> str:
    return macro(*arguments)
