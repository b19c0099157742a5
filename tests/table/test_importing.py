"""An import adds a match or extends one. Any other difference is named, and waits for a person."""

import pytest

from cribpi.archive import importing
from cribpi.notation.reader import read_matches
from cribpi.notation.record import NEXT_FILE
from cribpi.rules import actions as do
from cribpi.rules.deals import Throw
from cribpi.rules.refusals import Conflict, Unreadable
from cribpi.rules.spelling import read_cards
from cribpi.storage import imports
from cribpi.storage.database import StorageFailure
from tests.support.boards import COUPLE
from tests.support.talk import DEAL, submit

WON = "Players: Ann, Bob / Dealer: Bob / peg Bob 121"


def games(*days):
    return " / ".join(f"Players: Ann, Bob / Dealer: Bob / Date: {day} / peg Bob 121" for day in days)


@pytest.fixture
def parted(here, there):
    """Ann has won game 1 here, and Bob has won games 1 and 2 there."""
    here.play("peg Ann 1", COUPLE, games=5)
    there.take_in(here.text)
    there.table.resume(1)
    here.play("peg Ann 120")
    there.play("peg Bob 121 / next game / peg Bob 121")
    done = here.take_in(there.text)
    assert (done.updated, done.differing, here.results) == (0, 1, [[(121, 0)]])
    [choice] = done.differences
    return choice


def test_a_match_that_went_another_way_elsewhere_is_named_and_left(here, parted):
    assert (parted.board, parted.file) == (
        "Ann 121, Bob 0. The first difference is in game 1, deal 1: Ann pegs 120.",
        "Ann 1, Bob 121; Ann 0, Bob 121. The first difference is in game 1, deal 1: Bob pegs 121.",
    )
    here.choose(parted, "board")
    assert (here.results, here.archive.differences()) == ([[(121, 0)]], [])


def test_taking_the_files_version_reaches_the_table_and_can_be_put_back(here, there, parted):
    revision = here.table.now.revision
    here.choose(parted, "file")
    assert (here.results, here.ranking, here.table.now.game.scores) == (
        there.results,
        there.ranking,
        (0, 121),
    )
    assert here.table.now.revision > revision
    here.choose(*here.archive.replaced(), "file")
    assert (here.results, len(here.archive.replaced())) == ([[(121, 0)]], 1)


def test_both_versions_can_be_kept_and_are_then_known(here, there, parted):
    here.choose(parted, "both")
    assert (here.results, here.rivalry().all_time) == ([[(121, 0)], [(1, 121), (0, 121)]], [1, 2])
    again = here.take_in(there.text)
    assert (again.already_here, again.differences) == (1, [])


def test_a_game_that_both_versions_have_counts_once(here):
    here.play("peg Ann 121 / next game / peg Ann 121", COUPLE, games=5)
    first, _, last = here.text.rpartition("peg Ann 121")
    here.choose(*here.take_in(f"{first}peg Bob 121{last}").differences, "both")
    assert here.rivalry().all_time == [2, 1]


def test_the_same_id_with_other_players_gives_nobody_a_win(here):
    here.play("peg Ann 5", COUPLE)
    done = here.take_in(here.text.replace("Ann", "Cy").replace("Bob", "Dee") + "peg Cy 121")
    assert (done.updated, here.results, here.table.now.game.scores) == (0, [[]], (5, 0))
    assert [each.file.split(".")[0] for each in done.differences] == ["Players: Cy, Dee"]
    assert list(here.archive.names().values()) == ["Ann", "Bob"]


@pytest.mark.parametrize("newest_first", [True, False])
@pytest.mark.parametrize("is_stored", [True, False])
def test_of_two_copies_in_one_import_the_further_stands(here, there, newest_first, is_stored):
    there.play("peg Ann 1", COUPLE)
    if is_stored:
        here.take_in(there.text)
    copies = [(there.play("peg Ann 1"), there.text)[1] for _ in range(2)]
    here.take_in("".join(reversed(copies) if newest_first else copies))
    assert here.text == there.text


def test_a_live_game_is_extended_and_one_undo_takes_that_back(here):
    here.play("peg Ann 1", COUPLE)
    assert here.take_in(here.text + "peg Bob 2 / peg Bob 3").updated == 1
    assert (here.table.now.game.scores, submit(here.table, do.Undo()).game.scores) == ((1, 5), (1, 0))


def test_a_tap_during_an_import_is_never_overwritten(here):
    here.play("peg Ann 1", COUPLE)

    def read():
        yield from read_matches(here.text + "peg Bob 2")
        here.play("peg Ann 7")

    assert (importing.import_matches(here.table.store, read()).differing, here.table.now.game.scores) == (
        1,
        (8, 0),
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda board: board.archive.leave_out(1, 1, True), "Left out of the statistics: game 1."),
        (
            lambda board: board.archive.note_throw(1, Throw(1, 1, 0, read_cards("K 9"))),
            "Ann threw K 9 in deal 1.",
        ),
        (lambda board: submit(board.table, do.Amend(17, do.Peg(1, 121))), "Bob pegs 121."),
    ],
)
def test_a_note_or_a_corrected_winner_is_a_difference(here, there, change, words):
    for board in (here, there):
        board.take_in(f"Players: Ann, Bob / Dealer: Bob / {DEAL} / peg Ann 121")
    there.table.resume(1)
    change(there)
    [choice] = here.take_in(there.text).differences
    assert words in choice.file
    here.choose(choice, "file")
    assert (here.text, here.ranking) == (there.text, there.ranking)


