"""Routes for joining the table and inviting others."""

from flask import Blueprint, Response, make_response, render_template, request
from markupsafe import Markup
from msgspec import Struct

from cribpi_web.access import guards
from cribpi_web.access.admission import Admission, Denied
from cribpi_web.api import bodies
from cribpi_web.api.answers import json_answer
from cribpi_web.api.bodies import read_json
from cribpi_web.site import site
from cribpi_web.table_page.screen import SEATINGS

joining = Blueprint("joining", __name__)


class Invitation(Struct):
    address: str
    link: str
    code: str  # empty where the table is open to all


def invitation(admission: Admission, address: str) -> Invitation:
    if admission.open_to_all:
        return Invitation(address, f"{address}/join", "")
    return Invitation(address, f"{address}/join?key={admission.secret}", admission.code)


def qr_code(link: str) -> Markup:
    import segno  # kept off the start-up path

    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", border=3))


@joining.get("/join")
def join_page() -> Response:
    admission, key = site().admission, request.args.get("key")
    by_link = key is not None and admission.opens(key)
    if not (by_link or guards.joined()):
        return make_response(
            render_template("join.html", admission=admission, old_link=key is not None), 403 if key else 200
        )
    response = Response(status=303, headers={"Location": "/"})  # the key leaves the address bar at once
    if (seating := request.args.get("seating")) in SEATINGS:
        response.set_cookie("seating", seating, max_age=guards.COOKIE_SECONDS, samesite="Lax")
    return guards.give_secret(response) if by_link and not admission.open_to_all else response


@joining.post("/api/join")
def join() -> Response:
    body, admission = read_json(bodies.Join), site().admission
    if admission.open_to_all:
        return json_answer({"joined": True})
    if not admission.just_booted():
        if body.code is not None:
            admission.try_code(body.code, request.remote_addr or "")
        elif body.ticket is None:
            raise Denied("not_joined")
        elif not admission.ask(body.ticket):
            return json_answer({"joined": False, "crowded": admission.crowded()})
    return guards.give_secret(json_answer({"joined": True}))


@joining.get("/api/invitation")
def invite() -> Response:
    guards.require_joined()
    return json_answer(invitation(site().admission, site().address.for_phones()))


@joining.post("/api/key")
def renew_key() -> Response:
    read_json(bodies.Nothing)
    site().admission.renew()
    site().table.publish()  # the other phones' pages now say that they are only watching
    return guards.give_secret(json_answer(invitation(site().admission, site().address.for_phones())))
