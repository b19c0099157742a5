"""The label for the underside of the board: how to get on its hotspot, and then to its page."""

import socket
from importlib.resources import files

from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from msgspec import Struct

from cribpi.board.wifi import HOTSPOT_ADDRESS, Hotspot
from cribpi_web.access.admission import Admission
from cribpi_web.access.links import owners_link, qr_code
from cribpi_web.http.server import Address


class Label(Struct):
    address: str
    link: str
    hotspot: Hotspot | None
    hotspot_code: str
    hotspot_address: str = HOTSPOT_ADDRESS


def label(admission: Admission, address: Address, hotspot: Hotspot | None) -> Label:
    """Returns the label. It gives the page by name, because its number differs from one network to the next."""
    return label_at(address.url(socket.gethostname().partition(".")[0] + ".local"), admission.key, hotspot)


def label_at(page: str, key: str, hotspot: Hotspot | None) -> Label:
    return Label(page, owners_link(key, page), hotspot, hotspot_code(hotspot))


def printable_label(label: Label) -> str:
    """Returns a page that needs no server."""
    templates = Environment(loader=PackageLoader("cribpi_web"), autoescape=True)
    templates.filters["qr_code"] = qr_code
    style = (files("cribpi_web") / "static/css/label.css").read_text("utf-8")
    return templates.get_template("printable_label.html").render(label=label, style=Markup(style), _=str)


def hotspot_code(hotspot: Hotspot | None) -> str:
    """Returns what a phone's camera reads as a network to join."""
    if not hotspot:
        return ""
    from segno.helpers import make_wifi_data  # kept off the start-up path

    return make_wifi_data(hotspot.name, hotspot.password, "WPA")
