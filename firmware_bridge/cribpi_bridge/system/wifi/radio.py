"""The lowest layer of the Wi-Fi. `virtual_radio` replaces this and nothing else."""

from typing import NamedTuple, Protocol

from cribpi.board.wifi import JoinFailure, Network, WifiState
from cribpi_bridge.system.wifi.profiles import Profile


class Link(NamedTuple):
    state: WifiState
    wired: bool = False  # a cable gives the board a network
    profile: str = ""  # the one in use
    ssid: bytes = b""


class Saved(NamedTuple):
    profile: str
    ssid: bytes


class Radio(Protocol):
    def link(self) -> Link: ...

    def scan(self) -> list[Network]: ...

    def saved(self) -> list[Saved]:
        """Returns the networks that the board joins by itself, the last used first."""

    def add(self, profile: Profile) -> str:
        """Holds it in memory only, and returns its handle."""

    def activate(self, profile: str) -> JoinFailure | None:
        """Returns when it works, or has failed."""

    def save(self, profile: str) -> None: ...

    def delete(self, profile: str) -> None: ...

    def delete_hotspot(self) -> None: ...

    def has_phones(self) -> bool: ...

    def close(self) -> None:
        """Closes the connection, so that the next call starts afresh."""
