"""Damage costs only what it hit."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from cribpi.rules.refusals import Problem
from cribpi.storage import backup_restore, backups, matches
from cribpi.storage.folder import Folder
from tests.support.boards import COUPLE, Board
from tests.support.serving import eventually
from tests.support.talk import DEAL

PAGE = 4096
WIN = f"{DEAL} / peg Ann 121"


def owners_of_pages(path):
    """Returns the table or index that each page is in, by following the file's own pointers."""
    data = path.read_bytes()
    with backups.open_untouched(path) as database:
        roots = dict(database.execute("SELECT rootpage, name FROM sqlite_master WHERE rootpage")) | {
            1: "sqlite_master"
        }

    def below(number):
        page = data[(number - 1) * PAGE :][:PAGE]
        head = page[100 * (number == 1) :]
        yield number
        if head[0] in (2, 5):  # an interior page
            cells = (int.from_bytes(head[12 + 2 * cell :][:2]) for cell in range(int.from_bytes(head[3:5])))
            for child in (*(page[at:][:4] for at in cells), head[8:12]):
                yield from below(int.from_bytes(child))

    return {number: name for root, name in roots.items() for number in below(root)}


def overwrite(path, page, junk=b"\xff" * PAGE):
    with path.open("rb+") as file:
        file.seek((page - 1) * PAGE)
        file.write(junk)


def play_of(board):
    def entries(match):
        return board.archive.match(match).history.entries

    return {match.id: (entries(match.id), match.results) for match in board.archive.everything()}


