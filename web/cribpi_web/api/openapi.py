"""The OpenAPI description. Its schemas come from the types that read and write the JSON, so they cannot drift."""

from functools import cache
from typing import Any, NamedTuple

import msgspec
from flask import Response
from msgspec import Struct

from cribpi import __version__
from cribpi.archive.import_summary import Imported
from cribpi.rules.deals import Throw
from cribpi_web.access.links import Invitation
from cribpi_web.api import bodies
from cribpi_web.api.answers import json_answer
from cribpi_web.api.errors import Error
from cribpi_web.api.joining import Joined
from cribpi_web.api.results import AddedResult, PlayerStanding
from cribpi_web.api.state import State
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import FILE_TYPE
from cribpi_web.roles import Role, allow

openapi = JsonBlueprint("openapi", __name__)


class Leds(Struct):
    pixels: list[str]


class Route(NamedTuple):
    summary: str
    answer: type | str = bodies.Nothing  # a type for JSON, or a media type
    body: type | str | None = None  # with one, it is a POST
    dates: tuple[str, ...] = ()  # in its query


ROUTES = {
    "/api/state": Route("The state", State),
    "/api/events": Route("The state at once, and again whenever it changes", "text/event-stream"),
    "/api/games": Route("Starts a game, shelving any unfinished one", State, bodies.NewGame),
    "/api/actions": Route("Takes one action", State, bodies.Submission),
    "/api/preferences": Route("Changes the way of scoring or the lights", State, bodies.PreferenceChanges),
    "/api/leds": Route("The pixels, in strip order", Leds),
    "/api/leds/events": Route("The pixels at once, and again for each frame", "text/event-stream"),
    "/api/simulator": Route("Works a simulated button or dial, or the strip's plug", body=bodies.Simulate),
    "/api/power-off": Route("Switches an installed Pi off", body=bodies.Nothing),
    "/api/matches/{match}/resume": Route("Puts a stored match on the table", State, bodies.Resume),
    "/api/matches/{match}/throws": Route("Notes which two cards a seat threw", body=Throw),
    "/api/matches/{match}/left-out": Route("Leaves a game out of the statistics", body=bodies.LeaveOut),
    "/api/matches/{match}.crib": Route("One match as .crib text", "text/plain"),
    "/api/matches.crib": Route("Every match as .crib text", "text/plain"),
    "/api/results.csv": Route("Every result", "text/csv"),
    "/api/results": Route("Adds a result from another table", AddedResult, bodies.NewResult),
    "/api/results/{match}/correct": Route("Corrects the score of an added result", body=bodies.Correction),
    "/api/results/{match}/remove": Route("Removes an added result", body=bodies.Nothing),
    "/api/standings": Route("The standings, best first", list[PlayerStanding], dates=("from", "to")),
    "/api/import": Route("Imports .crib text or a spreadsheet of results, all or none", Imported, FILE_TYPE),
    "/api/restore": Route("Goes back to a backup, and keeps what it replaces", State, FILE_TYPE),
    "/api/matches/{match}/delete": Route(
        "Removes a match with no finished game, or another version of one", body=bodies.Nothing
    ),
    "/api/players/{player}/delete": Route("Deletes a player who has no games", body=bodies.Nothing),
    "/api/players/{player}/rename": Route("Renames a player", body=bodies.Rename),
    "/api/players/{player}/merge": Route("Merges a player into another", body=bodies.Merge),
    "/api/backup": Route("A backup of the database", "application/vnd.sqlite3"),
    "/api/join": Route("Joins as a guest, and sets the phone's key as a cookie", Joined, bodies.Join),
    "/api/invitation": Route("The link and the code with which a guest joins", Invitation),
    "/api/key": Route("Renews the key, which withdraws every other phone", Invitation, bodies.Nothing),
}
_ERRORS = {
    "400": "Unreadable",
    "403": "Not allowed",
    "404": "Not found",
    "409": "Stale",
    "413": "Too large",
    "415": "Not the right media type",
    "422": "Against the rules",
    "429": "Too many wrong codes",
    "503": "Too many readers at once",
    "507": "Could not be saved or read",
}
_CARD = {"type": "string", "pattern": "^[A2-9TJQK][CDHS]?$"}


@openapi.get("/api/openapi.json")
@allow(Role.STRANGER)
def description() -> Response:
    return json_answer(_document())


@cache
def _document() -> dict[str, Any]:
    types = [
        Error,
        *(
            kind
            for route in ROUTES.values()
            for kind in (route.answer, route.body)
            if not isinstance(kind, str | None)
        ),
    ]
    references, schemas = msgspec.json.schema_components(
        types, schema_hook=lambda _card: _CARD, ref_template="#/components/schemas/{name}"
    )
    by_type = dict(zip(types, references, strict=True))
    return {
        "openapi": "3.1.0",
        "info": {"title": "cribpi", "version": __version__},
        "security": [{"key": []}, {}],
        "paths": {path: _operation(path, route, by_type) for path, route in ROUTES.items()},
        "components": {"schemas": schemas, "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    }


def _operation(path: str, route: Route, by_type: dict[type, Any]) -> dict[str, Any]:
    def content(kind: type | str) -> dict[str, Any]:
        if isinstance(kind, str):
            return {kind: {"schema": {"type": "string", "format": "binary"}} if kind == FILE_TYPE else {}}
        return {"application/json": {"schema": by_type[kind]}}

    errors = {
        status: {"description": meaning, "content": content(Error)} for status, meaning in _ERRORS.items()
    }
    operation: dict[str, Any] = {
        "summary": route.summary,
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": {"type": "integer", "minimum": 1}}
            for name in ("match", "player")
            if f"{{{name}}}" in path
        ]
        + [
            {
                "name": name,
                "in": "query",
                "schema": {"anyOf": [{"type": "string", "format": "date"}, {"const": ""}]},
            }
            for name in route.dates
        ],
        "responses": {"200": {"description": "Done", "content": content(route.answer)}, **errors},
    }
    if route.body:
        operation["requestBody"] = {"required": True, "content": content(route.body)}
    return {"post" if route.body else "get": operation}
