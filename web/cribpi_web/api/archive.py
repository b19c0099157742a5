"""Routes for past games and players: see docs/api.md."""

from flask import Response, request

from cribpi.rules.deals import Throw
from cribpi_web.access import guards
from cribpi_web.api import bodies
from cribpi_web.api.answers import json_answer, state_answer
from cribpi_web.api.table import ask_before_replacing
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.roles import Role, allow
from cribpi_web.site import site

archive_api = JsonBlueprint("archive_api", __name__, url_prefix="/api")


@archive_api.post("/matches/<int:match>/resume")
@allow(Role.GUEST)
def resume(match: int) -> Response:
    body, table = read_json(bodies.Resume), site().table
    with table.writing():
        if not table.now.stored or table.now.stored.id != match:
            if match != table.now.match_to_go_back_to and site().archive.match(match).history.match.finished:
                guards.require_an_owner()
            ask_before_replacing(body)
        now = table.resume(match, body.id, body.revision)
    return state_answer(now)


@archive_api.post("/matches/<int:match>/delete")
def delete_match(match: int) -> Response:
    read_json(bodies.Nothing)
    site().archive.delete_match(match, request.args.get("uid"))  # which a page adds
    return json_answer({})


@archive_api.post("/players/<int:player>/delete")
def delete_player(player: int) -> Response:
    read_json(bodies.Nothing)
    site().archive.delete_player(player)
    return json_answer({})


@archive_api.post("/matches/<int:match>/throws")
@allow(Role.GUEST)
def note_throw(match: int) -> Response:
    site().archive.note_throw(match, read_json(Throw))
    return json_answer({})


@archive_api.post("/matches/<int:match>/left-out")
def leave_out(match: int) -> Response:
    body = read_json(bodies.LeaveOut)
    site().archive.leave_out(match, body.game, body.left_out)
    return json_answer({})


@archive_api.post("/players/<int:player>/rename")
def rename(player: int) -> Response:
    site().archive.rename(player, read_json(bodies.Rename).name)
    return json_answer({})


@archive_api.post("/players/<int:player>/merge")
def merge(player: int) -> Response:
    site().archive.merge(player, read_json(bodies.Merge).into)
    return json_answer({})
