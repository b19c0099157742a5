import json
import os
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from cribpi import __version__
from cribpi.cli import main
from tests.support.programs import need
from tests.support.serving import Client, cribpi, eventually, new_interpreter

GAME = Path(__file__).parents[1] / "games" / "every-line.crib"
BROKEN_OFF = {
    # It promises more bytes than it sends.
    "backup": """
import flask; from cribpi_web.api import transfers
transfers.send_file = lambda *_: flask.Response([b"SQLite format 3"], headers={"Content-Length": 9999})
""",
    # It is stopped after the first match, and goes on to the second once the database has closed.
    "export": """
import atexit, os, threading, time; from cribpi.archive import exporter; from cribpi_web.api import transfers
transfers.PIECES_A_TURN, closed, export = 1, threading.Event(), exporter.export_cache.body_of
atexit.register(lambda: (closed.set(), time.sleep(0.5)))
exporter.export_cache.body_of = lambda database, match: (match == 2 and (os.kill(os.getpid(), 15), closed.wait()), export(database, match))[1]
""",
}


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), **options)


def test_help_and_version():
    assert run("--version").output == f"cribpi {__version__}\n"
    for name in main.commands:
        assert run(name, "--help").output.startswith(f"Usage: cribpi {name}")


def test_score_as_json():
    assert json.loads(run("score", "2H", "4H", "6H", "8H", "QS", "--json").output)["total"] == 4
    assert json.loads(run("score", "2h4h6h8h", "dama", "pik", "--json", "--crib").output)["total"] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_score_a_line_at_a_time(encoding):
    done = cribpi(
        "score", "-", input="5♣ 5D 5S JH 5H\r\n\r\n4-4-5-5-6\r\n5 5\r\n".encode(encoding), text=False
    )
    assert (done.stdout.split(), done.returncode) == ([b"29", b"24"], 1)
    assert done.stderr.startswith(b"Error: Line 4: Give five cards")


def test_discard_as_json_is_best_first_and_not_rounded():
    throws = json.loads(run("discard", "7C 9H 5H 5C 5D JS", "--dealer", "--json").output)
    assert (len(throws), throws[0]["discard"], throws[0]["hand"]) == (
        15,
        ["7C", "9H"],
        pytest.approx(766 / 46, abs=1e-12),
    )


def test_replay_prints_the_score_sheet():
    assert "Łucja wins: Łucja 62, Uncle Bob 40" in run("replay", GAME).output
    [match] = json.loads(run("replay", GAME, "--json").output)
    assert (match["match"]["wins"], match["entries"][2]["moves"][0]["scores"][0]["kind"]) == (
        [1, 0],
        "fifteen",
    )


@pytest.mark.sweep
@pytest.mark.parametrize("running", [True, False])
def test_import_and_export_with_or_without_the_server(server, tmp_path, running):
    if not running:
        server.stop()
    (tmp_path / "bad.crib").write_text("Players: A, B\nDealer: A\nstarter 1X")
    assert "bad.crib: Line 3:" in server.command("import", GAME, tmp_path / "bad.crib").stderr
    assert server.command("export").stdout == ""
    assert [server.command("import", GAME).stdout for _ in range(2)] == [
        "Matches added: 1. Already here: 0.\n",
        "Matches added: 0. Already here: 1.\n",
    ]
    # An import that fails uses up its ids.
    server.command("export", 1 if running else 2, "--out", tmp_path / "again.crib")
    assert (tmp_path / "again.crib").read_bytes() == GAME.read_bytes()
    assert server.command("export", "7").stderr == "Error: There is no such game.\n"


@pytest.mark.parametrize(("command", "prelude"), BROKEN_OFF.items(), ids=BROKEN_OFF)
def test_a_download_that_the_server_breaks_off_replaces_no_file(serve, tmp_path, command, prelude):
    server, older = serve(prelude=prelude), tmp_path / "older"
    for _ in range(3):
        server.new_game()
        server.play("peg Ann 1")
    older.write_text("whole")
    done = server.command(command, *["--out"] * (command == "export"), older)
    assert (done.returncode, older.read_text()) == (1, "whole")
    assert done.stderr == "Error: cribpi stopped answering partway through. Try again.\n"


def test_serve_prints_its_address_and_a_qr_code(serve):
    server = serve(launch=new_interpreter)
    assert f"http://127.0.0.1:{server.port}/join?key=" in server.output
    assert server.output.count("█") > 200


def test_a_busy_port_or_an_unwritable_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    serve = ["serve", "--simulate", "--host", "127.0.0.1", "--port"]
    with socket.create_server(("127.0.0.1", 0)) as busy:
        taken = cribpi(*serve, busy.getsockname()[1], "--data", tmp_path / "data")
    unwritable = cribpi(*serve, 0, "--data", tmp_path / "file" / "data")
    for done, words in ((taken, "is already in use"), (unwritable, "Cannot write to")):
        assert (done.returncode, done.stderr.count("\n"), words in done.stderr) == (1, 1, True)


@pytest.mark.parametrize(
    ("answers", "advice"),
    [
        ("red green blue y y", "All is well."),
        ("green red blue y y", 'Set colour_order = "RGB"'),
        ("blue red green y y", 'Set colour_order = "RBG"'),
        ("red red other y y", "check the ground"),
        ("red green blue n y", "set reverse = true"),
        ("red green blue y n", "spare_at_turns"),
    ],
)
def test_the_selftest_turns_what_the_builder_saw_into_a_setting(answers, advice, monkeypatch):
    monkeypatch.setattr("cribpi.cli.selftest.SECONDS_A_HOLE", 0)
    result = run("selftest", "--simulate", input=answers.replace(" ", "\n") + "\n")
    assert (advice in result.output, result.exit_code) == (True, advice != "All is well.")


