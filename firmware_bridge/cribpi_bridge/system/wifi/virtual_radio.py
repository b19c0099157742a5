"""The simulator's radio, with pretend networks. It never touches the computer's own."""

from itertools import count

from cribpi.board.wifi import JoinFailure, Network, WifiState
from cribpi_bridge.system.wifi.profiles import HOTSPOT_UUID, SECURITY, WIRELESS, Profile, network_profile
from cribpi_bridge.system.wifi.radio import Link, Saved

HOME = Network(b"Home", "wpa2", 85)
OTHERS = (
    Network(b"Cabin", "wpa2", 60),
    Network("Café".encode(), "open", 40),
    Network(b"Office", "unsupported", 25),
)


class VirtualRadio:
    password = "fifteen two"

    def __init__(self) -> None:
        self.router_on, self.phones = True, False
        self._profiles: dict[str, Profile] = {}
        self._handles = map(str, count(1))
        self._active = self.add(network_profile(HOME, self.password))
        self._saved = [self._active]

    def link(self) -> Link:
        """Returns the connection. As NetworkManager does, it falls back on any saved network that works."""
        working = (each for each in (self._active, *self._saved) if each and not self._setback(each))
        self._active = next(working, "")
        if not self._active:
            return Link("searching")
        state: WifiState = "hotspot" if self._is_hotspot(self._active) else "joined"
        return Link(state, False, self._active, self._ssid(self._active))

    def scan(self) -> list[Network]:
        return [HOME, *OTHERS] if self.router_on else [*OTHERS]

    def saved(self) -> list[Saved]:
        return [Saved(profile, self._ssid(profile)) for profile in self._saved]

    def add(self, profile: Profile) -> str:
        handle = next(self._handles)
        self._profiles[handle] = profile
        return handle

    def activate(self, profile: str) -> JoinFailure | None:
        setback = self._setback(profile)
        self._active = "" if setback else profile
        return setback

    def save(self, profile: str) -> None:
        self._saved.insert(0, profile)

    def delete(self, profile: str) -> None:
        del self._profiles[profile]
        self._saved = [each for each in self._saved if each != profile]
        if profile == self._active:
            self._active = ""

    def delete_hotspot(self) -> None:
        for profile in list(filter(self._is_hotspot, self._profiles)):
            self.delete(profile)

    def has_phones(self) -> bool:
        return self.phones

    def close(self) -> None:
        """Does nothing, since nothing is open."""

    def _is_hotspot(self, profile: str) -> bool:
        return self._profiles[profile]["connection"]["uuid"] == HOTSPOT_UUID

    def _ssid(self, profile: str) -> bytes:
        ssid = self._profiles[profile][WIRELESS]["ssid"]
        assert isinstance(ssid, bytes)
        return ssid

    def _setback(self, profile: str) -> JoinFailure | None:
        if self._is_hotspot(profile):
            return None
        network = next((each for each in self.scan() if each.ssid == self._ssid(profile)), None)
        if not network:
            return "not_found"
        password = self._profiles[profile].get(SECURITY, {}).get("psk")
        return None if password == self.password else "wrong_password"
