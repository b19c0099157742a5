"""Builds the Flask app."""

from typing import Any

from flask import Flask, g, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from cribpi.rules.actions import to_json
from cribpi.rules.notation.encodings import LARGEST_FILE
from cribpi.rules.refusals import Problem
from cribpi.words import calls, language, names
from cribpi.words.faults import fault_text
from cribpi_web import errors, guards, languages
from cribpi_web.api import api
from cribpi_web.archive_api import archive_api
from cribpi_web.counter import counter
from cribpi_web.history_pages import history_pages
from cribpi_web.joining import joining, qr_code
from cribpi_web.openapi import openapi
from cribpi_web.pages import pages
from cribpi_web.site import Site, site
from cribpi_web.table_page.dialogs import dialogs
from cribpi_web.table_page.keys import SUIT_FACES

THEMES = ("light", "dark")


def create_app(parts: Site) -> Flask:
    app = Flask(__name__)
    app.extensions["cribpi"] = parts
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_FILE + 1
    app.before_request(_choose_language)
    app.before_request(guards.check_request)
    app.after_request(guards.add_headers)
    app.register_error_handler(Problem, errors.refuse)
    app.register_error_handler(HTTPException, errors.refuse_http)
    app.context_processor(_page_context)
    for blueprint in (api, archive_api, joining, openapi, pages, dialogs, history_pages, counter):
        app.register_blueprint(blueprint)
    _set_up_templates(app)
    return app


def _choose_language() -> None:
    g.language = languages.chosen()
    language.current.set(languages.translations(g.language))


def _page_context() -> dict[str, Any]:
    theme = request.cookies.get("theme")
    return {
        "language": g.language,
        "theme": theme if theme in THEMES else "auto",
        "joined": guards.joined(),
        "colours": site().colours(site().table.now),
    }


def _set_up_templates(app: Flask) -> None:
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
        rank=names.rank_text,
        card=names.card_text,
        cards=names.cards_text,
        fault=fault_text,
        qr_code=qr_code,
    )
    templates.globals.update(
        side_name=names.side_name, standing=names.standing, calls=calls, SUITS=SUIT_FACES
    )
