"""The owner's page of the phones that have joined."""

from flask import Blueprint, Response, render_template

from cribpi_web.access import guards
from cribpi_web.api.answers import json_answer
from cribpi_web.api.bodies import Nothing
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.site import site

phone_pages = Blueprint("phone_pages", __name__)
phone_requests = JsonBlueprint("phone_requests", __name__, url_prefix="/phones")


@phone_pages.get("/phones")
def phones() -> str:
    here = site()
    return render_template(
        "phones.html",
        phones=here.admission.phones[::-1],
        this_phone=here.admission.phone_with(guards.cookie_key()),
        names=here.archive.names(),
        is_open=here.admission.open_to_all,
        has_hotspot=bool(here.wifi and here.wifi.hotspot),
    )


@phone_requests.post("/<int:number>/withdraw")
def withdraw(number: int) -> Response:
    read_json(Nothing)
    site().admission.withdraw(number)
    site().table.refresh()  # its open page now says that it is only watching
    return json_answer({})


@phone_requests.post("/<int:number>/make-owner")
def make_owner(number: int) -> Response:
    read_json(Nothing)
    site().admission.make_owner(number)
    site().table.refresh()
    return json_answer({})


@phone_requests.post("/end-invitation")
def end_invitation() -> Response:
    read_json(Nothing)
    site().admission.end_invitation()
    return json_answer({})
