"""Routes for results from other tables, and for the standings: see docs/api.md."""

from datetime import date

from flask import Response, request
from msgspec import Struct

from cribpi.notation.error_codes import BAD_DATE
from cribpi.notation.results import is_a_result, result_record
from cribpi.rules.refusals import Unreadable
from cribpi.storage.matches import StoredMatch
from cribpi.storage.results import this_evening
from cribpi_web.access import guards
from cribpi_web.api import bodies
from cribpi_web.api.answers import json_answer
from cribpi_web.api.error_codes import DATES_REVERSED
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.roles import Role, allow
from cribpi_web.site import site

results_api = JsonBlueprint("results_api", __name__, url_prefix="/api")

_LIKELY_YEARS = range(1900, 2200)


class AddedResult(Struct):
    match: int
    added: bool  # false if that game was here already


class PlayerStanding(Struct):
    place: int
    player: str
    games: int
    points: int
    wins: int
    skunks: int
    spread: int


@results_api.post("/results")
@allow(Role.GUEST)
def add_result() -> Response:
    body = read_json(bodies.NewResult)
    if body.date and body.date.year not in _LIKELY_YEARS:
        raise Unreadable(BAD_DATE, text=body.date.isoformat())
    record = result_record(body.players, body.scores, body.date.isoformat() if body.date else this_evening())
    return json_answer(AddedResult(*site().added_results.add(record, body.id, body.another, body.round)))


@results_api.post("/results/<int:match>/correct")
@allow(Role.GUEST)
def correct_result(match: int) -> Response:
    body = read_json(bodies.Correction)
    _require_the_right_to_change(match)
    site().added_results.correct(match, body.scores)
    return json_answer({})


@results_api.post("/results/<int:match>/remove")
@allow(Role.GUEST)
def remove_result(match: int) -> Response:
    read_json(bodies.Nothing)
    _require_the_right_to_change(match)
    site().archive.delete_match(match, request.args.get("uid"))
    return json_answer({})


@results_api.get("/standings")
@allow(Role.GUEST)
def standings() -> Response:
    return json_answer(standings_between(*dates_asked_for()))


def standings_between(first: str, last: str) -> list[PlayerStanding]:
    places, names = site().archive.standings(first, last), site().archive.names()
    return [
        PlayerStanding(
            place,
            names[player],
            totals.games,
            int(totals.points),
            int(totals.wins),
            totals.skunks,
            int(totals.spread),
        )
        for place, player, totals in places
        if player in names
    ]


def dates_asked_for() -> tuple[str, str]:
    first, last = (_date(request.args.get(name, "")) for name in ("from", "to"))
    if last and first > last:
        raise Unreadable(DATES_REVERSED)
    return first, last


def may_change(stored: StoredMatch) -> bool:
    """Returns whether this viewer may correct a result.

    A guest may mend a slip of tonight's, or in the evening that is under way. An older result is the owners'.
    """
    is_theirs = is_a_result(stored.uid) and (guards.role() == Role.OWNER or stored.date == this_evening())
    return is_theirs or site().evenings.pairing_with(stored.id) is not None


def _require_the_right_to_change(match: int) -> None:
    if not may_change(site().archive.match(match)):
        guards.require_an_owner()


def _date(text: str) -> str:
    try:
        return text and date.fromisoformat(text).isoformat()
    except ValueError:
        raise Unreadable(BAD_DATE, text=text[:40]) from None
