"""Large bodies, and restoring from a phone."""

import json
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.serving import PATIENCE, STRANGER, eventually
from tests.table.test_nothing_lost import NO_ROOM, on_linux

FILE = {"Content-Type": "application/octet-stream"}


def begin_sending(server, path, size, host="127.0.0.1"):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    kind = "application/json" if path == "/api/actions" else FILE["Content-Type"]
    connection.sendall(
        f"POST {path} HTTP/1.1\r\nHost: {host}\r\nContent-Type: {kind}\r\nContent-Length: {size}\r\n\r\n".encode()
    )
    return connection


def test_a_body_is_refused_from_its_headers_with_its_own_limit(server):
    for path, size, host, status, words in (
        ("/api/restore", 280 << 20, "cribpi.local", 403, "must join"),
        ("/api/join", 280 << 20, "cribpi.local", 415, "Send JSON"),
        ("/nowhere/../api/x", 280 << 20, "cribpi.local", 404, ""),
        ("/api/actions", 500_000, "127.0.0.1", 413, "larger than 64 KB"),
        ("/api/import", 280 << 20, "127.0.0.1", 413, "larger than 256 MB"),
        ("/camera/photo", 9 << 20, "127.0.0.1", 413, "larger than 8 MB"),
        ("/api/restore", 1 << 50, "127.0.0.1", 507, "The board has room for a file of"),
    ):
        with begin_sending(server, path, size, host) as connection, connection.makefile("rb") as answer:
            head, _, body = answer.read().partition(b"\r\n\r\n")
        assert int(head.split()[1]) == status, path
        assert not words or words in json.loads(body)["error"]["message"]


def test_a_client_that_sends_all_before_it_reads_still_gets_the_answer(server):
    assert server.request("/api/import", bytes(30 << 20), FILE | STRANGER).code == (403, "not_joined")
    chunked = server.send(
        "POST", "/api/actions", iter([b" " * 50_000] * 200), {"Content-Type": "application/json"}
    )
    assert chunked.code == (413, "too_large")
    game = b"Players: Ann, Bob\nDealer: Bob\n" + b"# remark\n" * 20_000
    assert server.send("POST", "/api/import", iter([game, b"peg Ann 121"]), FILE).json["added"] == 1


def test_a_kill_leaves_no_upload_behind(server):
    before = set(server.data.rglob("*"))
    with begin_sending(server, "/api/restore", 1 << 20) as connection:
        connection.sendall(bytes(500_000))
        eventually((server.data / "cribpi-scratch").exists)
        (server.data / "cribpi-scratch" / "backup").touch()  # as a restore that had got further would have
        server.kill()
    assert set(server.start().data.rglob("*")) - before <= {server.data / "backups"}


@on_linux
def test_a_disk_that_fills_during_an_upload_is_named(serve):
    server = serve(prelude="import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))")
    assert server.request("/api/restore", bytes(9 << 20), FILE).code == (507, "not_saved")
    assert server.new_game()["phase"] == "starter"


@on_linux
def test_when_a_full_disk_blocks_an_upgrade_no_page_says_that_there_are_no_games(serve, tmp_path):
    (tmp_path / "old" / "data").mkdir(parents=True)
    (tmp_path / "old/data/cribpi.db").write_bytes(
        (Path(__file__).parents[1] / "release/0.2.0/cribpi.db").read_bytes()
    )
    server = serve(folder=tmp_path / "old", prelude=NO_ROOM)
    for page in ("/history", "/players", "/api/results.csv", "/api/matches.crib"):
        assert b"The games are safe" in server.request(page).body, page


def test_a_backup_with_an_unreadable_game_is_restored_and_says_so(in_process, tmp_path):
    server = in_process()
    for _ in range(2):
        server.new_game()
        server.play("peg Ann 121")
    (tmp_path / "backup").write_bytes(server.request("/api/backup").body)
    with closing(sqlite3.connect(tmp_path / "backup")) as backup, backup:
        backup.execute("UPDATE log SET command = 'rubbish' WHERE match = 1")
    [fault] = server.ok("/api/restore", (tmp_path / "backup").read_bytes(), FILE)["faults"]
    assert fault["message"].endswith("Unreadable: 1.")
    server.stop()
    assert "Unreadable: 1." in server.command("restore", tmp_path / "backup").stderr


@pytest.mark.parametrize("by_command", [False, True])
def test_what_a_restore_replaced_is_put_back_by_phone(server, tmp_path, by_command):
    (tmp_path / "empty").write_bytes(server.request("/api/backup").body)
    server.new_game()
    server.play("peg Ann 121")
    if by_command:
        server.kill()
        server.command("restore", tmp_path / "empty")
        server.start()
    else:
        assert (
            "can be put back" in server.ok("/api/restore?say", (tmp_path / "empty").read_bytes(), FILE)["say"]
        )
    assert (server.state()["phase"], b"1 finished game" in server.request("/history/put-back").body) == (
        "setup",
        True,
    )
    server.ok("/records/put-back/games/1", {})
    assert (server.scores(), server.request("/records/put-back/games/1", {}).status) == ([121, 0], 404)
