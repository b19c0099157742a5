"""Run by private_network.sh. It uses the real NetworkManager as the service's user, and prints what it saw.

There is no radio, so a virtual cable stands in for one, and carries the hotspot's addresses.
"""

import encodings.idna  # noqa: F401  (the service's user may not be able to read Python's own files)
import json
import os
import pwd
import socket
import sys
from contextlib import suppress
from pathlib import Path

from cribpi.board.wifi import HOTSPOT_ADDRESS, Hotspot, Network
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.system.wifi import network_manager
from cribpi_bridge.system.wifi.profiles import hotspot_profile, network_profile
from cribpi_bridge.system.wifi.system_bus import NAME, Declined, SystemBus
from tests.support.serving import eventually

VETH = 20
QUESTION = b"\0\1\1\0\0\1\0\0\0\0\0\0\x05probe\x07example\0\0\1\0\1"  # the address of probe.example


def files():
    folder = Path("/etc/NetworkManager/system-connections")
    return [oct(file.stat().st_mode & 0o777) for file in folder.iterdir()]


def is_ready(radio):
    with suppress(DeviceFailure, Declined):
        permissions = SystemBus().call(network_manager.MANAGER, f"{NAME}.GetPermissions")
        return radio.link().state == "searching" and "yes" in permissions.values() and permissions
    return None


def address_of_a_strange_name():
    with socket.socket(type=socket.SOCK_DGRAM) as phone, suppress(OSError):
        phone.settimeout(1)
        phone.sendto(QUESTION, (HOTSPOT_ADDRESS, 53))
        return socket.inet_ntoa(phone.recv(512)[-4:])
    return None


def main():
    assert os.getppid() == 1 and {name for _, name in socket.if_nameindex()} >= {"board", "phone"}
    os.setuid(pwd.getpwnam("cribpi").pw_uid)
    os.sync = lambda: None
    network_manager.WIFI = VETH
    radio, seen = network_manager.NetworkManager(), {}
    permissions = eventually(lambda: is_ready(radio))
    seen["allowed"] = sorted(
        name.removeprefix(f"{NAME}.") for name in permissions if permissions[name] == "yes"
    )

    hotspot = hotspot_profile(Hotspot("cribpi-test", "hotspot secret"))
    seen["without a radio"] = radio.activate(radio.add(hotspot))
    radio.delete_hotspot()
    networks = [
        Network(b"../caf\xe9 \n[x]", "wpa2", 50),
        Network(b"New", "wpa3", 50),
        Network(b"Open", "open"),
    ]
    profiles = [radio.add(network_profile(network, "a password")) for network in networks]
    seen["files on trial"] = files()
    radio.save(profiles[0])
    radio.delete(profiles[1])
    seen["files once saved"] = files()
    seen["names"] = sorted(saved.ssid.decode("latin-1") for saved in radio.saved())

    cable = {name: hotspot[name] for name in ("ipv4", "ipv6")}
    cable["connection"] = hotspot["connection"] | {"type": "802-3-ethernet"}
    radio.link()
    seen["hotspot"] = [
        radio.activate(radio.add(cable)),
        radio.link().state,
        eventually(address_of_a_strange_name),
    ]
    radio.delete_hotspot()
    eventually(lambda: radio.link().state == "searching")
    json.dump(seen, sys.stdout)


if __name__ == "__main__":
    main()
