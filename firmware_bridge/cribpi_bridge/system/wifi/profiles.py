"""What NetworkManager is told about a network: a profile, as groups of settings."""

import uuid

from cribpi.board.wifi import HOTSPOT_ADDRESS, Hotspot, Network

Profile = dict[str, dict[str, object]]

WIRELESS, SECURITY = "802-11-wireless", "802-11-wireless-security"
HOTSPOT_UUID = "c21b0121-0000-4000-8000-000000000029"
CHANNEL = 6  # NetworkManager would sometimes choose 13, which some phones cannot see
_DISABLED = 1


def hotspot_profile(hotspot: Hotspot) -> Profile:
    return {
        "connection": {"id": "cribpi hotspot", "uuid": HOTSPOT_UUID, "type": WIRELESS, "autoconnect": False},
        WIRELESS: {"ssid": hotspot.name.encode(), "mode": "ap", "band": "bg", "channel": CHANNEL},
        SECURITY: {
            "key-mgmt": "wpa-psk",
            "psk": hotspot.password,
            "proto": ["rsn"],
            "pairwise": ["ccmp"],
            "group": ["ccmp"],
            "pmf": _DISABLED,  # with protected management frames, a Pi's hotspot is reported not to start
        },
        "ipv4": {"method": "shared", "address-data": [{"address": HOTSPOT_ADDRESS, "prefix": 24}]},
        "ipv6": {"method": "disabled"},
    }


def network_profile(network: Network, password: str) -> Profile:
    return {
        "connection": {"id": network.name, "uuid": str(uuid.uuid4()), "type": WIRELESS},
        WIRELESS: {"ssid": network.ssid, "mode": "infrastructure", "hidden": not network.strength},
        SECURITY: {"key-mgmt": "sae" if network.security == "wpa3" else "wpa-psk", "psk": password},
    }
