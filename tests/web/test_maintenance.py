"""The owner's pages for the board itself."""

import logging
import socket
import time
from contextlib import suppress

import pytest

from tests.support.fake_pi import fake_pi, write
from tests.support.serving import PATIENCE, eventually


def fit(server, path="", **parts):
    """Returns once the board has restarted."""
    old = server.ok(f"/maintenance/parts{path}", parts)["run"]

    def has_restarted():
        with suppress(OSError):
            return server.ok("/maintenance/run")["run"] != old

    eventually(has_restarted)


def test_wled_needs_no_settings_file_and_the_game_outlasts_the_restart(serve):
    server = serve(simulate=False)
    server.new_game()
    before = server.play("peg Ann 7")["entries"]
    with socket.socket(type=socket.SOCK_DGRAM) as wled:
        wled.bind(("127.0.0.1", 0))
        wled.settimeout(PATIENCE)
        fit(server, wled=f"http://127.0.0.1:{wled.getsockname()[1]}/", layout="panel")
        assert len(wled.recv(2000)) == 10 + 3 * 256
    assert (server.state()["entries"], len(server.restart().pixels())) == (before, 256)
    fit(server, "/forget")
    assert len(server.pixels()) == 120


def test_the_file_still_decides_whatever_a_phone_has_not_changed(serve):
    server = serve(settings="[buzzer]\nenabled = false")
    fit(server, buzzer=False, layout="panel", camera="none")
    server.config.write_text('[buzzer]\nenabled = true\n[strip]\nlayout = "long"')
    assert 'name="buzzer" checked' in server.restart().request("/maintenance/parts").body.decode()
    assert len(server.pixels()) == 256


@pytest.mark.parametrize(
    ("parts", "refusal"),
    [
        ({"max_milliamps": 9000}, 400),
        ({"layout": "/etc/mine.toml"}, 400),
        ({"camera": "http://127.0.0.1/video"}, 400),
        ({"wled": "my lights"}, 422),
        ({"layout": "long-3"}, 422),
        ({"buzzer": True}, 422),
    ],
)
def test_a_choice_that_is_unsafe_or_does_not_fit_changes_nothing(in_process, parts, refusal):
    server = in_process(settings="[strip]\nmax_milliamps = 300\n[buzzer]\npin = 5")
    assert server.request("/maintenance/parts", parts).status == refusal
    assert not (server.data / "parts.json").exists()


@pytest.mark.parametrize("saved", ["{", '{"buzzer": true}'])
def test_choices_that_are_damaged_or_no_longer_fit_do_not_stop_the_board(in_process, tmp_path, saved):
    write(tmp_path / "board/data/parts.json", saved)
    assert in_process(tmp_path / "board", settings="[buzzer]\npin = 5").state()["phase"] == "setup"


def test_the_checks_are_in_plain_words_and_remember_a_dip_in_the_voltage(
    in_process, tmp_path, monkeypatch, caplog
):
    root = fake_pi(tmp_path / "pi", "zero2")
    monkeypatch.setenv("CRIBPI_INSTALL_ROOT", str(root))
    write(root / "sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    write(root / "sys/class/thermal/thermal_zone0/temp", "81500\n")
    write(alarm := root / "sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n")
    server = in_process(simulate=False, constants={"cribpi_bridge.system.vital_signs.ALARM_SECONDS": 0.01})
    eventually(lambda: "too low" in caplog.text)
    alarm.write_text("0\n")
    page = server.request("/maintenance/checks").body.decode()
    for words in (
        "supply has been too weak",
        "too hot, at 81 °C",
        "not set up to drive the lights",
        "There is room",
        "no backup yet",
    ):
        assert words in page
    server.new_game()
    server.play("peg Ann 121")
    eventually(lambda: b"last backed up its games" in server.request("/maintenance/checks").body)


def test_the_report_holds_no_key_password_or_name(in_process):
    settings = (
        '[server]\nnames = ["zelda.example"]\n[camera]\nsource = "http://zelda:hunter2@127.0.0.1:1/video"'
    )
    server = in_process(settings=settings)
    server.new_game(players=["Zelda", "Quentin"])
    log = logging.getLogger("cribpi.storage.startup")
    log.warning("Lost to damage: %s %s", "match", "Zelda and Quentin")
    [handler] = (each for each in logging.root.handlers if getattr(each, "baseFilename", "").endswith("/log"))
    try:
        raise KeyError(server.key)
    except KeyError as error:
        handler.handle(
            log.makeRecord(
                "cribpi_web.app",
                logging.ERROR,
                "",
                1,
                "Exception on /Zelda",
                (),
                (KeyError, error, error.__traceback__),
            )
        )
    report = server.request("/maintenance/report.txt").body.decode()
    assert all(
        words in report
        for words in ("cribpi 0.", "max_milliamps", "Free space", "Lost to damage", "KeyError")
    )
    private = (
        "zelda",
        "quentin",
        "hunter2",
        server.key,
        server.ok("/network/label")["hotspot"]["password"],
        str(server.data),
    )
    assert [each for each in private if each.lower() in report.lower()] == []


@pytest.mark.thorough
def test_a_download_outlasts_a_pause_that_would_end_a_page(serve):
    hasty = "import cribpi_web.http.server as s; s.IDLE_SECONDS, s.VANISHED_MILLISECONDS = 1, 1000"
    server = serve(prelude=hasty)
    rows = "".join(f"2026-03-14,A{number},121,B{number},88\n" for number in range(3000))
    server.ok(
        "/api/import",
        f"Date,Player 1,Score 1,Player 2,Score 2\n{rows}".encode(),
        {"Content-Type": "application/octet-stream"},
    )
    with socket.socket() as browser:
        browser.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        browser.connect(("127.0.0.1", server.port))
        browser.sendall(b"GET /api/backup HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        time.sleep(8)
        head, _, body = browser.makefile("rb").read().partition(b"\r\n\r\n")
    assert f"Content-Length: {len(body)}\r".encode() in head and len(body) > 1_000_000


def test_a_page_from_before_a_restart_changes_nothing(in_process):
    server = in_process()
    assert server.request("/maintenance/parts?run=earlier", {"buzzer": True}).code == (409, "parts_changed")
    assert "red" not in server.request("/maintenance/lights?run=earlier&red=G&green=R").headers["Location"]
