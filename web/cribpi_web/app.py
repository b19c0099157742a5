"""Builds the Flask app."""

from typing import Any

from flask import Flask, g, request
from werkzeug.exceptions import HTTPException

from cribpi.rules.refusals import Problem
from cribpi.words import language
from cribpi_web.access import guards, portal
from cribpi_web.api import errors
from cribpi_web.api.archive import archive_api
from cribpi_web.api.joining import joining
from cribpi_web.api.openapi import openapi
from cribpi_web.api.results import results_api
from cribpi_web.api.table import api
from cribpi_web.api.transfers import moving_api
from cribpi_web.evening.pages import evening_pages, evening_requests
from cribpi_web.evening.results_pages import results_pages, results_requests
from cribpi_web.http import languages
from cribpi_web.http.assets import assets
from cribpi_web.http.request_bodies import LARGEST_BODY, largest_body
from cribpi_web.http.uploads import Uploads
from cribpi_web.maintenance.checks import check_pages
from cribpi_web.maintenance.parts import parts_pages, parts_requests
from cribpi_web.maintenance.updates import update_pages, update_requests
from cribpi_web.pages.camera import camera_pages, camera_requests
from cribpi_web.pages.first_game import first_game_pages, first_game_requests
from cribpi_web.pages.history import history_pages
from cribpi_web.pages.joining import joining_pages
from cribpi_web.pages.network import network_pages, network_requests
from cribpi_web.pages.new_game import starting_pages
from cribpi_web.pages.phones import phone_pages, phone_requests
from cribpi_web.pages.photos import photos
from cribpi_web.pages.records import record_pages, record_requests
from cribpi_web.pages.rules_and_counter import learning_pages
from cribpi_web.pages.settings import settings_pages
from cribpi_web.pages.table import table_pages, table_requests
from cribpi_web.roles import Role, allow
from cribpi_web.site import Site, site
from cribpi_web.study.pages import study_pages, study_requests
from cribpi_web.table_page.dialogs import dialogs
from cribpi_web.templating import set_up_templates

_NEVER_WAIT = ("static", "assets.stamped_file", "assets.typeface", "api.events", "api.led_events")
# These are for the table too, or wait for the engine, which must not hold up the other readers.
_UNQUEUED_PREFIXES = ("/dialogs/", "/camera/", "/study/position", "/study/puzzle", "/study/play")
_FOR_THE_TABLE = ("/", "/new", "/new/setup", "/api/state", "/api/leds", "/api/backup")


def create_app(parts: Site) -> Flask:
    app = Flask(__name__)
    app.extensions["cribpi"] = parts
    app.before_request(_choose_language)
    app.before_request(portal.answer_strays)
    app.before_request(guards.check_request)
    app.before_request(_wait_for_a_turn)
    app.after_request(guards.add_headers)
    app.after_request(parts.turns.end)
    app.register_error_handler(Problem, errors.refuse)
    app.register_error_handler(HTTPException, errors.refuse_http)
    for blueprint in (
        api,
        archive_api,
        moving_api,
        joining,
        joining_pages,
        openapi,
        table_pages,
        starting_pages,
        settings_pages,
        network_pages,
        dialogs,
        history_pages,
        learning_pages,
        first_game_pages,
        first_game_requests,
        results_api,
        results_pages,
        results_requests,
        evening_pages,
        evening_requests,
        study_pages,
        study_requests,
        check_pages,
        parts_pages,
        parts_requests,
        update_pages,
        update_requests,
        camera_pages,
        camera_requests,
        record_pages,
        record_requests,
        network_requests,
        table_requests,
        phone_pages,
        phone_requests,
        photos,
        assets,
    ):
        app.register_blueprint(blueprint)
    allow(Role.STRANGER)(app.view_functions["static"])
    set_up_templates(app, parts.board.layout)
    return app


def uploads_for(app: Flask) -> Uploads:
    def largest(environment: dict[str, Any]) -> int:
        with app.request_context(environment):
            return largest_body() if guards.is_for_us() and guards.is_allowed() else LARGEST_BODY

    return Uploads(largest, app.extensions["cribpi"].store.folder.in_scratch)


def _choose_language() -> None:
    g.language = languages.chosen()
    language.current.set(languages.translations(g.language))


def _wait_for_a_turn() -> None:
    """Queues a request that reads or that adds a result, unless a player needs it in order to go on with the game."""
    can_wait = request.method in ("GET", "HEAD") or request.endpoint == "results_api.add_result"
    if can_wait and request.endpoint not in _NEVER_WAIT:
        joined = guards.joined()
        if not (joined and (request.path in _FOR_THE_TABLE or request.path.startswith(_UNQUEUED_PREFIXES))):
            site().turns.begin(joined)
