"""An import adds a match or extends one, or else adds another version of it. It asks nothing."""

import pytest

from cribpi.archive import import_summary, importer
from cribpi.notation.reader import read_matches
from cribpi.notation.record import NEXT_FILE
from cribpi.rules import actions as do
from cribpi.rules.card_parser import read_cards
from cribpi.rules.deals import Throw
from cribpi.rules.refusals import Conflict, Unreadable
from cribpi.storage import imports, results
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
    assert (done.added, done.updated, done.differing) == (0, 0, 1)
    return done.versions[0].match


def test_a_match_that_went_another_way_elsewhere_is_added_and_left_out(here, there, parted):
    assert (here.results, here.rivalry().all_time) == ([[(121, 0)], [(1, 121), (0, 121)]], [1, 0])
    assert ([each.is_version for each in here.archive.everything()], here.table.now.game.scores) == (
        [False, True],
        (121, 0),
    )
    again = here.take_in(there.text)
    assert (again.already_here, again.differing) == (1, 0)


def test_a_person_can_count_a_game_of_a_version(here, parted):
    here.archive.leave_out(parted, 2, False)
    assert here.rivalry().all_time == [1, 1]


def test_a_version_can_be_removed_stays_so_through_an_import_and_can_be_put_back(here, there, parted):
    before = here.text, here.ranking
    here.archive.delete_match(parted)
    assert (here.take_in(there.text).already_here, here.results, here.rivalry().all_time) == (
        1,
        [[(121, 0)]],
        [1, 0],
    )
    here.put_back(*here.to_put_back)
    assert (here.text, here.ranking) == before


def test_a_game_that_both_versions_have_counts_once(here):
    here.play("peg Ann 121 / next game / peg Ann 121", COUPLE, games=5)
    first, _, last = here.text.rpartition("peg Ann 121")
    [version] = here.take_in(f"{first}peg Bob 121{last}").versions
    for game in (1, 2):
        here.archive.leave_out(version.match, game, False)
    assert here.rivalry().all_time == [2, 1]


def test_the_same_id_with_other_players_gives_nobody_a_win(here):
    here.play("peg Ann 5", COUPLE)
    done = here.take_in(here.text.replace("Ann", "Cy").replace("Bob", "Dee") + "peg Cy 121")
    assert (done.updated, done.differing, done.new_players) == (0, 1, ["Cy", "Dee"])
    assert (here.ranking, here.table.now.game.scores) == ([], (5, 0))


def test_the_same_taps_under_other_rules_are_another_version(here):
    here.play("peg Ann 61", COUPLE)
    assert here.take_in(here.text.replace("Format: 1", "Target: 61")).differing == 1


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

    assert (importer.import_matches(here.table.store, read()).differing, here.table.now.game.scores) == (
        1,
        (8, 0),
    )


@pytest.mark.parametrize(
    ("change", "counts"),
    [
        (lambda board: board.archive.leave_out(1, 1, True), (1, 0)),
        (lambda board: board.archive.note_throw(1, Throw(1, 1, 0, read_cards("K 9"))), (1, 0)),
        (lambda board: board.archive.rename(1, "Mum"), (1, 0)),
        (lambda board: submit(board.table, do.Undo()), (1, 0)),
        (lambda board: submit(board.table, do.Amend(17, do.Peg(1, 121))), (0, 1)),
    ],
    ids=["left out", "a throw", "a name", "the start of it", "another winner"],
)
def test_this_boards_names_notes_and_winner_stand(here, there, change, counts):
    for board in (here, there):
        board.take_in(f"Players: Ann, Bob / Dealer: Bob / {DEAL} / peg Ann 121")
    there.table.resume(1)
    change(there)
    text, ranking, done = here.text, here.ranking, here.take_in(there.text)
    assert ((done.already_here, done.differing), done.new_players) == (counts, [])
    assert (here.text.startswith(text), here.ranking) == (True, ranking)


def test_a_renamed_player_is_listed_as_new_and_a_merge_counts_everything_once(here, there):
    for _ in range(3):
        there.play("peg Ann 121", COUPLE, wins=(10, 20))
    here.take_in(there.text)
    here.archive.rename(here.id_of("Ann"), "Mum")
    there.play("peg Ann 121", COUPLE)
    done = here.take_in(there.text)
    assert (done.added, done.already_here, done.new_players, done.tallies) == (1, 3, ["Ann"], [])
    assert "New players: Ann." in import_summary.new_players_text(done)
    here.archive.merge(here.id_of("Ann"), here.id_of("Mum"))
    assert (here.rivalry(("Mum", "Bob")).all_time, len(here.archive.names())) == ([14, 20], 2)


