"""Settings, for this phone and for the board."""

from typing import get_args

from flask import Blueprint, Response, render_template, request

from cribpi import __version__
from cribpi.board.colours import Colour
from cribpi_web.access import guards
from cribpi_web.http.cookies import remember
from cribpi_web.http.languages import LANGUAGES
from cribpi_web.roles import Role, allow
from cribpi_web.site import site

THEMES = ("auto", "light", "dark")

settings_pages = Blueprint("settings_pages", __name__)


@settings_pages.get("/settings")
@allow(Role.STRANGER)
def settings() -> str:
    now = guards.table_now()
    return render_template(
        "settings.html",
        now=now,
        languages=LANGUAGES,
        brightness=site().brightness(now),
        palette=get_args(Colour),
        can_switch_off=site().switch_off is not None,
        has_camera=site().camera is not None,
        has_wifi=site().wifi is not None,
        can_update=site().updates is not None,
        is_open_to_all=site().admission.open_to_all,
        version=__version__,
    )


@settings_pages.get("/settings/choose")
@allow(Role.STRANGER)
def choose() -> Response:
    response = Response(status=303, headers={"Location": "/settings"})
    for name, choices in (("lang", LANGUAGES), ("theme", THEMES), ("print", ("usual", "large"))):
        if (choice := request.args.get(name, "")) in choices:
            remember(response, name, choice)
    return response
