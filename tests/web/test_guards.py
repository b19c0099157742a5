"""What every request must pass, whoever sends it."""

import ifaddr
import pytest

from tests.support.phones import GAME, may_score
from tests.support.serving import STRANGER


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
