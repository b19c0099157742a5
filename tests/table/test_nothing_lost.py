"""Power cuts, full disks and damage, against the real server process."""

import resource
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from cribpi.storage import backups, schema
from tests.support.programs import need_linux_compiler
from tests.support.serving import eventually
from tests.support.talk import DEAL

HERE = Path(__file__).parent
PEG = {"type": "peg", "seat": 0, "points": 1}
# With no file allowed to grow, every write fails as it does on a full disk. Output goes nowhere for the same reason.
NO_ROOM = """
import click, resource, logging
logging.disable()
echo = click.echo
def echo_with_room(*words, **options):
    resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1)); echo(*words, **options); resource.setrlimit(resource.RLIMIT_FSIZE, (0, -1))
click.echo = echo_with_room
resource.setrlimit(resource.RLIMIT_FSIZE, (0, -1))
"""
BACKUPS_ONLY_AT_A_STOP = "from cribpi.storage import backups; backups.GIVE_WAY_SECONDS = 600"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit.")


def room(server, size):
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, -1))


def fault_codes(server):
    return [fault["code"] for fault in server.state()["faults"]]


def edit(path, sql):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(sql)


@pytest.mark.parametrize(("syncing", "all_survive"), [(None, True), ("NORMAL", False)])
def test_every_answered_tap_survives_a_power_cut_where_weaker_syncing_loses_them(
    serve, tmp_path, syncing, all_survive
):
    subprocess.run(
        [need_linux_compiler(), "-shared", "-fPIC", HERE / "power_cut.c", "-o", tmp_path / "cut.so", "-ldl"],
        check=True,
    )
    (survives := tmp_path / "after" / "data").mkdir(parents=True)
    env = {
        "LD_PRELOAD": str(tmp_path / "cut.so"),
        "LIVE": str(tmp_path / "before"),
        "SURVIVES": str(survives),
    }
    weaken = f"from cribpi.storage import database; database.SYNCHRONOUS = {syncing!r}" if syncing else ""
    server = serve(folder=tmp_path / "before", env=env, prelude=weaken)
    server.new_game()
    answered = server.act(*[PEG] * 30)
    server.kill()
    assert list(survives.iterdir())
    after = serve(folder=tmp_path / "after").state()
    assert (after == answered) if all_survive else (after["revision"] < answered["revision"])


def test_a_restart_resumes_the_game_and_a_retried_tap_counts_once_across_it(server):
    server.new_game()
    server.play(f"{DEAL} / starter 9")
    tap = server.submission(PEG)
    answered = server.ok("/api/actions", tap)
    server.kill()
    assert server.start().ok("/api/actions", tap) == answered
    assert (
        server.ok("/api/actions", {"id": "next", "after": tap["id"], "action": {"type": "undo"}})["sides"][0][
            "score"
        ]
        == 7
    )


def test_of_many_taps_on_one_revision_one_wins(server):
    server.new_game()
    taps = [server.submission(PEG) for _ in range(8)]
    with ThreadPoolExecutor(8) as phones:
        statuses = sorted(phones.map(lambda tap: server.request("/api/actions", tap).status, taps))
    assert (statuses, server.scores()) == ([200] + [409] * 7, [1, 0])


@on_linux
def test_a_full_disk_moves_no_peg_and_the_game_goes_on_once_there_is_room(server):
    server.new_game()
    before, tap = server.act(PEG), server.submission(PEG)
    eventually(lambda: server.pixels()[0] != "#000000")
    pixels = server.pixels()
    room(server, 0)
    for reply in (server.request("/api/actions", tap), server.request("/api/games", {"players": ["X", "Y"]})):
        assert (reply.status, "Is the disk full?" in reply.json["error"]["message"]) == (507, True)
    assert (server.state(), server.pixels()) == (before, pixels)
    assert server.request("/api/backup").body.startswith(b"SQLite format 3")
    room(server, -1)
    assert server.ok("/api/actions", tap)["sides"][0]["score"] == 2