def test_a_match_that_was_removed_comes_back_with_its_file(here):
    here.play("peg Ann 5", COUPLE)
    text = here.text
    here.archive.delete_match(1)
    assert (here.take_in(text).added, here.text) == (1, text)


def test_tonight_and_the_streak_are_the_same_on_both_boards(here, there, monkeypatch):
    here.take_in("Players: Ann, Bob / Dealer: Ann / Date: 2020-01-01 / peg Ann 5")
    here.table.resume(1)
    here.play("peg Ann 121")
    for board, winner in ((there, "Bob"), (here, "Ann"), (there, "Bob"), (there, "Bob"), (here, "Ann")):
        board.play(f"peg {winner} 121", COUPLE)
    monkeypatch.setattr(results, "this_evening", lambda: "2021-01-01")
    there.play("peg Bob 121", COUPLE)
    monkeypatch.undo()
    here.take_in(there.text)
    there.take_in(here.text)
    assert (here.rivalry(), here.ranking) == (there.rivalry(), there.ranking)
    assert (here.rivalry().tonight, here.rivalry().all_time) == ([3, 3], [3, 4])


def test_an_empty_match_is_not_exported(here):
    here.play("", COUPLE)
    here.play("peg Ann 1", COUPLE)
    submit(here.table, do.Undo())
    assert here.text == ""


def test_a_thousand_tallies_take_work_in_proportion(here):
    def statements(pairs):
        ran = []
        here.store.database.connection.set_trace_callback(ran.append)
        here.take_in(" / ".join(f"Players: A{n}, B{n} / Dealer: A{n} / Earlier wins: A{n} 3" for n in pairs))
        return sum("wood" in statement for statement in ran)

    assert statements(range(200)) <= 201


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

    assert importer.import_matches(here.table.store, read()).added == 2


def test_a_restore_during_an_import_is_refused(here):
    backup = here.back_up()

    def read():
        yield from read_matches(WON.replace(" / ", "\n"))
        with pytest.raises(Conflict, match="importing"):
            here.table.store.restore(backup)

    assert (importer.import_matches(here.table.store, read()).added, here.results) == (1, [[(0, 121)]])


def test_last_years_games_go_before_this_years_in_games_and_in_the_streak(here):
    for _ in range(2):
        here.play("peg Ann 121", COUPLE)
    here.take_in(games("2020-06-01", "2019-06-01", "2021-06-01"))
    assert [match.id for match in here.archive.recent(9)] == [2, 1, 5, 3, 4]
    assert [match.id for match in here.archive.recent(9, before=5)] == [3, 4]
    assert (here.rivalry().streak, [len(each[1]) for each in here.ranking]) == ([0, 0], [5, 5])


def test_games_that_are_out_of_order_by_date_move_to_another_board_in_their_own(here, there):
    here.take_in(games("2999-01-01"))
    here.play("peg Ann 121", COUPLE)
    there.take_in(here.text)
    assert (there.rivalry().streak, there.ranking) == ([0], here.ranking)


def test_versions_count_once_as_they_are_played_on_and_sent_back(here, there):
    here.play("peg Ann 121 / next game", COUPLE, games=5)
    there.take_in(here.text)
    there.table.resume(1)
    here.play("peg Ann 121")
    there.play("peg Bob 121")
    here.take_in(there.text)
    there.play("next game / peg Bob 121")
    assert (here.take_in(there.text).updated, here.rivalry().all_time) == (1, [2, 0])
    assert (there.take_in(here.text).differing, there.rivalry().all_time) == (1, [1, 2])
    for board, other in ((here, there), (there, here)):
        assert (board.take_in(other.text).already_here, sorted(board.results)) == (2, sorted(other.results))


def test_a_list_of_partners_with_against_is_refused(here):
    with pytest.raises(Unreadable) as caught:
        here.take_in("Players: Ann, Bob against Cy, Di / Dealer: Ann")
    assert caught.value.facts["reason"].code == "players_against"


def test_a_failure_at_the_very_end_takes_back_an_extension_too(here, monkeypatch):
    here.play("peg Ann 1", COUPLE)
    text = here.text
    monkeypatch.setattr(imports, "keep", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        here.take_in(f"{text} peg Bob 2 / {text} peg Bob 2 / peg Bob 3 / {WON}")
    assert here.text == text
