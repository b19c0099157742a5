"""The table and the big board."""

from flask import Blueprint, Response, current_app, make_response, render_template, request
from markupsafe import Markup
from msgspec import Struct

from cribpi_web.access import guards, phone_keys
from cribpi_web.api.answers import state_answer
from cribpi_web.api.bodies import Nothing
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.pages.new_game import front, kept_seating
from cribpi_web.roles import Role, allow
from cribpi_web.site import site
from cribpi_web.table_page.screens import render_screen
from cribpi_web.viewer import by_player, is_seating, keep_seating, player_in, seating_for

table_pages = Blueprint("table_pages", __name__)
table_requests = JsonBlueprint("table_requests", __name__)


@table_pages.get("/")
@allow(Role.STRANGER)
def table() -> Response:
    now = site().table.now
    if is_seating(chosen := request.args.get("seating", "")):
        is_new_company = chosen.startswith("player") and seating_for(now, chosen).seat is None
        chosen = "seat0" if is_new_company else chosen
        after = "/invite?seat=1" if is_new_company or "invite" in request.args else "/"
        return keep_seating(Response(status=303, headers={"Location": after}), now, chosen)
    seating = kept_seating()
    if now.stored or not guards.joined():
        response = make_response(_live_page("table.html", by_player(now, seating)))
    else:
        response = make_response(front())
    if seating != "auto":  # each visit renews the cookies
        keep_seating(response, now, seating)
    return phone_keys.note_visit(response, player_in(by_player(now, seating)))


class Revision(Struct, forbid_unknown_fields=True):
    revision: int


@table_requests.post("/opponent/hint")
@allow(Role.GUEST)
def hint() -> Response:
    return state_answer(site().opponent.hint(read_json(Revision).revision))


@table_requests.post("/demo/end")
@allow(Role.GUEST)
def end_demo() -> Response:
    read_json(Nothing)
    site().table.end_demo()
    return Response(status=204)


@table_pages.get("/board")
@allow(Role.STRANGER)
def board() -> str:
    return _live_page("board.html", "board", simulator=site().board.simulator)


def _live_page(template: str, seating: str, **context: object) -> str:
    here = site()
    now = guards.table_now()
    viewer = guards.viewer(now, seating)
    screen = render_screen(current_app.jinja_env, here, now, viewer, first_load=True)
    return render_template(
        template, screen=Markup(screen), seating=seating, viewer=viewer, run=here.run, now=now, **context
    )