@on_linux
@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_it_starts_on_a_full_disk_with_its_game(server, ending):
    server.new_game()
    server.act(PEG)
    getattr(server, ending)()
    server.prelude = NO_ROOM
    assert server.start().scores() == [1, 0]
    assert server.request("/api/actions", server.submission(PEG)).status == 507
    room(server, -1)
    assert server.act(PEG)["sides"][0]["score"] == 2


@on_linux
def test_even_the_first_start_may_be_on_a_full_disk(serve):
    server = serve(prelude=NO_ROOM)
    assert (server.request("/").status, fault_codes(server)) == (200, ["disk_full"])
    assert server.request("/api/games", {"players": ["X", "Y"]}).status == 507
    assert [server.request(path).status for path in ("/api/backup", "/api/matches.crib")] == [507, 507]
    room(server, -1)
    assert server.new_game()["faults"] == []
    assert server.key in server.output


@pytest.mark.thorough
def test_backups_rotate(server):
    for number in range(1, backups.KEPT + 3):
        server.new_game()
        server.play("peg Ann 121")
        eventually((server.data / "backups" / f"cribpi-{number}.db").exists)
    server.stop()
    assert sorted(path.name for path in (server.data / "backups").iterdir()) == [
        f"cribpi-{n}.db" for n in range(3, 8)
    ]


@pytest.mark.sweep
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"rubbish" * 999,
        lambda data: b"",
        lambda data: data[:1],
        lambda data: data[:9000],
        lambda data: data[:8192].ljust(len(data), b"\xff"),
        lambda data: data.replace(b"tallies TEXT", b"tellies TEXT"),
        lambda data: data[:47] + b"\xfb" + data[48:],
        lambda data: data[:63] + b"\x00" + data[64:],
        lambda data: data[:18] + b"\xfd" + data[19:],
    ],
    ids=[
        "overwritten",
        "emptied",
        "one byte",
        "cut short",
        "bad pages",
        "column",
        "schema format",
        "version",
        "read-only",
    ],
)
def test_a_damaged_database_is_set_aside_and_what_cannot_be_read_comes_from_the_newest_good_backup(
    serve, damage, request
):
    server = serve(prelude=BACKUPS_ONLY_AT_A_STOP)
    server.new_game()
    server.act(PEG)
    lost = server.restart().act(PEG)
    server.stop()
    damaged = damage((server.data / "cribpi.db").read_bytes())
    for path in (server.data / "cribpi.db", server.data / "backups" / "cribpi-2.db"):
        path.write_bytes(damaged)
    state = server.start().state()
    kept = 2 if request.node.callspec.id in ("column", "schema format", "version", "read-only") else 1
    assert (state["sides"][0]["score"], state["revision"] > lost["revision"]) == (kept, True)
    assert "cribpi.db.damaged-1" in state["faults"][0]["message"]
    assert (server.data / "cribpi.db.damaged-1").read_bytes() == damaged
    assert server.act(PEG)["sides"][0]["score"] == kept + 1


def test_damage_with_no_backup_starts_afresh_and_says_so(server):
    revision = server.new_game()["revision"]
    server.stop()
    shutil.rmtree(server.data / "backups")
    (server.data / "cribpi.db").write_bytes(b"rubbish" * 999)
    assert (fault_codes(server.start()), server.state()["revision"] > revision) == (["no_backup"], True)


def test_one_unreadable_game_hides_no_other(server):
    for _ in range(2):
        server.new_game()
        server.play(f"{DEAL} / peg Ann 121")
    server.stop()
    edit(server.data / "cribpi.db", "UPDATE log SET command = x'ff7b' WHERE match = 2 AND place = 3")
    assert (fault_codes(server.start()), server.state()["phase"]) == (["unreadable_match"], "setup")
    pages = ["/history", "/history/1", "/players/1", "/new", "/api/results.csv", "/history/2"]
    assert [server.request(page).status for page in pages] == [200] * 5 + [422]
    assert server.request("/api/matches.crib").body.count(b"Players:") == 1
    assert server.new_game()["faults"] == []


