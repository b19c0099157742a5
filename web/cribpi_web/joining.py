"""Routes for joining the table and inviting others."""

from flask import Blueprint, Response, make_response, render_template, request
from markupsafe import Markup
from msgspec import Struct

from cribpi_web import bodies, guards
from cribpi_web.answers import json_answer
from cribpi_web.bodies import read_json
from cribpi_web.door import Denied, Door
from cribpi_web.site import site
from cribpi_web.table_page.screen import SEATINGS

joining = Blueprint("joining", __name__)


class Invitation(Struct):
    address: str
    link: str
    code: str  # empty where the table is open to all


def invitation(door: Door, address: str) -> Invitation:
    if door.open_to_all:
        return Invitation(address, f"{address}/join", "")
    return Invitation(address, f"{address}/join?key={door.key}", door.code)


def qr_code(link: str) -> Markup:
    import segno  # kept off the start-up path

    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", border=3))


@joining.get("/join")
def join_page() -> Response:
    door, key = site().door, request.args.get("key")
    by_key = key is not None and door.opens(key)
    if not (by_key or guards.joined()):
        return make_response(
            render_template("join.html", door=door, old_link=key is not None), 403 if key else 200
        )
    response = Response(status=303, headers={"Location": "/"})  # the key leaves the address bar at once
    if (seating := request.args.get("seating")) in SEATINGS:
        response.set_cookie("seating", seating, max_age=guards.COOKIE_SECONDS, samesite="Lax")
    return guards.give_key(response) if by_key and not door.open_to_all else response


@joining.post("/api/join")
def join() -> Response:
    body, door = read_json(bodies.Join), site().door
    if door.open_to_all:
        return json_answer({"joined": True})
    if not door.just_booted():
        if body.code is not None:
            door.try_code(body.code, request.remote_addr or "")
        elif body.ticket is None:
            raise Denied("not_joined")
        elif not door.ask(body.ticket):
            return json_answer({"joined": False, "crowded": door.crowded()})
    return guards.give_key(json_answer({"joined": True}))


@joining.get("/api/invitation")
def invite() -> Response:
    guards.require_joined()
    return json_answer(invitation(site().door, site().where.for_phones()))


@joining.post("/api/key")
def renew_key() -> Response:
    read_json(bodies.Nothing)
    site().door.renew()
    site().table.publish()  # the other phones' pages now say that they are only watching
    return guards.give_key(json_answer(invitation(site().door, site().where.for_phones())))