def test_the_simulated_selftest_shows_what_it_asks_about(monkeypatch):
    monkeypatch.setattr("cribpi.cli.selftest.SECONDS_A_HOLE", 0)
    shown = run("selftest", "--simulate", input="red\ngreen\nblue\ny\ny\n").output.replace(" ", "")
    rows = [line[:10] for line in shown.splitlines() if len(line) == 30 and "·" in line]
    assert rows[::4] == ["RRRRR·····", "GGGGG·····", "BBBBB·····", "Www·······", "····W····W"]


def test_the_selftest_lights_every_hole_at_low_current_and_ends_dark(tmp_path, monkeypatch):
    monkeypatch.setattr("cribpi.cli.selftest.SECONDS_A_HOLE", 0.01)
    with socket.socket(type=socket.SOCK_DGRAM) as wled:
        wled.bind(("127.0.0.1", 0))
        wled.settimeout(30)
        (tmp_path / "s.toml").write_text(
            f'[strip]\ndriver = "ddp"\naddress = "127.0.0.1:{wled.getsockname()[1]}"'
        )
        with ThreadPoolExecutor(1) as thread:
            done = thread.submit(run, "selftest", "--yes", "--config", tmp_path / "s.toml")
            frames = list(iter(lambda: wled.recv(2000)[10:], bytes(360)))
    alone = {frame.index(24) // 3 for frame in frames if frame.count(0) == 357 and 24 in frame}
    assert (done.result().exit_code, alone) == (0, set(range(120)))
    assert max(map(sum, frames)) * 20 / 255 <= 200


def test_the_selftest_names_a_missing_strip_and_a_running_server(server, tmp_path):
    (tmp_path / "s.toml").write_text(f'[strip]\ndevice = "{tmp_path}/spidev"')
    assert "SPI is switched off" in run("selftest", "--config", tmp_path / "s.toml").output
    assert "Stop it first" in run("selftest", "--config", tmp_path / "s.toml", "--data", server.data).output


@pytest.mark.parametrize(
    ("layout", "holes", "pitch"), [("classic", 120, 10), ("long", 242, 1000 / 144), ("panel", 242, 10)]
)
def test_the_svg_template_is_full_size(tmp_path, layout, holes, pitch):
    run("template", "--layout", layout, "--out", tmp_path / "t.svg")
    svg = ElementTree.parse(tmp_path / "t.svg").getroot()
    xs = [float(circle.get("cx")) for circle in svg.iterfind(".//{*}circle[@class='hole']")]
    assert (len(xs), xs[29] - xs[0]) == (holes, pytest.approx(29 * pitch, abs=0.01))
    assert svg.get("width") == svg.get("viewBox").split()[2] + "mm"


@pytest.mark.parametrize(("paper", "size"), [("a4", "841.89 x 595.28"), ("Letter", "792 x 612")])
def test_the_pdf_template_is_tiled_to_scale(tmp_path, paper, size):
    pdf = tmp_path / "t.pdf"
    run("template", "--out", pdf, "--paper", paper, "--leds-per-metre", 60)
    assert re.search(
        f"Pages: +3\n.*{size}",
        subprocess.check_output([need("pdfinfo", "poppler-utils"), pdf], text=True),
        re.S,
    )
    words = subprocess.check_output(["pdftotext", "-bbox", "-l", "1", pdf, "-"], text=True)
    middle = {
        text: (float(left) + float(right)) / 2
        for left, right, text in re.findall(r'xMin="(\S+)".*xMax="(\S+)".*>(\d+)<', words)
    }
    assert (middle["10"] - middle["5"]) * 25.4 / 72 == pytest.approx(5 * 1000 / 60, abs=0.1)
    assert "100" in middle


def test_a_template_too_large_to_print_is_refused_and_a_layout_may_end_in_capitals(tmp_path):
    classic = (Path(__file__).parents[2] / "cribpi/board/layouts/classic.toml").read_text(encoding="utf-8")
    (tmp_path / "far.TOML").write_text(
        classic.replace("start = [0, 0]", "start = [1000, -1000]"), encoding="utf-8"
    )
    assert (
        "6500 mm each way at most"
        in run("template", "--layout", tmp_path / "far.TOML", "--out", tmp_path / "t.pdf").output
    )


@pytest.mark.thorough
def test_the_demo_plays_until_somebody_taps_and_leaves_nothing_behind(tmp_path):
    quick = (
        "from cribpi import demo; demo.seconds_before = lambda _: 0.05; from cribpi.cli import main; main()"
    )
    command, client = [sys.executable, "-c", quick, "demo", "--host", "127.0.0.1", "--port", "0"], Client()
    (scratch := tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"TMPDIR": str(scratch)}
    ) as demo:
        try:
            client.port = int(re.search(r":(\d+)", demo.stdout.readline())[1])
            eventually(lambda: any(client.scores()))
            assert client.request("/api/results.csv").body.count(b"\n") >= 25
            eventually(
                lambda: client.request("/api/actions", client.submission({"type": "undo"})).status == 200
            )
            revision = client.state()["revision"]
            time.sleep(0.5)
            assert client.state()["revision"] == revision
        finally:
            demo.terminate()
    assert (demo.returncode, list(scratch.iterdir()), (tmp_path / "XDG_DATA_HOME").exists()) == (0, [], False)
