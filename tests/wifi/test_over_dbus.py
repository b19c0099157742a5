"""The real keeper and the real D-Bus client, with python-dbusmock as NetworkManager on a private bus."""

import os
import subprocess
import time
from pathlib import Path

import pytest

from cribpi.board.wifi import Hotspot, Network
from cribpi.rules.refusals import Refusal
from cribpi_bridge.system.wifi import network_manager
from cribpi_bridge.system.wifi.keeper import WifiKeeper
from cribpi_bridge.system.wifi.network_manager import MANAGER, NAME, NetworkManager
from cribpi_bridge.system.wifi.system_bus import SystemBus
from tests.support.programs import missing, need
from tests.support.serving import eventually

SYSTEM_PYTHON = "/usr/bin/python3"  # dbusmock needs compiled bindings, which Debian builds for this one
RIGHT, MOCK = "right password", "org.freedesktop.DBus.Mock"
HOME = Network(b"Home", "wpa2", 80)


class Rig:
    def __init__(self, folder):
        self.folder, self.faults, self.now = folder, {}, time.monotonic()
        self.radio, self.bus = NetworkManager(), SystemBus()
        self.keeper = WifiKeeper(
            self.radio, Hotspot("cribpi-test", "hotspot secret"), self.faults.__setitem__
        )
        self.phones(False)

    def phones(self, present):
        (self.folder / "iw").write_text("#!/bin/sh\n" + ("echo Station 02:00:00:00:00:01" if present else ""))
        (self.folder / "iw").chmod(0o755)

    def after(self, seconds):
        self.now += seconds
        self.keeper.round(self.now)
        return self.keeper.status

    def join(self, network, password):
        self.keeper.join(network, password)
        return self.after(0)

    def saved(self):
        return [each.ssid for each in self.radio.saved()]

    def calls(self, method):
        return (self.folder / "calls").read_text().count(f" {method}")


@pytest.fixture
def rig(tmp_path, monkeypatch):
    daemon = need("dbus-daemon")
    if subprocess.run([need(SYSTEM_PYTHON, "python3-dbusmock"), "-c", "import dbusmock"]).returncode:
        missing("python-dbusmock is not installed: sudo apt install python3-dbusmock")
    address = f"--address=unix:tmpdir={tmp_path.parent}"
    with subprocess.Popen(
        [daemon, "--session", "--nofork", "--print-address", address], stdout=subprocess.PIPE
    ) as bus:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", bus.stdout.readline().decode().strip())
        monkeypatch.setattr(network_manager, "IW", str(tmp_path / "iw"))
        monkeypatch.setattr(os, "sync", lambda: None)
        template = Path(__file__).with_name("radio_template.py")
        command = [SYSTEM_PYTHON, "-m", "dbusmock", "--system", "-t", template, "-l", tmp_path / "calls"]
        with subprocess.Popen(command) as mock:
            try:
                rig = Rig(tmp_path)
                rig.mock = mock
                eventually(lambda: rig.after(0).state == "searching")
                yield rig
            finally:
                mock.kill()
                bus.kill()


def test_a_first_evening_at_the_cabin(rig):
    assert rig.after(55).state == "searching"
    status = rig.after(45)
    assert (status.state, status.name) == ("hotspot", "cribpi-test")
    assert [(each.name, each.security, each.strength) for each in status.networks] == [
        ("Home", "wpa2", 80),
        ("New", "wpa3", 60),
        ("Café", "open", 40),
        ("Office", "unsupported", 30),
    ]
    status = rig.join(HOME, "wrong password")
    assert (status.state, status.setback, rig.saved()) == ("hotspot", ("Home", "wrong_password"), [])
    assert rig.join(Network(b"Hoem", "wpa2"), RIGHT).setback == ("Hoem", "not_found")
    assert rig.calls("Save") == 0
    status = rig.join(HOME, RIGHT)
    assert (status.state, status.name, status.setback, status.networks[0].saved) == (
        "joined",
        "Home",
        None,
        True,
    )
    assert (rig.saved(), rig.calls("Save"), rig.faults["network"]) == ([b"Home"], 1, None)


def test_a_wrong_password_costs_neither_the_connection_nor_the_saved_network(rig):
    rig.join(HOME, RIGHT)
    [saved] = rig.radio.saved()
    status = rig.join(rig.keeper.status.networks[0], "wrong password")
    assert (status.state, status.setback, rig.radio.saved()) == (
        "joined",
        ("Home", "wrong_password"),
        [saved],
    )
    assert rig.after(10_000).state == "joined"


def test_it_goes_home_again_only_once_the_phones_have_left(rig):
    rig.join(HOME, RIGHT)
    [active] = rig.bus.properties(MANAGER, NAME)["ActiveConnections"]
    rig.bus.call(
        "/org/freedesktop", f"{MOCK}.RemoveActiveConnection", "ss", f"{MANAGER}/Devices/radio", active
    )
    assert rig.after(61).state == "hotspot"
    rig.phones(True)
    assert [rig.after(1000).state for _round in range(2)] == ["hotspot"] * 2
    (rig.folder / "iw").unlink()
    assert rig.after(1000).state == "hotspot"
    rig.phones(False)
    assert (rig.after(170).state, rig.after(15).name) == ("hotspot", "Home")


def test_a_refusal_and_a_missing_network_manager_are_faults(rig):
    deny = f"raise dbus.exceptions.DBusException('no', name='{NAME}.Settings.PermissionDenied')"
    method = (f"{NAME}.Settings", "AddConnectionUnsaved", "a{sa{sv}}", "o", deny)
    rig.bus.call(f"{MANAGER}/Settings", f"{MOCK}.AddMethod", "sssss", *method)
    rig.after(100)
    rig.after(5)
    assert rig.faults["network"].code == "network_denied"
    rig.mock.kill()
    rig.mock.wait()
    assert (rig.after(5).state, rig.faults["network"].code) == ("unknown", "no_network_manager")
    with pytest.raises(Refusal, match="no_wifi"):
        rig.keeper.look()
