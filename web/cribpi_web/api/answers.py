"""The state as bytes, made once for each snapshot and kind of reader, however many are listening."""

from collections.abc import Callable

from flask import Response, current_app, g, request

from cribpi.rules.actions import to_json
from cribpi.table.snapshot import Snapshot
from cribpi_web.access import guards
from cribpi_web.api.state import Page, state_of
from cribpi_web.http.languages import speaking
from cribpi_web.site import site
from cribpi_web.table_page.screens import render_screen
from cribpi_web.viewer import viewer_of, visible_to


def encoder() -> Callable[[Snapshot], bytes]:
    """Returns the function that writes a snapshot for this request's reader.

    A stream goes on using it after the request's context has gone.
    """
    here, templates, language = site(), current_app.jinja_env, g.language
    seating, present_role = request.args.get("view"), guards.role_checker()

    def encode(snapshot: Snapshot) -> bytes:
        snapshot = visible_to(role := present_role(), snapshot)
        viewer = None if seating is None else viewer_of(snapshot, role, seating, language)

        def make() -> bytes:
            with speaking(language):
                state = state_of(snapshot)
                if viewer:
                    html = render_screen(templates, here, snapshot, viewer)
                    state.page = Page(html, here.run, snapshot.serial, snapshot.on_table.last_request)
                return to_json(state)

        return here.answers.get(snapshot.serial, viewer or (role, language), make)

    return encode


def state_answer(snapshot: Snapshot) -> Response:
    return Response(encoder()(snapshot), mimetype="application/json")


def json_answer(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, mimetype="application/json")
