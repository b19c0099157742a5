"""Routes for joining the table and inviting others."""

from flask import Response, request
from msgspec import UNSET, Struct, UnsetType

from cribpi_web.access import guards, links, phone_keys
from cribpi_web.access.admission import Denied
from cribpi_web.access.error_codes import NOT_JOINED
from cribpi_web.api import bodies
from cribpi_web.api.answers import json_answer
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.roles import Role, allow
from cribpi_web.site import site

joining = JsonBlueprint("joining", __name__)


class Joined(Struct):
    joined: bool
    crowded: bool | UnsetType = UNSET  # another phone is asking too
    buttons_in_use: bool | UnsetType = UNSET  # a press would score


@joining.post("/api/join")
@allow(Role.STRANGER)
def join() -> Response:
    body, admission = read_json(bodies.Join), site().admission
    if admission.role_of(guards.cookie_key()) >= Role.GUEST:
        return json_answer(Joined(True))
    if body.code is not None:
        admission.check_code(body.code, request.remote_addr or "")
        return phone_keys.let_in(json_answer(Joined(True)), Role.GUEST, "invitation")
    if body.ticket is None or not (buttons := site().buttons):
        raise Denied(NOT_JOINED)
    if key := admission.asking.ask(body.ticket, phone_keys.this_device()):
        return phone_keys.give_key(json_answer(Joined(True)), key)
    return json_answer(Joined(False, admission.asking.is_crowded(), buttons.are_in_use() or UNSET))


@joining.get("/api/invitation")
def invite() -> Response:
    return json_answer(links.for_a_guest(site().admission, site().address.for_phones()))


@joining.get("/phones/links")
def links_for_the_command_line() -> Response:
    return json_answer(links.for_an_owner(site().admission, site().address.for_phones()))


@joining.post("/api/key")
def renew_key() -> Response:
    read_json(bodies.Nothing)
    admission = site().admission
    is_a_phone = admission.role_of(guards.cookie_key()) == Role.OWNER
    admission.renew_key()
    site().table.refresh()  # the other phones' pages now say that they are only watching
    response = links_for_the_command_line()
    return phone_keys.give_owners_key(response) if is_a_phone else response
