"""The state as bytes, made once for each snapshot and kind of reader, however many are listening."""

from collections.abc import Callable

from flask import Response, current_app, g, request

from cribpi.rules.actions import to_json
from cribpi.table.snapshot import Snapshot
from cribpi_web.access import guards
from cribpi_web.api.state import Page, state_of
from cribpi_web.http.languages import speaking
from cribpi_web.site import site
from cribpi_web.table_page.screen import render_screen
from cribpi_web.table_page.seating import view_for


def encoder() -> Callable[[Snapshot], bytes]:
    """For this request's reader. A stream goes on using it after the request's context has gone."""
    here, templates, language = site(), current_app.jinja_env, g.language
    seating, is_joined = request.args.get("view"), guards.membership()

    def encode(snapshot: Snapshot) -> bytes:
        joined = seating is not None and is_joined()
        view = None if seating is None else view_for(snapshot, seating, joined)

        def make() -> bytes:
            with speaking(language):
                state = state_of(snapshot)
                if view:
                    html = render_screen(templates, here, snapshot, view, joined)
                    state.page = Page(html, here.run, snapshot.serial, snapshot.last_request)
                return to_json(state)

        return here.answers.get(snapshot.serial, (language, view, joined), make)

    return encode


def state_answer(snapshot: Snapshot) -> Response:
    return Response(encoder()(snapshot), mimetype="application/json")


def json_answer(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, mimetype="application/json")
