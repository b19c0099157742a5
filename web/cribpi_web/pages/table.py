"""The table, the big board, set-up, settings and the rules."""

from typing import get_args

from flask import Blueprint, Response, current_app, make_response, render_template, request
from markupsafe import Markup

from cribpi.board.colours import Colour
from cribpi.rules.match import next_dealer
from cribpi.rules.setup import LONGEST_NAME, MATCH_LENGTHS, Setup
from cribpi_web.access import guards
from cribpi_web.http.languages import LANGUAGES
from cribpi_web.site import site
from cribpi_web.table_page.screen import SEATINGS, render_screen, view_for

pages = Blueprint("pages", __name__)


@pages.get("/")
def table() -> Response:
    if site().table.now.stored or not guards.joined():
        wishes = (request.args.get("seating"), request.cookies.get("seating"))
        response = make_response(
            _live_page("table.html", next((each for each in wishes if each in SEATINGS), "auto"))
        )
    else:
        response = make_response(new_game())
    holds_secret = request.cookies.get(guards.SECRET_COOKIE) == site().admission.secret
    return guards.give_secret(response) if holds_secret else response


@pages.get("/board")
def board() -> str:
    return _live_page("board.html", "board", picture=site().picture, simulator=site().board.simulator)


@pages.get("/new")
def new_game() -> str:
    guards.require_joined()
    now, archive = site().table.now, site().archive
    return render_template(
        "setup.html",
        last=now.game.setup if now.game else Setup(("", "")),
        dealer=next_dealer(now.game) if now.game else 0,
        now=now,
        unfinished=bool(now.stored and now.stored.history.last and not now.stored.history.match.finished),
        known=archive.names().values(),
        shelved=archive.shelved(5),
        lengths=MATCH_LENGTHS,
        longest_name=LONGEST_NAME,
    )


@pages.get("/settings")
def settings() -> str:
    now = site().table.now
    return render_template(
        "settings.html",
        now=now,
        languages=LANGUAGES,
        brightness=site().brightness(now),
        palette=get_args(Colour),
        can_switch_off=site().switch_off is not None,
        has_key=not site().admission.open_to_all,
    )


@pages.get("/rules")
def rules() -> str:
    return render_template("rules.html")


def _live_page(template: str, seating: str, **context: object) -> str:
    here, joined = site(), guards.joined()
    now = here.table.now
    screen = render_screen(
        current_app.jinja_env, here, now, view_for(now, seating, joined), joined, first_load=True
    )
    return render_template(
        template,
        screen=Markup(screen),
        seating=seating,
        run=here.run,
        serial=now.serial,
        by=now.last_request,
        **context,
    )
