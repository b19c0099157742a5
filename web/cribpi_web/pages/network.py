"""The Wi-Fi page, and the label. Their routes are the pages' own, and no part of the API."""

import re

from flask import Blueprint, Response, abort, render_template
from msgspec import Struct

from cribpi.board.wifi import Network, Wifi, new_password
from cribpi.rules.refusals import Refusal
from cribpi_web.access.label import Label, label
from cribpi_web.api.answers import json_answer
from cribpi_web.api.bodies import Nothing
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.pages.error_codes import (
    HOTSPOT_PASSWORD,
    NETWORK_GONE,
    NETWORK_NAME,
    NETWORK_OPEN,
    NETWORK_PASSWORD,
    NETWORK_UNSUPPORTED,
)
from cribpi_web.site import site

LONGEST_NAME = 32  # bytes
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 63

network_pages = Blueprint("network_pages", __name__)
network_requests = JsonBlueprint("network_requests", __name__)


class NetworkChoice(Struct, forbid_unknown_fields=True):
    listed: str = ""  # a name from the list, in hex, since it need not be text
    name: str = ""  # or one that was typed
    password: str = ""


class HotspotPassword(Struct, forbid_unknown_fields=True):
    password: str


class Router(Struct, forbid_unknown_fields=True):
    on: bool


@network_pages.get("/network")
def network() -> str:
    wifi, here = _wifi(), site()
    return render_template(
        "network.html",
        now=here.table.now,
        status=wifi.status,
        label=_label(),
        address=here.address.for_phones(),
        router=here.router,
        open_network=NETWORK_OPEN,
        suggestion=new_password(),
    )


@network_requests.get("/network/state")
def state() -> Response:
    status = _wifi().status
    return json_answer(f"{status.state} {status.busy}")


@network_requests.post("/network/join")
def join() -> Response:
    wifi, choice = _wifi(), read_json(NetworkChoice)
    chosen = _network_for(choice, wifi.status.networks)
    _check_password(chosen, choice.password)
    wifi.join(chosen, choice.password)
    return json_answer({})


@network_requests.post("/network/look")
def look() -> Response:
    read_json(Nothing)
    _wifi().look()
    return json_answer({})


@network_requests.post("/network/dismiss")
def dismiss() -> Response:
    read_json(Nothing)
    _wifi().forget_setback()
    return json_answer({})


@network_requests.post("/network/hotspot")
def change_hotspot_password() -> Response:
    wifi, password = _wifi(), read_json(HotspotPassword).password
    if not re.fullmatch(f"[ -~]{{{SHORTEST_PASSWORD},{LONGEST_PASSWORD}}}", password):
        raise Refusal(HOTSPOT_PASSWORD, least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)
    if not wifi.hotspot:
        abort(404)
    wifi.change_hotspot_password(password)
    return json_answer({})


@network_requests.post("/network/router")
def switch_pretend_router() -> Response:
    router = site().router or abort(404)
    router.router_on = read_json(Router).on
    return json_answer({})


@network_pages.get("/label")
def label_page() -> str:
    return render_template("label.html", label=_label())


@network_requests.get("/network/label")
def label_for_the_command_line() -> Response:
    return json_answer(_label())


def _wifi() -> Wifi:
    return site().wifi or abort(404)


def _label() -> Label:
    return label(site().admission, site().address, wifi.hotspot if (wifi := site().wifi) else None)


def _network_for(choice: NetworkChoice, seen: tuple[Network, ...]) -> Network:
    typed = choice.name.encode()
    for each in seen:
        if each.ssid.hex() == choice.listed or each.ssid == typed:
            return each
    if choice.listed:
        raise Refusal(NETWORK_GONE)
    if not 0 < len(typed) <= LONGEST_NAME:
        raise Refusal(NETWORK_NAME, most=LONGEST_NAME)
    return Network(typed, "wpa2" if choice.password else "open")


def _check_password(network: Network, password: str) -> None:
    if network.security == "open":  # everyone nearby could read the keys
        raise Refusal(NETWORK_OPEN)
    if network.saved and not password:
        return
    if network.security == "unsupported":
        raise Refusal(NETWORK_UNSUPPORTED)
    shortest = 1 if network.security == "wpa3" else SHORTEST_PASSWORD
    fits = shortest <= len(password.encode()) <= LONGEST_PASSWORD and password.isprintable()
    is_raw_key = re.fullmatch("[0-9a-fA-F]{64}", password)
    if not (fits or is_raw_key):
        raise Refusal(NETWORK_PASSWORD, least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)
