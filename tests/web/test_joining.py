"""Only the table can score. A request to the name cribpi.local stands for any other device on the network."""

import os
import re

import ifaddr
import pytest

from tests.support.serving import NO_HURRY, STRANGER

GAME = {"players": ["Ann", "Bob"]}
TICKET = {"ticket": "a-phone-that-is-asking"}


def as_phone(reply):
    return {**STRANGER, "Cookie": reply.headers["Set-Cookie"].partition(";")[0]}


def may_score(server, headers):
    return server.request("/api/games", GAME, headers).status == 200


def press(server):
    for down in (True, False):
        server.ok("/api/simulator", {"button": 0, "down": down})


def booted(seconds):
    return f"from cribpi_web.access import admission; admission.uptime = lambda: {seconds}"


def test_anyone_may_watch_but_not_change_anything_or_see_the_key(in_process):
    server = in_process()
    server.new_game()
    for path in ("/", "/board", "/join", "/settings", "/history", "/api/state", "/api/leds", "/dialogs/menu"):
        reply = server.request(path, headers=STRANGER)
        assert (reply.status, server.key.encode() in reply.body, reply.headers["Set-Cookie"]) == (
            200,
            False,
            None,
        )
    assert b"Join to score" in server.request("/", headers=STRANGER).body
    for path in ("/api/backup", "/api/invitation", "/invite", "/new"):
        assert server.request(path, headers=STRANGER).status == 403
    paths = server.ok("/api/openapi.json")["paths"]
    for path in (re.sub("{.*}", "1", path) for path in paths if "post" in paths[path]):
        assert server.request(path, {}, STRANGER).code == (403, "not_joined"), path


def test_the_printed_link_joins_a_phone_for_good(server):
    joined = server.request(re.search(r"/join\?key=\w+", server.output)[0], headers=STRANGER)
    assert (joined.status, joined.headers["Location"]) == (303, "/")
    assert {"HttpOnly", "SameSite=Lax"} <= set(joined.headers["Set-Cookie"].split("; "))
    assert may_score(server.restart(), as_phone(joined))
    assert may_score(server, {**STRANGER, "Authorization": f"Bearer {server.key}"})
    assert not may_score(server, {**STRANGER, "Authorization": "Bearer guess"})
    assert server.output.count(server.key) == 1  # the invitation, and no request
    assert os.name != "posix" or (server.data / "key").stat().st_mode & 0o077 == 0


def test_the_short_code_joins_and_wrong_guesses_are_rationed(server):
    code = re.search(r"type (\d{3} \d{3})", server.command("join").stdout)[1]
    assert may_score(server, as_phone(server.request("/api/join", {"code": code}, STRANGER)))
    guesses = [server.request("/api/join", {"code": "x"}, STRANGER).status for _ in range(7)]
    assert guesses == [403] * 5 + [429] * 2
    assert (
        server.request("/api/join", {"code": code}, {**STRANGER, "X-Forwarded-For": "127.0.0.9"}).status
        == 429
    )


def test_the_button_lets_in_the_one_phone_that_is_asking_and_the_table_is_told(in_process):
    server = in_process(constants=NO_HURRY)
    server.new_game()
    assert server.ok("/api/join", TICKET, STRANGER) == {"joined": False, "crowded": False}
    press(server)
    assert (server.scores(), b"That press let a phone join" in server.request("/").body) == ([0, 0], True)
    assert not server.ok("/api/join", {"ticket": "another-phone-altogether"}, STRANGER)["joined"]
    assert may_score(server, as_phone(server.request("/api/join", TICKET, STRANGER)))
    assert server.state()["faults"] == []


def test_with_two_phones_asking_the_button_lets_in_neither(in_process):
    server = in_process(constants=NO_HURRY)
    server.new_game()
    for ticket in (TICKET, {"ticket": "another-phone-altogether"}):
        server.ok("/api/join", ticket, STRANGER)
    press(server)
    assert (server.ok("/api/join", TICKET, STRANGER), server.scores()) == (
        {"joined": False, "crowded": True},
        [0, 0],
    )


