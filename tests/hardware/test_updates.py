"""An update from a phone: real servers, the real updater and installer, and a git source. Only systemd and pip are stand-ins."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from cribpi.board.updates import changes_since
from cribpi.storage.folder import Folder
from cribpi.storage.store import OnTrial, Store
from tests.support.fake_pi import fake_pi, write
from tests.support.serving import Client, eventually
from tests.support.stand_ins import stand_ins

HARDWARE = Path(__file__).parents[2] / "hardware"
# A version is the real program after a few lines of its own.
PIP = 'for package; do :; done; cp "$package/version.py" "$(dirname "$0")"'
SYSTEMCTL = """
[ "$1" != --no-ask-password ] || shift
[ "$2" != --no-block ] || set -- "$1" "$3"
is_running() { grep -qs '^State:.[^Z]' "/proc/$(cat "$STUBS/service.pid")/status"; }
case "$1 $2" in
  "start cribpi")
    if is_running; then exit; fi
    setsid "$STUBS/python" "$ROOT/opt/cribpi/current/bin/version.py" serve --installed --host 127.0.0.1 --port "$PORT" --data "$ROOT/var/lib/cribpi" >>"$STUBS/journal" 2>&1 9<&- &
    echo $! >"$STUBS/service.pid" ;;
  "stop cribpi") if is_running; then kill "$(cat "$STUBS/service.pid")"; fi; while is_running; do /bin/sleep 0.05; done ;;
  "show cribpi") if is_running; then echo 0; else echo 9; fi ;;
  "start cribpi-update@"*)
    what=${2#*@} && what=${what%.service} && mkdir "$ROOT/run/cribpi-update-$what"
    setsid "$STUBS/updater" "$what" >>"$STUBS/journal" 2>&1 &
    echo $! >"$STUBS/updater.pid" ;;
esac
"""
UPDATER = '"$STUBS/python" -m cribpi_bridge.updater "$1"; rm -r "$ROOT/run/cribpi-update-$1"'
ADD_A_MIGRATION = "from cribpi.storage.schema import MIGRATIONS; MIGRATIONS.append({!r})"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The installer needs GNU tools.")


class Board(Client):
    def __init__(self, folder):
        self.root, self.source, self.stubs = (
            fake_pi(folder / "pi", "pi4"),
            folder / "source",
            folder / "stubs",
        )
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        own = stand_ins(self.stubs, self.root, pip=PIP, systemctl=SYSTEMCTL, updater=UPDATER)
        self.env = os.environ | own | {"PORT": str(self.port)}

    def publish(self, version, change=""):
        shutil.rmtree(self.source, ignore_errors=True)
        shutil.copytree(HARDWARE, self.source / "hardware")
        write(self.source / "cribpi/__init__.py", f'__version__ = "{version}"\n')
        write(
            self.source / "CHANGELOG.md",
            f"# Changelog\n\n## {version}\n\n- **Shinier** <pegs>.\n\n## 0.1.0\n\nOld news.\n",
        )
        program = f"import cribpi; cribpi.__version__ = {version!r}\n{change}\nfrom cribpi.cli import main; main()\n"
        write(self.source / "version.py", program)
        for command in (
            "init -q",
            "add -A",
            "-c user.name=a -c user.email=a@localhost commit -qm a --no-gpg-sign",
        ):
            subprocess.run(["git", *command.split()], cwd=self.source, check=True)

    def run(self, *command):
        subprocess.run(command, env=self.env, check=True, stdout=subprocess.DEVNULL)

    def page(self):
        with suppress(OSError):
            return self.request("/maintenance/update").body.decode()
        return ""

    def ask(self, what):
        self.ok("/maintenance/update", {"to": what})

    def page_at_the_end(self):
        eventually(lambda: not list(self.root.glob("run/cribpi-update-*")), 120)
        return eventually(self.page)

    def games(self):
        assert not [fault for fault in self.state()["faults"] if fault["part"] == "storage"]
        return self.request("/api/matches.crib").body

    def pull_the_plug(self):
        for file in sorted(self.stubs.glob("*.pid"), reverse=True):
            with suppress(ProcessLookupError):
                os.killpg(int(file.read_text()), signal.SIGKILL)
            file.unlink()
        for folder in self.root.glob("run/cribpi-update-*"):
            shutil.rmtree(folder)


@pytest.fixture
def board(tmp_path):
    board = Board(tmp_path)
    try:
        board.publish("90.0.0")
        board.run(board.source / "hardware/install.sh", "--source", board.source.as_uri())
        board.new_game()
        board.play("peg Bob 100 / peg Ann 121")
        yield board
    finally:
        board.pull_the_plug()


def test_it_shows_what_is_new_waits_for_the_game_and_keeps_the_games(board):
    board.publish("90.1.0")
    assert "Update to" not in board.page() and "updater" not in (board.stubs / "calls").read_text().replace(
        ".updater", ""
    )
    board.ask("check")
    assert "Shinier &lt;pegs&gt;." in (page := board.page_at_the_end()) and "Old news" not in page
    assert board.request("/maintenance/update", {"to": "install", "source": "file:///tmp"}).status == 400
    board.new_game()
    board.play("peg Ann 5")
    board.ask("install")
    eventually(lambda: "Waiting for the game" in board.page())
    board.play("peg Ann 116")
    before = board.games()
    assert "has version 90.1.0" in board.page_at_the_end() and board.games() == before
    board.new_game()


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("change", "words"),
    [
        (ADD_A_MIGRATION.format("DELETE FROM places; DELETE FROM results"), "the old one is back"),
        (ADD_A_MIGRATION.format("INSERT INTO results SELECT * FROM results"), "the old one is back"),
        ("raise RuntimeError", "did not start"),
    ],
    ids=["loses games", "migration fails", "cannot start"],
)
def test_a_bad_release_is_rolled_back_with_the_database(board, change, words):
    before = board.games()
    board.publish("90.1.0", change)
    board.ask("install")
    page = board.page_at_the_end()
    assert (words in page, "has version 90.0.0" in page, board.games()) == (True, True, before)
    board.new_game()


@pytest.mark.thorough
def test_a_power_cut_during_the_trial_brings_the_old_version_back(board):
    stall = "import cribpi.appliance as a, time; a.Appliance.run = lambda _: time.sleep(600)"
    before = board.games()
    board.publish("90.1.0", ADD_A_MIGRATION.format("CREATE TABLE newer (id)") + "\n" + stall)
    board.ask("install")
    eventually(lambda: (board.stubs / "journal").read_text().count("cribpi is running") == 2)
    board.pull_the_plug()
    board.run(
        board.root / "opt/cribpi/rollback/new/bin/python",
        "-m",
        "cribpi_bridge.updater",
        "roll-back",
        "--booting",
    )
    board.run("systemctl", "start", "cribpi")
    assert "was cut off" in eventually(board.page) and board.games() == before


@pytest.mark.thorough
def test_a_source_that_cannot_be_reached_is_named(board):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        write(board.root / "opt/cribpi/source", f"https://127.0.0.1:{closed.getsockname()[1]}/cribpi.git")
        board.ask("check")
        assert "cannot reach the internet" in board.page_at_the_end()


def test_a_version_on_trial_takes_no_tap_until_it_is_kept(tmp_path):
    (trial := tmp_path / "rollback").mkdir()
    store = Store(Folder(tmp_path / "data"), trial)
    with pytest.raises(OnTrial), store.writing():
        pass
    trial.rmdir()
    with store.writing():
        store.close()


def test_versions_are_compared_as_numbers():
    assert changes_since("# Log\n\n## 0.10.0\n\nTen.\n\n## 0.9.0\n\nNine.\n", "0.9.0") == "## 0.10.0\n\nTen."


@pytest.mark.thorough
def test_a_release_that_loses_games_is_refused_even_if_the_old_one_was_not_running(board):
    board.new_game()
    board.play("peg Ann 121")
    before = board.games()
    board.run("systemctl", "stop", "cribpi")
    board.publish("90.1.0", ADD_A_MIGRATION.format("DELETE FROM places; DELETE FROM results"))
    with pytest.raises(subprocess.CalledProcessError):
        board.run(board.source / "hardware/install.sh")
    assert "has version 90.0.0" in eventually(board.page) and board.games() == before


@pytest.mark.thorough
def test_ctrl_c_during_the_trial_brings_the_old_version_back(board):
    board.publish("90.1.0", "import time; time.sleep(600)")
    with subprocess.Popen(
        [board.source / "hardware/install.sh"], env=board.env, start_new_session=True
    ) as installer:
        eventually(
            lambda: (
                (board.stubs / "calls").read_text().rpartition("stop cribpi")[2].count("show cribpi")
                and (board.root / "opt/cribpi/rollback").exists()
            )
        )
        os.killpg(installer.pid, signal.SIGINT)
    assert "has version 90.0.0" in eventually(board.page)
    board.new_game()
