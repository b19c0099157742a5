"""Routes for joining the table and inviting others."""

from flask import Response, request

from cribpi_web.access import guards
from cribpi_web.access.admission import Denied
from cribpi_web.access.error_codes import NOT_JOINED
from cribpi_web.access.invitation import invitation
from cribpi_web.api import bodies
from cribpi_web.api.answers import json_answer
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.reading import read_json
from cribpi_web.site import site

joining = JsonBlueprint("joining", __name__)


@joining.post("/api/join")
def join() -> Response:
    body, admission = read_json(bodies.Join), site().admission
    if admission.open_to_all:
        return json_answer({"joined": True})
    if not admission.just_booted():
        if body.code is not None:
            admission.try_code(body.code, request.remote_addr or "")
        elif body.ticket is None:
            raise Denied(NOT_JOINED)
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
    site().table.refresh()  # the other phones' pages now say that they are only watching
    return guards.give_secret(json_answer(invitation(site().admission, site().address.for_phones())))