@pytest.mark.parametrize(("keep", "name"), [("board", "Mum"), ("file", "Ann")])
def test_a_renamed_player_is_asked_about_once_and_stays_one(here, there, keep, name):
    for _ in range(3):
        there.play("peg Ann 121", COUPLE, wins=(10, 20))
    here.take_in(there.text)
    here.archive.rename(here.id_of("Ann"), "Mum")
    there.play("peg Ann 121", COUPLE)
    choice, *_ = here.take_in(there.text).differences
    assert choice.title == "Are Mum and Ann one person?"
    here.choose(choice, keep)
    assert (here.rivalry((name, "Bob")).all_time, len(here.archive.names())) == ([14, 20], 2)
    assert here.archive.differences() == []


def test_two_like_games_are_two_in_one_file_and_one_in_two_files(here):
    assert here.take_in(f"{WON} / {NEXT_FILE} / {WON}").added == 1
    twice, again = here.take_in(f"{WON} / {WON}"), here.take_in(f"{WON} / {WON}")
    assert (twice.added, again.added, again.already_here) == (1, 0, 2)


def test_a_bad_line_leaves_nothing(here):
    with pytest.raises(Unreadable):
        here.take_in(f"{WON} / {WON} / peg Zed 3")
    assert (here.text, here.archive.names(), here.table.store.database.value("SELECT count(*) FROM log")) == (
        "",
        {},
        0,
    )


@pytest.mark.parametrize("pages", range(0, 12, 2))
def test_a_disk_that_fills_leaves_nothing_that_shows(here, monkeypatch, pages):
    database = here.table.store.database
    database.rows(f"PRAGMA max_page_count = {database.value('PRAGMA page_count') + pages}")
    monkeypatch.setattr(imports, "sweep", lambda _: None)  # on a full disk, that fails too
    with pytest.raises(StorageFailure):
        here.take_in(" / ".join([f"Players: Ann, Bob / Dealer: Bob / {DEAL} / peg Ann 121"] * 60))
    assert (here.text, here.archive.names(), here.ranking, here.archive.recent(5)) == ("", {}, [], [])


def test_a_kill_leaves_nothing_of_the_import_and_all_that_was_played_meanwhile(here, tmp_path):
    def read():
        yield from read_matches(games("2020-01-01", "2020-01-02").replace(" / ", "\n"))
        here.play("peg Ann 121", COUPLE)
        here.play("peg Ann 3", COUPLE)
        with here.after_a_kill(tmp_path / "killed") as killed:
            assert (killed.results, killed.table.store.database.value("SELECT count(*) FROM log")) == (
                [[(121, 0)], []],
                2,
            )

    assert importing.import_matches(here.table.store, read()).added == 2


def test_a_restore_during_an_import_is_refused(here):
    backup = here.back_up()

    def read():
        yield from read_matches(WON.replace(" / ", "\n"))
        with pytest.raises(Conflict, match="importing"):
            here.table.store.restore(backup)

    assert (importing.import_matches(here.table.store, read()).added, here.results) == (1, [[(0, 121)]])


def test_last_years_games_go_before_this_years_in_games_and_in_the_streak(here):
    for _ in range(2):
        here.play("peg Ann 121", COUPLE)
    before = here.ranking
    here.take_in(games("2020-06-01", "2019-06-01", "2021-06-01"))
    assert [match.id for match in here.archive.recent(9)] == [2, 1, 5, 3, 4]
    assert [match.id for match in here.archive.recent(9, before=5)] == [3, 4]
    assert (here.rivalry().streak, here.ranking[0][0], len(here.ranking[0][1])) == ([0, 0], before[0][0], 5)


def test_games_that_are_out_of_order_by_date_move_to_another_board_in_their_own(here, there):
    here.take_in(games("2999-01-01"))
    here.play("peg Ann 121", COUPLE)
    there.take_in(here.text)
    assert (there.rivalry().streak, there.ranking) == ([0], here.ranking)


def test_versions_that_are_kept_apart_count_once_as_they_are_played_on_and_sent_back(here, there):
    here.play("peg Ann 121 / next game", COUPLE, games=5)
    there.take_in(here.text)
    there.table.resume(1)
    here.play("peg Ann 121")
    there.play("peg Bob 121")
    here.choose(here.take_in(there.text).differences[0], "both")
    there.play("next game / peg Bob 121")
    assert (here.take_in(there.text).updated, here.rivalry().all_time) == (1, [2, 2])
    [difference] = there.take_in(here.text).differences
    assert there.rivalry().all_time == [1, 2]
    there.choose(difference, "both")
    for board, other in ((here, there), (there, here)):
        assert (board.take_in(other.text).differences, board.rivalry().all_time) == ([], [2, 2])
