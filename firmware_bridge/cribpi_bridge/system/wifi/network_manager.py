"""The real radio, through NetworkManager. The numbers are those of its D-Bus reference."""

import os
import subprocess
import time
from contextlib import suppress
from functools import cached_property
from typing import Any

from cribpi.board.wifi import JoinFailure, Network, Security, WifiState
from cribpi_bridge.system.wifi.profiles import HOTSPOT_UUID, WIRELESS, Profile
from cribpi_bridge.system.wifi.radio import Link, Saved
from cribpi_bridge.system.wifi.system_bus import NAME, Declined, SystemBus, plain, typed

MANAGER, SETTINGS = "/org/freedesktop/NetworkManager", "/org/freedesktop/NetworkManager/Settings"
DEVICE, RADIO, PROFILE = f"{NAME}.Device", f"{NAME}.Device.Wireless", f"{NAME}.Settings.Connection"
NOTHING = "/"
ETHERNET, WIFI = 1, 2
DISCONNECTED, ACTIVATED, FAILED = 30, 100, 120
WPA2_PERSONAL, WPA3_PERSONAL = 0x100, 0x400
SETBACKS: dict[int, JoinFailure] = {
    7: "wrong_password",  # it asked for another, and nobody answered
    8: "wrong_password",  # the router hung up
    53: "not_found",
    5: "no_address",
    17: "no_address",
}
ACTIVATING_SECONDS, SCAN_SECONDS = 90, 10
IW = "/usr/sbin/iw"


class NetworkManager:
    def __init__(self) -> None:
        self._device, self._interface = NOTHING, ""  # `link` finds them

    @cached_property
    def _bus(self) -> SystemBus:
        return SystemBus()

    def link(self) -> Link:
        paths = self._bus.call(MANAGER, f"{NAME}.GetDevices")
        devices = {path: self._bus.properties(path, DEVICE) for path in paths}
        wired = any((each["DeviceType"], each["State"]) == (ETHERNET, ACTIVATED) for each in devices.values())
        radios = [path for path, each in devices.items() if each["DeviceType"] == WIFI]
        if not radios:
            return Link("no_radio", wired)
        # With a second radio in a USB socket, the one that has a network counts.
        self._device = max(radios, key=lambda path: _usefulness(devices[path]["State"]))
        device = devices[self._device]
        self._interface = device["Interface"]
        if device["State"] < DISCONNECTED:
            return Link("off", wired)
        if not DISCONNECTED < device["State"] <= ACTIVATED or device["ActiveConnection"] == NOTHING:
            return Link("searching", wired)
        active = self._bus.properties(device["ActiveConnection"], f"{NAME}.Connection.Active")
        state: WifiState = "joining"
        if device["State"] == ACTIVATED:
            state = "hotspot" if active["Uuid"] == HOTSPOT_UUID else "joined"
        ssid = self._settings(active["Connection"]).get(WIRELESS, {}).get("ssid", b"")
        return Link(state, wired, active["Connection"], ssid)

    def scan(self) -> list[Network]:
        before, deadline = self._last_scan(), time.monotonic() + SCAN_SECONDS
        with suppress(Declined):  # it is scanning already
            self._bus.call(self._device, f"{RADIO}.RequestScan", "a{sv}", {})
        while self._last_scan() == before and time.monotonic() < deadline:
            time.sleep(0.25)
        networks = []
        for path in self._bus.call(self._device, f"{RADIO}.GetAccessPoints"):
            with suppress(Declined):  # it has just gone out of range
                point = self._bus.properties(path, f"{NAME}.AccessPoint")
                networks.append(Network(point["Ssid"], _security(point), max(point["Strength"], 1)))
        return networks

    def saved(self) -> list[Saved]:
        found = []
        for path in self._bus.call(SETTINGS, f"{NAME}.Settings.ListConnections"):
            with suppress(Declined):
                settings = self._settings(path)
                radio, general = settings.get(WIRELESS), settings["connection"]
                if radio and radio.get("mode") != "ap" and general.get("autoconnect", True):
                    found.append((general.get("timestamp", 0), Saved(path, radio["ssid"])))
        return [saved for _last_used, saved in sorted(found, reverse=True)]

    def add(self, profile: Profile) -> str:
        groups = {name: typed(settings) for name, settings in profile.items()}
        return str(self._bus.call(SETTINGS, f"{NAME}.Settings.AddConnectionUnsaved", "a{sa{sv}}", groups))

    def activate(self, profile: str) -> JoinFailure | None:
        """Connects, and returns any setback.

        It listens rather than asks, because NetworkManager forgets the reason for a failure at once.
        """
        deadline = time.monotonic() + ACTIVATING_SECONDS
        with (
            self._bus.listening(self._device, DEVICE, "StateChanged") as next_change,
            suppress(Declined, TimeoutError),
        ):
            self._bus.call(MANAGER, f"{NAME}.ActivateConnection", "ooo", profile, self._device, NOTHING)
            while True:
                state, _before, reason = next_change(max(deadline - time.monotonic(), 0))
                if state == FAILED:
                    return SETBACKS.get(reason, "failed")
                if state == ACTIVATED and self.link().profile == profile:
                    return None
        return "failed"

    def save(self, profile: str) -> None:
        self._bus.call(profile, f"{PROFILE}.Save")
        os.sync()  # the plug may be pulled as soon as the board is back on the network

    def delete(self, profile: str) -> None:
        self._bus.call(profile, f"{PROFILE}.Delete")

    def delete_hotspot(self) -> None:
        with suppress(Declined):  # there is none
            self.delete(self._bus.call(SETTINGS, f"{NAME}.Settings.GetConnectionByUuid", "s", HOTSPOT_UUID))

    def has_phones(self) -> bool:
        """Returns whether any phone is on the hotspot.

        NetworkManager does not know. If iw cannot tell either, the hotspot stays up.
        """
        try:
            command = [IW, "dev", self._interface, "station", "dump"]
            return b"Station" in subprocess.run(command, capture_output=True, timeout=10, check=True).stdout
        except (OSError, subprocess.SubprocessError):
            return True

    def close(self) -> None:
        if bus := vars(self).pop("_bus", None):
            bus.close()

    def _settings(self, profile: str) -> dict[str, dict[str, Any]]:
        groups = self._bus.call(profile, f"{PROFILE}.GetSettings")
        return {name: plain(settings) for name, settings in groups.items()}

    def _last_scan(self) -> object:
        return self._bus.properties(self._device, RADIO).get("LastScan")


def _usefulness(state: int) -> tuple[bool, bool]:
    return state == ACTIVATED, state >= DISCONNECTED


def _security(point: dict[str, Any]) -> Security:
    offered = point["RsnFlags"] | point["WpaFlags"]
    if offered & WPA2_PERSONAL:
        return "wpa2"
    if offered & WPA3_PERSONAL:
        return "wpa3"
    is_private = point["Flags"] & 1
    return "unsupported" if is_private else "open"
