"""The table, the big board and set-up."""

from flask import Blueprint, Response, current_app, make_response, render_template, request
from markupsafe import Markup
from msgspec import Struct

from cribpi.rules.game import opening_pegs
from cribpi.rules.match import next_dealer
from cribpi.rules.setup import LEVELS, LONGEST_NAME, MATCH_LENGTHS, Setup
from cribpi.rules.variants import VARIANTS
from cribpi.words.names import NAMELESS
from cribpi_web.access import entering, guards
from cribpi_web.api.answers import state_answer
from cribpi_web.api.bodies import Nothing
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.reading import read_json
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
    seating = _seating()
    if now.stored or not guards.joined():
        response = make_response(_live_page("table.html", by_player(now, seating)))
    else:
        response = make_response(new_game())
    if seating != "auto":  # each visit renews the cookies
        keep_seating(response, now, seating)
    return entering.note_visit(response, player_in(by_player(now, seating)))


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


@table_pages.get("/new")
@allow(Role.GUEST)
def new_game() -> str:
    now, archive = site().table.now, site().archive
    last = now.game.setup if now.game else Setup(("", ""))
    return render_template(
        "setup.html",
        last=last,
        dealer=next_dealer(now.game) if now.game else 0,
        pegs=now.game.pegs if now.game else opening_pegs(last, 0),
        now=now,
        rivalry=archive.rivalry(last),
        seating=_seating(),
        known=[name for name in archive.names().values() if name not in NAMELESS],
        shelved=archive.shelved(5),
        variants=VARIANTS,
        lengths=MATCH_LENGTHS,
        nameless=NAMELESS,
        longest_name=LONGEST_NAME,
    )


@table_pages.get("/new/rivalry")
@allow(Role.GUEST)
def rivalry_line() -> str:
    """For the names that have been typed into set-up so far."""
    level = next((each for each in LEVELS if each == request.args.get("opponent")), None)
    names = request.args.getlist("player")[:4]
    setup = Setup((*names, "", "")[:2], opponent=level) if level else Setup(tuple(names))
    return render_template("rivalry.html", last=setup, rivalry=site().archive.rivalry(setup))


def _seating() -> str:
    kept = request.cookies.get("seating", "")
    return kept if is_seating(kept) else "auto"


def _live_page(template: str, seating: str, **context: object) -> str:
    here = site()
    now = guards.table_now()
    viewer = guards.viewer(now, seating)
    screen = render_screen(current_app.jinja_env, here, now, viewer, first_load=True)
    return render_template(
        template, screen=Markup(screen), seating=seating, viewer=viewer, run=here.run, now=now, **context
    )