@pytest.mark.parametrize(
    ("flags", "uptime", "status"), [(["--installed"], 170, 200), (["--installed"], 181, 403), ([], 5, 403)]
)
def test_an_installed_pi_lets_any_phone_join_for_three_minutes_after_it_boots(serve, flags, uptime, status):
    server = serve(*flags, prelude=booted(uptime))
    assert server.request("/api/join", {}, STRANGER).status == status
    assert (server.key in server.output) == (not flags)


def test_renewing_the_key_drops_the_other_phones(server):
    old = as_phone(server.request(f"/join?key={server.key}", headers=STRANGER))
    renewed = as_phone(server.request("/api/key", {}, old))
    assert (may_score(server, old), may_score(server, renewed)) == (False, True)
    assert server.command("join", "--renew").stdout.count(server.key) == 1
    assert not may_score(server.restart(), renewed)


def test_one_setting_opens_the_table(in_process):
    assert may_score(in_process(settings="[server]\nopen = true"), STRANGER)


def test_host_origin_and_forwarding_headers(serve):
    server = serve(settings='[server]\nnames = ["crib.home.arpa"]')
    hosts = [
        "localhost:80",
        "192.0.2.7",
        "[::1]:8121",
        "CribPi.local.",
        "crib.home.arpa",
        "evil.example",
        "local",
        "127.0.0.1.evil.example",
        "",
    ]
    assert [server.request("/api/state", headers={"Host": host}).status for host in hosts] == [200] * 5 + [
        403
    ] * 4
    assert may_score(server, {"Origin": f"http://127.0.0.1:{server.port}"})
    for origin in ("http://evil.example", "null", "http://127.0.0.1:1"):
        assert server.request("/api/games", GAME, {"Origin": origin}).code == (403, "wrong_origin")
    for header in ("X-Forwarded-For", "X-Forwarded-Host", "Forwarded", "X-Real-IP", "Via"):
        assert not may_score(server, {header: "127.0.0.1"})
    assert not may_score(server, {**STRANGER, "X-Forwarded-Host": "localhost"})


def test_every_answer_has_a_strict_content_security_policy_and_no_cors(in_process):
    server = in_process()
    for path in ("/", "/api/state", "/static/js/table.js", "/nowhere"):
        headers = server.request(path, headers={"Origin": "http://evil.example"}).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert ("unsafe" in headers["Content-Security-Policy"], headers["Access-Control-Allow-Origin"]) == (
            False,
            None,
        )


@pytest.mark.parametrize("installed", [True, False])
def test_only_an_installed_pi_can_be_switched_off(serve, tmp_path, installed):
    (tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$@" >"{tmp_path}/called"\n')
    (tmp_path / "systemctl").chmod(0o755)
    server = serve(*["--installed"] * installed, env={"PATH": str(tmp_path)})
    assert (b"Switch the board off" in server.request("/settings").body) == installed
    assert server.request("/api/power-off", {}).status == (200 if installed else 404)
    assert (tmp_path / "called").exists() == installed
    assert not installed or (tmp_path / "called").read_text() == "--no-ask-password poweroff\n"


@pytest.mark.parametrize(
    ("peer", "status"),
    [
        ("::ffff:127.0.0.1", 200),
        ("::1", 200),
        ("::ffff:192.168.1.5", 403),
        ("fe80::1%wlan0", 403),
        ("2a00:1:2:3::9", 403),
        ("2a00:1:2:4::9", None),
    ],
)
def test_by_ipv6_this_computer_scores_its_network_watches_and_the_internet_gets_nothing(
    in_process, monkeypatch, peer, status
):
    client = in_process()._appliance.app.test_client()
    own = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP(("2a00:1:2:3::1", 0, 0), 64, "wlan0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [own])
    client.environ_base["REMOTE_ADDR"] = peer
    assert client.get("/api/state").status_code == (200 if status else 403)
    assert client.post("/api/games", json={"players": ["Ann", "Bob"]}).status_code == (status or 403)
