"""Sets Jinja up: its translations and its filters."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import Any

from flask import Flask, g, request
from jinja2 import StrictUndefined

from cribpi.board.layout import Layout
from cribpi.rules import actions as do
from cribpi.rules.actions import to_json
from cribpi.rules.card_parser import read_cards
from cribpi.rules.refusals import Problem
from cribpi.storage.match_lists import MatchSummary
from cribpi.table import coach_words, reason_words
from cribpi.words import calls, language, names, rivalry
from cribpi_web.access import guards
from cribpi_web.access.links import qr_code
from cribpi_web.drawing.hand import combinations_in, short_name
from cribpi_web.drawing.inline_cards import marked, with_cards_drawn
from cribpi_web.drawing.picture import BoardPicture, SmallPictures
from cribpi_web.http import languages
from cribpi_web.http.assets import asset
from cribpi_web.http.position_addresses import study_address
from cribpi_web.pages.settings import THEMES
from cribpi_web.roles import Role
from cribpi_web.site import site
from cribpi_web.table_page import keys, lessons

_FIRST_COMBINING_MARK = "\u0300"


def set_up_templates(app: Flask, layout: Layout) -> None:
    app.context_processor(_page_context)
    app.jinja_options = {
        "extensions": ["jinja2.ext.i18n"],
        "trim_blocks": True,
        "lstrip_blocks": True,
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
        day=languages.day,
        player_name=names.player_name,
        rank=names.rank_text,
        card=names.card_text,
        cards=names.cards_text,
        as_typed=_as_typed,
        figure=_figure,
        percent=reason_words.percent,
        with_cards_drawn=with_cards_drawn,
        qr_code=qr_code,
        by_day=_by_day,
    )
    templates.tests.update(reads_upside_down=keys.reads_upside_down, splittable=_is_splittable)
    templates.globals.update(
        asset=asset,
        lesson_steps=lessons.STEPS,
        marked=marked,
        study_address=study_address,
        level_names=names.LEVEL_NAMES,
        coach_words=coach_words,
        players_of=names.players_of,
        side_name=names.side_name,
        standing=names.standing,
        calls=calls,
        rivalry_words=rivalry,
        combinations_in=combinations_in,
        picture=BoardPicture(layout),
        small_pictures=SmallPictures(layout),
        short_name=short_name,
        Role=Role,
        do=do,
        keys=keys,
    )


def _is_splittable(name: str) -> bool:
    """Returns whether a name can be drawn in two pieces, which would break the joined letters of some scripts."""
    return all(letter < _FIRST_COMBINING_MARK for letter in name)


def _as_typed(field: str) -> str:
    """Returns cards from an address as the keys would have typed them, and anything else as it is."""
    with suppress(Problem):
        return names.cards_text(read_cards(field[:200]))
    return field


def _figure(number: int | Fraction, signed: bool = False) -> str:
    return languages.decimal(float(number), 0 if number == int(number) else 1, signed=signed and bool(number))


def _by_day(matches: Iterable[MatchSummary | int]) -> list[tuple[str, list[MatchSummary | int]]]:
    days = groupby(matches, key=lambda match: "" if isinstance(match, int) else match.date)
    return [(day, list(group)) for day, group in days]


def _has_an_evening() -> bool:
    with suppress(Problem):  # an error page must still be drawn while the database cannot be read
        return guards.joined() and site().evenings.is_under_way()
    return False


def _page_context() -> dict[str, Any]:
    theme = request.cookies.get("theme")
    return {
        "language": g.language,
        "theme": theme if theme in THEMES else "auto",
        "print_size": "large" if request.cookies.get("print") == "large" else "usual",
        "voice": site().table.now.preferences.voice,
        "joined": guards.joined(),
        "is_owner": guards.role() == Role.OWNER,
        "has_an_evening": _has_an_evening,
        "colours": site().colours(site().table.now),
    }