def test_backup_while_running_and_restore_with_a_revision_that_only_rises(server, tmp_path):
    server.new_game()
    server.act(PEG)
    assert server.command("backup", tmp_path / "saved.db").returncode == 0
    revisions = [server.act(PEG, PEG)["revision"]]
    assert "Another cribpi" in server.command("restore", tmp_path / "saved.db").stderr
    for _ in range(2):
        server.kill()
        assert "cribpi.db.replaced" in server.command("restore", tmp_path / "saved.db").stdout
        assert server.start().scores() == [1, 0]
        revisions += [server.state()["revision"], server.act(PEG)["revision"]]
    assert revisions == sorted(set(revisions))


def test_a_file_that_is_no_backup_restores_nothing(server, tmp_path):
    server.new_game()
    server.stop()
    (tmp_path / "letter.db").write_text("Dear Ann")
    assert "not a whole cribpi backup" in server.command("restore", tmp_path / "letter.db").stderr
    assert server.start().state()["phase"] == "starter"


def test_a_database_from_a_newer_version_is_refused_untouched(server):
    server.new_game()
    server.stop()
    edit(server.data / "cribpi.db", f"PRAGMA user_version = {len(schema.MIGRATIONS) + 1}")
    before = {path: path.read_bytes() for path in server.data.rglob("*") if path.is_file()}
    refusal = server.command("serve", "--simulate", "--host", "127.0.0.1", "--port", "0")
    assert (refusal.returncode, "newer cribpi" in refusal.stderr, refusal.stderr.count("\n")) == (1, True, 1)
    assert {path: path.read_bytes() for path in server.data.rglob("*") if path.is_file()} == before


def test_a_second_server_on_the_same_folder_is_refused(server):
    refusal = server.command("serve", "--simulate", "--host", "127.0.0.1", "--port", "0")
    assert (refusal.returncode, refusal.stderr) == (
        1,
        f"Error: Another cribpi is using {server.data}. Stop it first.\n",
    )
    assert server.new_game()["revision"] == 1


def test_a_clock_that_runs_backwards_changes_no_order(serve):
    backwards = "import itertools, time; ticks = itertools.count(2e9, -86400); time.time = lambda: max(next(ticks), 0)"
    server = serve(prelude=backwards)
    for points in (1, 2, 3):
        server.new_game()
        server.play(f"peg Bob {points} / peg Ann 121")
    rows = [
        line.split(",")
        for line in server.restart().request("/api/results.csv").body.decode().splitlines()[2::2]
    ]
    dates = [row[0] for row in rows]
    assert (dates == sorted(set(dates), reverse=True), [row[5] for row in rows]) == (True, ["1", "2", "3"])
    assert server.scores() == [121, 3]


def test_taps_lost_from_a_damaged_log_are_not_lost_silently(server):
    server.new_game()
    revision = server.act(*[PEG] * 20)["revision"]
    server.kill()
    log = bytearray((server.data / "cribpi.db-wal").read_bytes())
    log[len(log) * 2 // 3] ^= 0xFF
    (server.data / "cribpi.db-wal").write_bytes(log)
    state = server.start().state()
    assert (state["sides"][0]["score"] < 20, state["revision"] > revision) == (True, True)
    assert fault_codes(server) == ["went_back"]


@pytest.mark.thorough
def test_the_phones_hear_of_a_recovery_that_a_command_made(server):
    server.new_game()
    server.act(PEG)
    server.stop()
    (server.data / "cribpi.db").write_bytes(b"rubbish" * 999)
    assert "Players: Ann, Bob" in server.command("export").stdout
    assert fault_codes(server.start()) == ["restored"]
    assert server.new_game()["faults"] == server.restart().state()["faults"] == []


def test_a_bad_byte_in_a_name_shuts_no_page(server):
    server.new_game()
    server.stop()
    edit(server.data / "cribpi.db", "UPDATE players SET name = CAST(x'41ff' AS TEXT) WHERE id = 1")
    server.start()
    assert [server.request(page).status for page in ("/", "/new", "/players")] == [200] * 3
