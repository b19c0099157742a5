"""For python-dbusmock: its NetworkManager, with a radio whose routers check a password."""

import dbus
import dbusmock
from dbusmock.templates import networkmanager as stock
from dbusmock.templates.networkmanager import *  # noqa: F403

RADIO = "/org/freedesktop/NetworkManager/Devices/radio"
NETWORKS = [
    ("Home", 50, 0x100),
    ("Home", 80, 0x100),
    ("New", 60, 0x400),
    ("Café", 40, 0),
    ("Office", 30, 0x200),
    ("", 90, 0),
]
PASSWORD = "right password"
DISCONNECTED, FAILED, NO_SECRETS, NOT_FOUND = 30, 120, 7, 53


def load(mock, parameters):
    stock.load(mock, parameters)
    stock.AddWiFiDevice(mock, "radio", "wlan0", DISCONNECTED)
    for number, (name, strength, security) in enumerate(NETWORKS):
        stock.AddAccessPoint(
            mock, RADIO, f"point{number}", name, "00:00:00:00:00:01", 2, 2412, 0, strength, security
        )
    radio, manager = dbusmock.get_object(RADIO), dbusmock.get_object(stock.MANAGER_OBJ)
    radio.AddProperty(stock.WIRELESS_DEVICE_IFACE, "LastScan", dbus.Int64(0))
    radio.AddMethod(stock.WIRELESS_DEVICE_IFACE, "RequestScan", "a{sv}", "", "self.scanned(self)")
    radio.scanned = scanned
    manager.activate_connection = activate


def scanned(radio):
    last = radio.Get(stock.WIRELESS_DEVICE_IFACE, "LastScan")
    radio.Set(stock.WIRELESS_DEVICE_IFACE, "LastScan", dbus.Int64(last + 1))


def activate(manager, path, device, point):
    profile = dbusmock.get_object(path)
    profile.AddMethod(stock.CSETTINGS_IFACE, "Save", "", "", "")
    wireless, security = profile.settings["802-11-wireless"], profile.settings.get("802-11-wireless-security")
    for active in list(manager.Get(stock.MANAGER_IFACE, "ActiveConnections")):
        stock.RemoveActiveConnection(manager, device, active)
    if wireless["mode"] != "ap":
        if bytes(wireless["ssid"]).decode() not in [name for name, *_ in NETWORKS]:
            return fail(NOT_FOUND)
        if security and security["psk"] != PASSWORD:
            return fail(NO_SECRETS)
    return stock.activate_connection(manager, path, device, point)


def fail(reason):
    """As with the real one, only the signal carries the reason."""
    radio = dbusmock.get_object(RADIO)
    radio.EmitSignal(stock.DEVICE_IFACE, "StateChanged", "uuu", [FAILED, 50, reason])
    radio.EmitSignal(stock.DEVICE_IFACE, "StateChanged", "uuu", [DISCONNECTED, FAILED, 0])
    return dbus.ObjectPath("/")
