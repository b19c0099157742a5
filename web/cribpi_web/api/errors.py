"""Every refusal as a status and a sentence: JSON for the API, a page elsewhere."""

from flask import Response, make_response, render_template, request
from msgspec import Struct
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from cribpi.rules.refusals import Conflict, Problem, Unreadable
from cribpi.storage import matches
from cribpi.storage.database import StorageFailure
from cribpi.storage.store import OnTrial
from cribpi.words.problems import explain, hint
from cribpi_web.access.admission import Denied, TooManyGuesses
from cribpi_web.access.error_codes import NOT_JOINED
from cribpi_web.access.phone_keys import how_to_join
from cribpi_web.api.answers import json_answer
from cribpi_web.http.blueprints import wants_json_errors
from cribpi_web.http.error_codes import BAD_REQUEST, NOT_FOUND, WRONG_METHOD
from cribpi_web.http.request_bodies import TooLarge, WrongType
from cribpi_web.http.request_queue import Busy
from cribpi_web.site import site

_STATUS: dict[type[Problem], int] = {
    Unreadable: 400,
    Denied: 403,
    matches.NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    WrongType: 415,
    TooManyGuesses: 429,
    Busy: 503,
    OnTrial: 503,
    StorageFailure: 507,
}
# An earlier card is often the culprit, so the phone offers the cards for fixing.
_PERHAPS_A_WRONG_CARD = {
    "repeated_card", "fifth_card", "no_cards_left", "out_of_turn", "wrong_lead", "past_31", "no_go_yet"
}  # fmt: skip


class ErrorDetail(Struct, omit_defaults=True):
    code: str
    message: str
    entry: int | None = None  # the later entry that an amendment would not fit
    check_cards: bool = False
    revision: int | None = None  # for the phone's own use


class Error(Struct):
    error: ErrorDetail


def refuse(problem: Problem, status: int | None = None) -> Response:
    status = status or _STATUS.get(type(problem), 422)
    message = explain(problem, site().table.now.names)
    if "view" in request.args:
        message = hint(problem, site().table.now.names) or message
    if not wants_json_errors():
        if problem.code == NOT_JOINED.name:
            return make_response(how_to_join(is_private_page=True), status)
        return make_response(render_template("error.html", message=message), status)
    detail = ErrorDetail(
        problem.code,
        message,
        problem.facts.get("entry"),
        problem.code in _PERHAPS_A_WRONG_CARD,
        problem.facts.get("revision"),
    )
    return json_answer(Error(detail), status)


def refuse_http(error: HTTPException) -> Response | HTTPException:
    if isinstance(error, NotFound):
        return refuse(Problem(NOT_FOUND), 404)
    if isinstance(error, MethodNotAllowed):
        response = refuse(Problem(WRONG_METHOD), 405)
        response.headers["Allow"] = ", ".join(error.valid_methods or ())
        return response
    return refuse(Unreadable(BAD_REQUEST, detail=error.name)) if error.code == 400 else error
