"""What the board's Wi-Fi is doing, and what a page may ask of it."""

import secrets
from typing import Literal, Protocol

from msgspec import Struct

WifiState = Literal["unknown", "no_radio", "off", "searching", "joining", "joined", "hotspot"]
Security = Literal["open", "wpa2", "wpa3", "unsupported"]
JoinFailure = Literal["wrong_password", "not_found", "no_address", "failed"]

HOTSPOT_ADDRESS = "10.42.0.1"  # hardware/wifi/dnsmasq.conf answers every name with it
_UNMISTAKABLE = "bcdfghjkmnpqrstvwxz23456789"  # and without vowels, so that they spell nothing


def new_password() -> str:
    return "-".join("".join(secrets.choice(_UNMISTAKABLE) for _letter in range(4)) for _group in range(3))


def name_of(ssid: bytes) -> str:
    """Returns a network's name as printable text. An SSID is any 32 bytes, from any neighbour."""
    text = ssid.decode(errors="replace")
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)


class Network(Struct, frozen=True):
    ssid: bytes
    security: Security
    strength: int = 0  # per cent; 0 for one that was typed, not seen
    saved: bool = False

    @property
    def name(self) -> str:
        return name_of(self.ssid)


class Hotspot(Struct, frozen=True):
    name: str
    password: str


class WifiStatus(Struct, frozen=True):
    state: WifiState = "unknown"
    name: str = ""  # of the network that is joined, or is being joined
    wired: bool = False
    busy: bool = False  # with something that a phone asked for
    networks: tuple[Network, ...] = ()  # as last seen: the radio cannot look while it is a hotspot
    setback: tuple[str, JoinFailure] | None = None  # the last network that could not be joined, and why


class PretendRouter(Protocol):
    router_on: bool
    password: str  # of every pretend network that has one


class Wifi(Protocol):
    """Requests return at once, because the phone that makes one may be about to lose the board."""

    @property
    def status(self) -> WifiStatus: ...

    @property
    def hotspot(self) -> Hotspot | None:
        """Returns None where the settings turn the hotspot off."""

    def join(self, network: Network, password: str) -> None:
        """Starts to join a network. A saved network needs no password."""

    def change_hotspot_password(self, password: str) -> None:
        """Saves a new password. A hotspot that is up starts again, which drops its phones."""

    def look(self) -> None: ...

    def forget_setback(self) -> None: ...
