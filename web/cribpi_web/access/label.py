"""The label for the underside of the board: how to get on its hotspot, and then to its page."""

import socket

from msgspec import Struct

from cribpi.board.wifi import HOTSPOT_ADDRESS, Hotspot
from cribpi_web.access.admission import Admission
from cribpi_web.access.links import owners_link
from cribpi_web.http.server import Address


class Label(Struct):
    address: str
    link: str
    hotspot: Hotspot | None
    hotspot_code: str
    hotspot_address: str = HOTSPOT_ADDRESS


def label(admission: Admission, address: Address, hotspot: Hotspot | None) -> Label:
    """The page goes by name, because its number differs from one network to the next."""
    page = address.url(socket.gethostname().partition(".")[0] + ".local")
    return Label(page, owners_link(admission, page), hotspot, hotspot_code(hotspot))


def hotspot_code(hotspot: Hotspot | None) -> str:
    """Returns what a phone's camera reads as a network to join."""
    if not hotspot:
        return ""
    from segno.helpers import make_wifi_data  # kept off the start-up path

    return make_wifi_data(hotspot.name, hotspot.password, "WPA")
