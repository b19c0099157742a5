"""Damage to one game, or to one of the small files, stays small."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cribpi.rules import actions as do
from cribpi.rules.setup import Setup
from cribpi.storage import backup_restore
from cribpi.storage.folder import Folder, FolderError
from tests.support.tables import open_table
from tests.support.talk import DEAL, submit
from tests.table.test_nothing_lost import NO_ROOM, on_linux

PAGES = (
    "/",
    "/new",
    "/history",
    "/history/1",
    "/history/2",
    "/players",
    "/players/1",
    "/api/results.csv",
    "/api/matches.crib",
)


@pytest.mark.thorough
def test_no_wrong_character_in_a_stored_game_shuts_a_page(server):
    for _ in range(2):
        server.new_game()
        server.play(f"{DEAL} / peg Ann 121")
    with closing(sqlite3.connect(server.data / "cribpi.db", isolation_level=None)) as database:
        for table, column, row in (
            ("results", "result", "match"),
            ("results", "tallies", "match"),
            ("matches", "setup", "id"),
        ):
            [(whole,)] = database.execute(f"SELECT {column} FROM {table} WHERE {row} = 1")
            places = [at for at, letter in enumerate(whole) if letter.isdigit() or letter in ",["][:9]
            for damaged in (whole[:at] + wrong + whole[at + 1 :] for at in places for wrong in "7."):
                database.execute(f"UPDATE {table} SET {column} = ? WHERE {row} = 1", [damaged])
                # So that the ranking is made again.
                server.ok("/api/matches/2/left-out", {"game": 1, "left_out": False})
                assert [page for page in PAGES if server.request(page).status >= 500] == [], damaged
            database.execute(f"UPDATE {table} SET {column} = ? WHERE {row} = 1", [whole])

        database.execute(
            """UPDATE results SET result = replace(result, '"winner":0', '"winner":7') WHERE match = 1"""
        )
        database.execute(
            """UPDATE matches SET setup = replace(setup, '"dealer":1', '"dealer":7') WHERE id = 1"""
        )
    server.restart()
    for page in ("/players", "/history", "/api/results.csv", "/api/matches.crib"):
        body = server.request(page).body
        assert (b"cannot be read" in body, b"Ann" in body) == (True, True), page


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "junk"), [("lock", "rubbish" * 99), ("revision", "9" * 30), ("revision", "-5")]
)
def test_junk_in_a_small_file_stops_nothing(server, name, junk):
    server.new_game()
    server.stop()
    (server.data / name).write_text(junk)
    assert server.start().play("peg Ann 1")["revision"] == server.restart().state()["revision"] == 2


def test_a_lock_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    (tmp_path / "lock").touch(0o444)
    # As for anyone but root.
    monkeypatch.setattr(os, "access", lambda path, _mode: path.stat().st_mode & 0o200)
    with pytest.raises(FolderError, match=r"lock: Permission denied"):
        Folder(tmp_path).hold()


@pytest.mark.sweep
@pytest.mark.parametrize("renames", range(1, 5))
def test_a_restore_that_is_cut_off_is_finished_at_the_next_start(server, tmp_path, monkeypatch, renames):
    server.new_game()
    server.play("peg Ann 1")
    server.command("backup", tmp_path / "saved.db")
    server.play("peg Ann 1")
    server.kill()
    allowed = iter(range(renames))
    for name in ("rename", "replace"):
        move = getattr(Path, name)
        monkeypatch.setattr(Path, name, lambda *paths, move=move: (next(allowed), move(*paths)))
    with pytest.raises(StopIteration):
        backup_restore.restore(Folder(server.data), tmp_path / "saved.db")
    assert server.start().scores() == [1, 0]
    with closing(sqlite3.connect(server.data / "cribpi.db.replaced-1")) as kept:
        assert kept.execute("SELECT count(*) FROM log").fetchone() == (2,)


@on_linux
def test_the_commands_find_a_server_that_started_on_a_full_disk(server, tmp_path):
    server.new_game()
    server.stop()
    server.prelude = NO_ROOM
    server.start()
    assert server.command("backup", tmp_path / "saved.db").returncode == 0
    assert "not running" not in server.command("join").stdout != ""


def test_a_much_amended_game_is_the_same_after_a_restart(tmp_path):
    with open_table(Folder(tmp_path / "data")) as table:
        table.start(Setup(("Ann", "Bob")))
        for command in (do.Peg(0, 1), do.Peg(1, 2), do.Peg(0, 3), do.Amend(1, actions=(do.Peg(1, 9),), through=2),
                        do.Amend(3, actions=(do.Peg(0, 4), do.Peg(0, 3))), do.Undo()):  # fmt: skip
            submit(table, command)
    with open_table(Folder(tmp_path / "data")) as table:
        scores = [
            submit(table, command).game.scores for command in (do.Redo(), do.Undo(), do.Undo(), do.Undo())
        ]
    assert scores == [(7, 9), (3, 9), (4, 2), (1, 2)]