def held_by(board):
    on_table = board.table.now.stored
    return {
        "play": play_of(board),
        "names": board.archive.names(),
        "tally": board.archive.tallies(2),
        "left out": [match.left_out for match in board.archive.everything()],
        "on the table": on_table and on_table.id,
    }


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Twelve games are in the backup. A game, a rename, a tally, a note and a game on the table came after it."""
    folder = tmp_path_factory.mktemp("evening") / "data"
    with closing(Board(folder)) as board:
        board.store.backups.close()
        for _ in range(12):
            board.play(WIN, COUPLE, wins=(100, 90), dealer=1)
        backup, backed_up = board.back_up(), held_by(board)
        board.play(WIN, ("Cy", "Bob"), dealer=1)
        board.archive.rename(1, "Mum")
        board.archive.set_tally([1, 2], (214, 209))
        board.archive.leave_out(2, 1, True)
        board.play(DEAL, ("Mum", "Bob"), dealer=1)
        whole = held_by(board)
    shutil.rmtree(folder / "backups", ignore_errors=True)
    (folder / "backups").mkdir()
    shutil.copy(backup, folder / "backups" / "cribpi-1.db")
    return folder, whole, backed_up


def readable_commands(path, match):
    """Counts them one at a time, in a way that shares nothing with the repair."""
    with backups.open_untouched(path) as database:
        for place in range(1000):
            try:
                if not database.execute(
                    "SELECT 1 FROM log WHERE match = ? AND place = ?", (match, place)
                ).fetchone():
                    return place
            except sqlite3.DatabaseError:
                return place
    raise AssertionError("no end")


@pytest.mark.sweep
@pytest.mark.parametrize(
    "junk", [b"\xff" * PAGE, bytes(PAGE), Random(1).randbytes(PAGE)], ids=["ones", "zeros", "noise"]
)
def test_with_each_page_overwritten_in_turn_only_what_was_on_it_alone_is_lost_and_that_is_said(
    evening, tmp_path, junk
):
    folder, whole, backed_up = evening
    owners, costs = owners_of_pages(folder / "cribpi.db"), {}
    for page in range(1, (folder / "cribpi.db").stat().st_size // PAGE + 1):
        copy = shutil.copytree(folder, tmp_path / str(page))
        overwrite(copy / "cribpi.db", page, junk)
        expected, owner = whole | {"play": dict(whole["play"])}, owners.get(page)
        if owner == "log":
            for match in (13, 14):
                entries, results = whole["play"][match]
                kept = entries[: readable_commands(copy / "cribpi.db", match)]
                expected["play"][match] = kept, results if kept == entries else []
        elif owner == "matches":
            expected |= {"play": backed_up["play"], "left out": whole["left out"][:12], "on the table": None}
        elif owner == "players":
            expected["names"] = backed_up["names"] | {3: "Cy"}
        elif part := {"wood": "tally", "left_out": "left out"}.get(owner):
            expected[part] = backed_up[part] + [frozenset()] * 2 * (owner == "left_out")
        with closing(Board(copy)) as board:
            assert held_by(board) == expected, (page, owner)
            assert backups.is_good(board.back_up()), (page, owner)
            said = " ".join(fault.text for fault in board.table.now.faults)
            assert expected == whole or ("repaired" in said and "Nothing was lost" not in said), (page, owner)
            board.play("peg Ann 121", ("Mum", "Bob"))
        costs[owner] = costs.get(owner) or expected != whole
    assert {owner for owner, has_cost in costs.items() if has_cost} == {
        "log",
        "matches",
        "players",
        "wood",
        "left_out",
    }


@pytest.mark.sweep
@pytest.mark.parametrize("junk", [bytes(512), b"\xff" * 512], ids=["zeros", "ones"])
def test_with_the_last_sector_of_each_page_overwritten_no_game_in_the_backup_is_lost(evening, tmp_path, junk):
    folder, whole, backed_up = evening
    for page, owner in owners_of_pages(folder / "cribpi.db").items():
        copy = shutil.copytree(folder, tmp_path / str(page))
        with (copy / "cribpi.db").open("rb+") as file:
            file.seek(page * PAGE - len(junk))
            file.write(junk)
        with closing(Board(copy)) as board:
            listed = [each for each in board.archive.everything() if not isinstance(each, int)]
            play = {each.id: (board.archive.match(each.id).history.entries, each.results) for each in listed}
            assert {match: play.get(match) for match in backed_up["play"]} == backed_up["play"], (page, owner)
            said = " ".join(fault.text for fault in board.table.now.faults)
            assert play == whole["play"] or ("repaired" in said and "Nothing was" not in said), (page, owner)


@pytest.mark.parametrize("is_on", [True, False])
def test_a_restore_with_the_board_stopped_leaves_the_camera_as_it_was(tmp_path, is_on):
    with closing(Board(tmp_path / "data")) as board:
        board.table.prefer(camera=not is_on)
        backup = shutil.copy(board.back_up(), tmp_path / "backup")
        board.table.prefer(camera=is_on)
    backup_restore.restore(Folder(tmp_path / "data"), backup)
    with closing(Board(tmp_path / "data")) as board:
        assert board.table.now.preferences.camera == is_on


def test_damage_to_the_grades_costs_nothing_and_says_so(evening, tmp_path):
    folder, whole, _ = evening
    copy = shutil.copytree(folder, tmp_path / "data")
    shutil.rmtree(copy / "backups")
    overwrite(
        copy / "cribpi.db",
        next(page for page, name in owners_of_pages(copy / "cribpi.db").items() if name == "grades"),
    )
    with closing(Board(copy)) as board:
        assert (held_by(board), board.table.now.faults[0].text.endswith("Nothing was lost.")) == (whole, True)


@pytest.fixture
def large(evening, tmp_path, monkeypatch):
    """A board whose database is too large to check at the start, is backed up, and has a bad page in an old game."""
    copy = shutil.copytree(evening[0], tmp_path / "data")
    Board(copy).close()
    logs = [page for page, name in owners_of_pages(copy / "cribpi.db").items() if name == "log"]
    overwrite(copy / "cribpi.db", logs[1])
    monkeypatch.setattr(backups, "QUICK_SIZE", 0)
    monkeypatch.setattr(backups, "GIVE_WAY_SECONDS", 0)
    with closing(Board(copy)) as board:
        assert board.table.now.faults == ()
        yield board


def test_a_large_database_is_checked_and_repaired_after_the_start(large, evening):
    large.store.backups.request()
    eventually(lambda: large.table.now.faults)
    assert (held_by(large), large.table.now.faults[0].losses) == (evening[1], ())


def test_a_backup_of_a_damaged_database_can_be_restored_and_has_the_newest_games(large, there):
    large.store.backups.close()
    for _ in range(3):
        large.play("peg Ann 121", COUPLE)
    there.store.restore(large.back_up())
    assert (len(there.results), play_of(there)) == (17, play_of(large))


def test_damage_that_a_page_comes_upon_is_repaired_without_a_restart(large, evening):
    with pytest.raises(Problem):
        matches.load_match(large.store.database, 1)
    eventually(lambda: large.table.now.faults)
    assert held_by(large) == evening[1]
    assert large.play("peg Ann 1") == 14


def test_a_repair_that_is_cut_off_is_finished_at_the_next_start(evening, tmp_path, monkeypatch):
    copy = shutil.copytree(evening[0], tmp_path / "data")
    overwrite(copy / "cribpi.db", 1)
    monkeypatch.setattr(
        "cribpi.storage.startup._set_aside", lambda *_: (copy / "cribpi.db").rename(copy / "gone") and 1 / 0
    )
    with pytest.raises(ZeroDivisionError):
        Board(copy)
    monkeypatch.undo()
    with closing(Board(copy)) as board:
        assert held_by(board) == evening[1]
