"""Whatever a released version stored must open, whole, in every later one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cribpi.archive.archive import Archive
from cribpi.archive.exporter import export_all
from cribpi.rules import actions as do
from cribpi.storage import schema
from cribpi.storage.folder import Folder
from cribpi.table.submissions import Seen, Submission
from tests.support.tables import open_table
from tests.support.talk import imported, submit

SAMPLES = Path(__file__).parent / "samples"
EVERY_LINE = (Path(__file__).parents[1] / "games" / "every-line.crib").read_text(encoding="utf-8")


def folder_in_format(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / "cribpi.db")) as database:
        database.executescript((SAMPLES / f"format-{version}.sql").read_text(encoding="utf-8"))
    return Folder(tmp_path)


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_a_sample_of_every_format_opens_whole(tmp_path, version):
    with open_table(folder_in_format(tmp_path, version)) as table:
        now = table.now
        assert (now.faults, now.revision, now.game.scores, now.own_count) == ((), 8, (5, 0), [1])
        assert (now.preferences.scoring, now.preferences.brightness, now.preferences.colours[0]) == (
            "suits",
            40,
            "red",
        )
        assert table.submit(Submission(do.Peg(0, 1), seen=Seen(0), id="tap-1")) is now
        assert submit(table, do.Redo()).game.scores == (5, 7)
        assert next(export_all(table.store)) == EVERY_LINE + "\n"
        assert imported(table, "Players: Cy, Dee\nDealer: Cy\npeg Cy 121") == (
            0,
            1,
            0,
        )
        archive = Archive(table.store)
        archive.leave_out(1, 1, False)
        with archive.league() as league:
            assert (
                league.careers[1].wins,
                league.careers[2].totals.average("crib"),
                league.careers[1].totals.missed,
            ) == (1, None, 2)


def test_a_migration_keeps_a_copy_of_the_old_format(tmp_path, monkeypatch):
    folder, newest = folder_in_format(tmp_path, 1), len(schema.MIGRATIONS)
    monkeypatch.setattr(
        schema, "MIGRATIONS", [*schema.MIGRATIONS, "ALTER TABLE matches ADD COLUMN venue TEXT"]
    )
    with open_table(folder) as table:
        assert (schema.version_of(table.store.database.connection), table.now.game.scores) == (
            newest + 1,
            (5, 0),
        )
    with closing(sqlite3.connect(tmp_path / "cribpi.db.format-1")) as old:
        assert schema.version_of(old) == 1


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    folder = folder_in_format(tmp_path, 1)
    with closing(sqlite3.connect(folder.database, isolation_level=None)) as database:
        before = list(database.iterdump())
        monkeypatch.setattr(
            schema, "MIGRATIONS", [*schema.MIGRATIONS, "DELETE FROM log", "SELECT nothing FROM nowhere"]
        )
        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(database)
        assert (list(database.iterdump()), schema.version_of(database)) == (before, 1)
