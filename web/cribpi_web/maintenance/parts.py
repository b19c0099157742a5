"""Choosing the parts that are fitted, and the self-test of the lights."""

from typing import Literal, get_args

import msgspec
from flask import Blueprint, Response, abort, redirect, render_template, request
from msgspec import Struct
from werkzeug import Response as Redirect

from cribpi.board.light_test import ColourChannel, Pattern, start_corner, wired_order
from cribpi.board.parts import Parts
from cribpi.rules.refusals import Conflict, ErrorCode
from cribpi.words.language import N_
from cribpi_web.api import bodies
from cribpi_web.api.answers import json_answer
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.site import site

parts_pages = Blueprint("parts_pages", __name__, url_prefix="/maintenance")
parts_requests = JsonBlueprint("parts_requests", __name__, url_prefix="/maintenance")

# fmt: off
PARTS_CHANGED = ErrorCode("parts_changed", N_("The board has restarted since this page was opened, perhaps with other parts. Reload the page."))
# fmt: on


class LightAnswers(Struct):
    """The answers so far. They are in the page's address, so that Back takes one back."""

    run: str = ""  # answers mean nothing once the board has restarted with other settings
    red: Literal[ColourChannel, "other"] | None = None
    green: Literal[ColourChannel, "other"] | None = None
    start: Literal["three", "one", "neither"] | None = None
    side: Literal["left", "right"] | None = None
    fives: Literal["yes", "no"] | None = None


class Showing(Struct, forbid_unknown_fields=True):
    pattern: Pattern


@parts_pages.get("/parts")
def parts() -> str:
    here = site()
    return render_template(
        "maintenance/parts.html",
        fitted=here.maintenance.fitted,
        has_choices=bool(here.maintenance.chosen.given()),
        max_milliamps=here.maintenance.max_milliamps,
        run=site().run,
        is_simulated=bool(here.board.simulator),
    )


@parts_requests.post("/parts")
def fit() -> Response:
    return _restart_answer(read_json(Parts))


@parts_requests.post("/parts/forget")
def go_back_to_the_file() -> Response:
    read_json(bodies.Nothing)
    return _restart_answer(None)


@parts_requests.get("/run")
def this_run() -> Response:
    return json_answer({"run": site().run})


@parts_pages.get("/lights")
def light_test() -> str | Redirect:
    try:
        seen = msgspec.convert(request.args.to_dict(), LightAnswers)
    except msgspec.ValidationError:
        abort(404)
    if seen.run != site().run:
        return redirect(f"{request.path}?run={site().run}", 303)
    fitted, (is_at_the_top, is_on_the_left) = site().maintenance.fitted, start_corner(site().board.layout)
    [blue, *_] = [channel for channel in get_args(ColourChannel) if channel not in (seen.red, seen.green)]
    order = wired_order(fitted.colour_order or "", {"R": seen.red or "", "G": seen.green or "", "B": blue})
    found = Parts(
        colour_order=order,
        reverse=fitted.reverse != (seen.start == "one"),
        mirror=fitted.mirror != ((seen.side == "left") != is_on_the_left),
    )
    return render_template(
        "maintenance/lights.html",
        seen=seen,
        found=found,
        changes=[name for name, value in found.given().items() if value != getattr(fitted, name)],
        is_at_the_top=is_at_the_top,
        hides_a_game=site().table.now.is_live,
        failing=[fault for fault in site().table.now.faults if fault.part == "strip"],
    )


@parts_requests.post("/lights")
def show_pattern() -> Response:
    site().maintenance.show(read_json(Showing).pattern)
    return json_answer({})


def _restart_answer(changes: Parts | None) -> Response:
    """Saves the changes. With `run`, the page waits until another run answers."""
    if request.args.get("run", site().run) != site().run:
        raise Conflict(PARTS_CHANGED)
    return json_answer({"run": site().run if site().maintenance.fit(changes) else None})
