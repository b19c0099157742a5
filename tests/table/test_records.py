"""Tallies from wood, the order of games, and ids."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from cribpi.archive.import_summary import tally_text
from cribpi.rules import actions as do
from cribpi.rules.refusals import Refusal
from cribpi.storage import backup_restore, results
from cribpi.storage.matches import NotFound
from tests.support.boards import COUPLE, Board
from tests.support.talk import submit


def test_a_tally_outlasts_the_game_at_which_it_was_entered(here):
    here.archive.delete_match(here.play("peg Ann 3", COUPLE, wins=(214, 209)))
    assert here.rivalry(("bob", "Ann")).all_time == [209, 214]
    with pytest.raises(Refusal, match="has_games"):
        here.archive.delete_player(here.id_of("Ann"))


@pytest.mark.parametrize(
    ("other", "together"), [((4, 3), [13, 24]), ((20, 11), [21, 40]), ((20, 10), [10, 20])]
)
def test_a_merge_adds_tallies_up_unless_they_are_one(here, other, together):
    here.play("", COUPLE, wins=(10, 20))
    here.play("", ("Bob", "Annie"), wins=other)
    here.archive.merge(here.id_of("Annie"), here.id_of("Ann"))
    assert here.rivalry().all_time == together


def test_partners_have_their_own_tally(here):
    here.play("", ("Ann", "Bob", "Cy", "Dee"), wins=(5, 6))
    tallies = [
        here.rivalry(tuple(names.split())).all_time
        for names in ("Dee Cy Bob Ann", "Ann Cy Bob Dee", "Ann Bob")
    ]
    assert tallies == [[6, 5], [0, 0], [0, 0]]


def test_another_tally_in_a_file_is_named_and_an_edit_can_be_put_back(here):
    here.play("", COUPLE, wins=(214, 209))
    [other] = here.take_in("Players: Bob, Ann / Dealer: Bob / Earlier wins: Ann 3, Bob 4").tallies
    assert (
        tally_text(other) == "The file’s wins on wood are Bob 4, Ann 3. This board’s stand: Bob 209, Ann 214."
    )
    here.archive.set_tally([1, 2], (0, 0))
    [item] = here.to_put_back
    here.put_back(item)
    assert (item.summary, here.rivalry().earlier) == ("Ann 214, Bob 209", (214, 209))
    with pytest.raises(NotFound):
        here.put_back(item)


def test_a_win_that_is_undone_and_removed_can_be_put_back_and_redone(here):
    here.play("peg Bob 80 / peg Ann 121", COUPLE)
    submit(here.table, do.Undo())
    here.archive.delete_match(1)
    for name in COUPLE:
        here.archive.delete_player(here.id_of(name))
    [item] = here.to_put_back
    assert (item.summary.startswith("Ann 0, Bob 80, unfinished"), here.archive.recent(5)) == (True, [])
    here.put_back(item)
    here.table.resume(1)
    assert (submit(here.table, do.Redo()).game.scores, here.rivalry().all_time) == ((121, 80), [1, 0])


@pytest.mark.parametrize("present", [{}, {"camera": False}, {"keep_pictures": True}], ids=str)
@pytest.mark.parametrize("saved", [{"keep_pictures": True}, {"camera": False}], ids=str)
def test_no_choice_about_privacy_comes_from_a_backup(here, saved, present):
    here.table.prefer(brightness=40, **saved)
    backup = here.back_up()
    wanted = here.table.prefer(
        **{"brightness": 90, "camera": True, "keep_pictures": False} | present
    ).preferences
    here.store.restore(backup)
    assert here.table.now.preferences == replace(wanted, brightness=40)


def test_a_restore_by_command_does_not_start_keeping_pictures(here):
    here.table.prefer(keep_pictures=True)
    backup = here.back_up()
    here.table.prefer(keep_pictures=False)
    here.close()
    backup_restore.restore(here.store.folder, backup)
    here.open()
    assert not here.table.now.preferences.keep_pictures


def test_the_newest_tally_of_a_released_database_stands(tmp_path):
    (tmp_path / "cribpi.db").write_bytes((Path(__file__).parents[1] / "release/0.2.0/cribpi.db").read_bytes())
    with closing(sqlite3.connect(tmp_path / "cribpi.db")) as old, old:
        old.execute("UPDATE matches SET earlier_wins = '[1,2]' WHERE id = 1")
    with closing(Board(tmp_path)) as board:
        assert board.rivalry().earlier == (214, 209)


@pytest.mark.parametrize("again", [do.Redo(), do.Peg(1, 121)])
def test_yesterdays_game_stays_yesterdays_through_a_correction(here, monkeypatch, again):
    monkeypatch.setattr(results, "this_evening", lambda: "2020-01-01")
    here.play("peg Ann 121", COUPLE)
    monkeypatch.undo()
    submit(here.table, do.Undo(), again)
    assert (here.rivalry().tonight, sum(here.rivalry().all_time)) == ([0, 0], 1)


def test_a_win_that_is_undone_shelved_and_finished_later_is_the_latest(here):
    first = here.play("peg Ann 121", COUPLE)
    submit(here.table, do.Undo())
    for _ in range(2):
        here.play("peg Bob 121", COUPLE)
    here.table.resume(first)
    here.play("peg Ann 121")
    assert here.rivalry().streak == [0]


def test_no_id_is_used_twice_even_after_a_restore(here):
    backup = here.back_up()
    here.archive.delete_match(first := here.play("peg Ann 1", COUPLE))
    second, players = here.play("peg Ann 1", COUPLE), set(here.archive.names())
    here.table.store.restore(backup)
    third = here.play("peg Ann 1", COUPLE)
    assert (first < second < third, players & set(here.archive.names())) == (True, set())
    for stale in ((first, None), (third, "another-boards")):
        with pytest.raises(NotFound):
            here.archive.delete_match(*stale)
    assert here.table.now.game.scores == (1, 0)


def test_a_tally_under_a_renamed_player_is_named_and_not_added_to_itself(here, there):
    here.play("peg Ann 121", COUPLE, wins=(3, 4))
    there.take_in(here.text)
    there.archive.rename(there.id_of("Ann"), "Anne")
    there.play("peg Ann 121", ("Anne", "Bob"), wins=(5, 4))
    [other] = here.take_in(there.text).tallies
    here.archive.merge(here.id_of("Anne"), here.id_of("Ann"))
    assert (here.rivalry().earlier, other.players, other.file) == ((3, 4), COUPLE, (5, 4))


def test_of_two_files_tallies_neither_wins_in_silence(here):
    header = "Players: Ann, Bob\nDealer: Ann\nEarlier wins: "
    [choice] = here.take_in(f"{header}Ann 30, Bob 40\n\x1c\n{header}Ann 3, Bob 4\n").tallies
    assert (choice.board, choice.file) == ((30, 40), (3, 4))


def test_a_tally_without_a_match_is_exported_too(here, there):
    here.archive.delete_match(here.play("peg Ann 2", COUPLE, wins=(30, 40)))
    there.take_in(here.text)
    assert there.rivalry().all_time == [30, 40]


def test_a_match_that_is_put_back_keeps_its_renamed_player_though_the_other_was_deleted(here):
    here.play("peg Ann 5", ("Ann", "Cy"))
    here.archive.delete_match(1)
    here.archive.delete_player(2)
    here.archive.rename(1, "Mum")
    here.put_back(*here.to_put_back)
    assert (here.archive.listed(1).setup.players, sorted(here.archive.names().values())) == (
        ("Mum", "Cy"),
        ["Cy", "Mum"],
    )
