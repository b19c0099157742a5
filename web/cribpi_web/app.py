"""Builds the Flask app."""

from flask import Flask, g
from werkzeug.exceptions import HTTPException

from cribpi.rules.notation.encodings import LARGEST_FILE
from cribpi.rules.refusals import Problem
from cribpi.words import language
from cribpi_web import errors, guards, languages
from cribpi_web.api import api
from cribpi_web.archive_api import archive_api
from cribpi_web.assets import assets
from cribpi_web.counter import counter
from cribpi_web.history_pages import history_pages
from cribpi_web.joining import joining
from cribpi_web.openapi import openapi
from cribpi_web.pages import pages
from cribpi_web.site import Site
from cribpi_web.table_page.dialogs import dialogs
from cribpi_web.templating import set_up_templates


def create_app(parts: Site) -> Flask:
    app = Flask(__name__)
    app.extensions["cribpi"] = parts
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_FILE + 1
    app.before_request(_choose_language)
    app.before_request(guards.check_request)
    app.after_request(guards.add_headers)
    app.register_error_handler(Problem, errors.refuse)
    app.register_error_handler(HTTPException, errors.refuse_http)
    for blueprint in (api, archive_api, joining, openapi, pages, dialogs, history_pages, counter, assets):
        app.register_blueprint(blueprint)
    set_up_templates(app, parts.table.folder.cache)
    return app


def _choose_language() -> None:
    g.language = languages.chosen()
    language.current.set(languages.translations(g.language))
