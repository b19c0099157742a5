"""The label for the underside of the board: how to get on its hotspot, and then to its page."""

import re
import socket

from msgspec import Struct

from cribpi.board.wifi import HOTSPOT_ADDRESS, Hotspot
from cribpi_web.access.admission import Admission
from cribpi_web.access.invitation import Invitation, invitation
from cribpi_web.http.server import Address


class Label(Struct):
    page: Invitation
    hotspot: Hotspot | None
    hotspot_code: str  # what a phone's camera reads as a network to join
    hotspot_address: str = HOTSPOT_ADDRESS


def label(admission: Admission, address: Address, hotspot: Hotspot | None) -> Label:
    """The page goes by name, because its number differs from one network to the next."""
    page = invitation(admission, address.url(socket.gethostname().partition(".")[0] + ".local"))
    if not hotspot:
        return Label(page, None, "")
    return Label(page, hotspot, f"WIFI:T:WPA;S:{_escaped(hotspot.name)};P:{_escaped(hotspot.password)};;")


def _escaped(text: str) -> str:
    return re.sub(r'([\\;,:"])', r"\\\1", text)
