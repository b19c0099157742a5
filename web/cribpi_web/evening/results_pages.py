"""Adding or correcting a result, and the standings."""

from collections.abc import Callable

from flask import Blueprint, Response, abort, render_template, request

from cribpi.notation.results import is_a_result
from cribpi.rules.refusals import Unreadable
from cribpi.rules.setup import LONGEST_NAME
from cribpi.storage.results import this_evening
from cribpi.words.language import _
from cribpi.words.names import NAMELESS
from cribpi.words.problems import explain
from cribpi_web.api.answers import json_answer
from cribpi_web.api.results import (
    correct_result,
    dates_asked_for,
    may_change,
    remove_result,
    standings_between,
)
from cribpi_web.evening.wording import changes
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.roles import Role, allow
from cribpi_web.site import site

results_pages = Blueprint("results_pages", __name__)
results_requests = JsonBlueprint("results_requests", __name__)


@results_pages.get("/results/new")
@allow(Role.GUEST)
def new_result() -> str:
    """Draws the form for a result. With `round` and two of `between`, it is for that pairing of the evening."""
    names, between = site().archive.names_by_last_game(), request.args.getlist("between", int)
    is_a_pairing = len(between) == 2 and set(between) <= names.keys()
    return render_template(
        "evening/result.html",
        names=[names[player] for player in between]
        if is_a_pairing
        else [name for name in names.values() if name not in NAMELESS],
        round=request.args.get("round", type=int) if is_a_pairing else None,
        stored=None,
        tonight=this_evening(),
        longest_name=LONGEST_NAME,
    )


@results_pages.get("/results/<int:match>")
@allow(Role.GUEST)
def edit_result(match: int) -> str:
    stored, progress = site().archive.match(match), site().evenings.newest()
    game = stored.history.match.game
    if not may_change(stored) or game.winner is None:
        abort(404)
    in_the_evening = progress if progress and match in progress.played() else None
    return render_template(
        "evening/correction.html",
        stored=stored,
        game=game,
        progress=in_the_evening,
        is_added=is_a_result(stored.uid),
    )


@results_requests.post("/results/<int:match>/correct")
@allow(Role.GUEST)
def correct_and_say(match: int) -> Response:
    return _with_what_it_changes(correct_result, match, _("The result is corrected."))


@results_requests.post("/results/<int:match>/remove")
@allow(Role.GUEST)
def remove_and_say(match: int) -> Response:
    return _with_what_it_changes(remove_result, match, _("The result is removed."))


def _with_what_it_changes(change: Callable[[int], object], match: int, done: str) -> Response:
    before = site().evenings.newest()
    change(match)
    return json_answer(
        {"say": " ".join([done, *changes(before, site().evenings.newest(), site().archive.names())])}
    )


@results_pages.get("/standings")
@allow(Role.GUEST)
def standings() -> str:
    tonight, problem = this_evening(), ""
    periods = {
        "tonight": (tonight, tonight),
        "year": (f"{tonight[:4]}-01-01", f"{tonight[:4]}-12-31"),
        "all": ("", ""),
    }
    try:
        dates = dates_asked_for() if request.args else periods["year"]
    except Unreadable as unreadable:
        dates, problem = periods["year"], explain(unreadable)
    return render_template(
        "evening/standings.html",
        rows=standings_between(*dates),
        dates=dates,
        periods=periods,
        problem=problem,
    )
