"""The Wi-Fi page of the real server, with the simulator's radio."""

import json

import pytest

from cribpi_bridge.system.wifi import virtual_radio
from cribpi_bridge.system.wifi.profiles import SECURITY
from tests.support.serving import HASTY_WIFI, WIFI_HASTE, eventually

VIOLET, AMBER_FRONT = "#060009", "#402100"
ELSEWHERE = {"Host": "probe.example"}
ODD_NAME = virtual_radio.Network(b"<b>caf\xe9</b>", "wpa2", 9)


def settled(server, state):
    eventually(lambda: server.ok("/network/state") == f"{state} False")
    return server.request("/network").body.decode()


def test_the_hotspot_shows_on_the_lanes_answers_probes_and_comes_back_after_a_wrong_password(serve):
    server = serve(prelude=HASTY_WIFI)
    server.new_game()
    server.play("peg Ann 2")
    settled(server, "joined")
    assert server.request("/generate_204", headers=ELSEWHERE).status == 403
    server.ok("/network/router", {"on": False})
    settled(server, "hotspot")
    eventually(lambda: server.pixels()[:6] == [VIOLET, AMBER_FRONT, VIOLET, VIOLET, VIOLET, "#000000"])

    assert server.request("/generate_204", headers=ELSEWHERE).status == 204
    assert b"Success" in server.request("/hotspot-detect.html", headers=ELSEWHERE).body
    stray = server.request("/api/state", headers=ELSEWHERE)
    assert (stray.status, stray.headers["Location"], stray.body) == (
        302,
        f"http://127.0.0.1:{server.port}/",
        b"",
    )
    assert server.request("/network/look", {}, ELSEWHERE).code == (403, "wrong_host")

    server.ok("/network/join", {"name": "Cabin", "password": "not this one"})
    assert "The password seems to be wrong" in settled(server, "hotspot")
    server.ok("/network/join", {"listed": b"Cabin".hex(), "password": "fifteen two"})
    assert "The board is on “Cabin”" in settled(server, "joined")
    eventually(lambda: VIOLET not in server.pixels())

    own = json.loads((server.data / "hotspot").read_text())["password"]
    kept = server.output.encode() + server.request("/api/backup").body
    assert [secret for secret in ("not this one", "fifteen two", own) if secret.encode() in kept] == []
    assert (server.data / "hotspot").stat().st_mode & 0o077 == 0


def test_open_networks_and_bad_input_are_refused_and_a_name_stays_text(in_process, monkeypatch):
    monkeypatch.setattr(virtual_radio, "OTHERS", (*virtual_radio.OTHERS, ODD_NAME))
    server = in_process(constants=WIFI_HASTE)
    assert "&lt;b&gt;caf\ufffd&lt;/b&gt;" in settled(server, "joined")
    for body, code in [
        ({}, "network_name"),
        ({"name": "ż" * 17}, "network_name"),
        ({"listed": "00"}, "network_gone"),
        ({"name": "Cabin"}, "network_password"),
        ({"name": "Cabin", "password": "a\0" * 5}, "network_password"),
        ({"name": "Café"}, "network_open"),
        ({"listed": "Café".encode().hex(), "password": "long enough"}, "network_open"),
        ({"name": "A hidden one"}, "network_open"),
        ({"name": "Office", "password": "long enough"}, "network_unsupported"),
    ]:
        assert server.request("/network/join", body).code == (422, code)
    server.ok("/network/join", {"listed": b"<b>caf\xe9</b>".hex(), "password": "fifteen two"})
    assert "The board is on “&lt;b&gt;" in settled(server, "joined")


def test_a_new_password_restarts_the_hotspot_and_is_on_the_label_and_the_invitation(in_process):
    server = in_process(constants=WIFI_HASTE)
    server.ok("/network/router", {"on": False})
    settled(server, "hotspot")
    for bad in ("short", "zażółć gęślą", "x" * 64, "two\nlines here"):
        assert server.request("/network/hotspot", {"password": bad}).code == (422, "hotspot_password")
    server.ok("/network/hotspot", {"password": "<one;for:nob>"})
    settled(server, "hotspot")
    radio = server._appliance.site.router
    assert radio._profiles[radio.link().profile][SECURITY]["psk"] == "<one;for:nob>"
    assert b"&lt;one;for:nob&gt;" in server.request("/invite").body
    assert server.restart().ok("/network/label")["hotspot_code"].endswith(r"P:<one\;for\:nob>;;")


def test_the_label_has_both_codes_and_outlasts_a_restart(server):
    before = server.ok("/network/label")
    hotspot, link = before["hotspot"], before["link"]
    assert before["hotspot_code"] == f"WIFI:T:WPA;S:{hotspot['name']};P:{hotspot['password']};;"
    assert link.endswith(f".local:{server.port}/join?key={server.key}")
    assert server.request("/label").body.count(b'class="segno"') == 2
    printed = server.restart().command("label").stdout
    assert (hotspot["password"] in printed, link in printed) == (True, True)


@pytest.mark.parametrize(("hotspot", "faults"), [("true", ["no_network_manager"]), ("false", [])])
def test_an_installed_board_without_network_manager_still_scores(in_process, hotspot, faults):
    settings = f'[strip]\ndevice = "/no/spidev"\n[network]\nhotspot = {hotspot}'
    server = in_process(installed=True, simulate=False, settings=settings)
    server.new_game()
    assert server.play("peg Ann 2")["sides"][0]["score"] == 2
    assert "no Wi-Fi that it can change" in settled(server, "unknown")
    eventually(
        lambda: [each["code"] for each in server.state()["faults"] if each["part"] == "network"] == faults
    )
    assert (server.ok("/network/label")["hotspot"] is None) == (hotspot == "false")
    assert server.request("/network/router", {"on": False}).status == 404
