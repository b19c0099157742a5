"""History and statistics, against values worked out by hand from small games."""

import pytest

from cribpi.archive.archive import Archive
from cribpi.archive.exporter import export_all, export_match
from cribpi.rules import actions as do
from cribpi.rules.card_parser import read_cards
from cribpi.rules.deals import Throw
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import Setup
from tests.support.records import read_records
from tests.support.talk import DEAL, PLAY, actions, imported, submit


@pytest.fixture
def archive(table):
    return Archive(table.store)


@pytest.fixture
def play(table):
    def play(lines, players=("Ann", "Bob"), **setup):
        table.start(Setup(players, len(players) - 1, **setup))
        for action in actions(lines):
            submit(table, action)
        return table.now.stored.id

    return play


@pytest.fixture
def careers(archive):
    def careers():
        with archive.league() as league:
            return {archive.names()[player]: career for player, career in league.ranking()}

    return careers


def test_averages_count_only_what_was_played_out(play, careers):
    second = "starter K / play Bob 5, Ann 9, Bob 5, Ann 9, Bob J, Ann 9, Bob Q, Ann A / show Bob claim 12 / show Ann / crib 2 4 6 8 / show crib"
    by_number = "starter 2 / peg Ann 9 / end play / show Ann points 29 / hand Bob 3 3 K K / show Bob / show crib points 9"
    void, cut_short = (
        "starter 5 / end play / hand Bob 5 5 5 J / show Bob / misdeal",
        "starter 9 / play Bob 7, Ann 8",
    )
    play(f"{DEAL} / {second} / {by_number} / {void} / scores 119 90 / {cut_short}")
    ann, bob = careers()["Ann"], careers()["Bob"]
    assert ann.totals.sums == {
        "pone_play": (1, 1),
        "pone_hand": (6 + 29, 2),
        "dealer_play": (2, 1),
        "dealer_hand": (6, 1),
        "crib": (0, 1),
    }
    assert bob.totals.sums == {
        "dealer_play": (3, 1),
        "dealer_hand": (8 + 12, 2),
        "crib": (8 + 9, 2),
        "pone_play": (0, 1),
        "pone_hand": (17, 1),
    }
    assert (bob.totals.average("dealer_hand"), bob.totals.claims, bob.totals.missed) == (10, 1, 5)
    assert (bob.best[0][0].points, bob.best[0][0].cards) == (17, "5 5 J Q K")
    assert (ann.wins, ann.skunks_given, bob.skunks_taken) == (1, 1, 1)


def test_an_undone_win_leaves_the_statistics_and_comes_back_with_redo(table, play, careers):
    play("peg Bob 121")
    rating = careers()["Ann"].rating
    play(f"{DEAL} / peg Ann 121")
    assert (careers()["Ann"].games, careers()["Ann"].wins) == (2, 1)
    submit(table, do.Undo())
    ann = careers()["Ann"]
    assert (ann.games, ann.wins, ann.rating, ann.totals.average("pone_hand")) == (1, 0, rating, None)
    submit(table, do.Redo())
    assert careers()["Ann"].totals.average("pone_hand") == 6
    submit(table, do.Amend(17, do.Peg(1, 121)))
    assert careers()["Bob"].wins == 2


def test_pairs_and_three_players_are_rated_and_set_head_to_head(play, careers, archive):
    play("peg Cy 121", ("Ann", "Bob", "Cy", "Dee"))
    play("peg Cy 121", ("Ann", "Bob", "Cy"))
    found, names = careers(), archive.names()
    assert next(iter(found)) == "Cy"
    assert found["Cy"].rating > 1000 > found["Bob"].rating
    against = {names[other]: record for other, record in found["Ann"].against.items()}
    assert against == {"Bob": (1, 0), "Dee": (1, 0), "Cy": (0, 1)}


def test_a_game_can_be_left_out_and_put_back(play, careers, archive):
    match = play("peg Ann 121")
    archive.leave_out(match, 1, True)
    assert careers() == {}
    archive.leave_out(match, 1, False)
    assert careers()["Ann"].wins == 1


def test_players_persist_by_name_and_can_be_renamed_and_merged(table, play, careers, archive):
    play("peg Ann 121", ("Ann  Lee", "bob"))
    play("peg Ann 121", (" ANN LEE", "Bob"))
    play("peg Ann 121", ("Annie", "Bob"))
    ids = {name: player for player, name in archive.names().items()}
    assert {name: career.games for name, career in careers().items()} == {"Ann Lee": 2, "Annie": 1, "Bob": 3}
    with pytest.raises(Refusal, match="name_taken"):
        archive.rename(ids["Annie"], "ann lee")
    assert (archive.strangers(ids["Annie"]), archive.strangers(ids["Bob"])) == (
        {ids["Ann Lee"]: "Ann Lee"},
        {},
    )
    for other in ("Bob", "Annie"):
        with pytest.raises(Refusal, match="played_together"):
            archive.merge(ids["Annie"], ids[other])
    archive.merge(ids["Annie"], ids["Ann Lee"])
    archive.rename(ids["Ann Lee"], "Mum")
    assert (careers()["Mum"].wins, table.now.names) == (3, ("Mum", "Bob"))


def test_a_stored_result_outlives_a_change_in_how_its_game_replays(table, play, careers, archive):
    match = play("peg Ann 121")
    play("")
    table.store.database.rows("""UPDATE log SET command = '{"type":"peg","seat":1,"points":121}'""")
    assert (archive.listed(match).results[0].winner, careers()["Ann"].wins) == (0, 1)


def test_a_shelved_game_resumes_with_its_undo(table, play, archive):
    first = play(PLAY)
    play("peg Ann 121")
    play("")
    assert [match.id for match in archive.shelved(5)] == [first]
    table.resume(first)
    assert len(submit(table, do.Undo()).stored.history.played) == 8


def test_export_and_import_round_trip_and_importing_twice_adds_nothing(table, play, archive):
    match = play(f"{DEAL} / peg Ann 121")
    archive.note_throw(match, Throw(1, 1, 0, read_cards("K 9")))
    archive.leave_out(match, 1, True)
    text = "".join(export_all(table.store))
    assert imported(table, text) == (0, 1, 0)
    assert imported(table, text.replace("peg Ann 121", "peg Bob 121")) == (
        0,
        0,
        1,
    )
    typed = "\n".join(line for line in text.splitlines() if not line.startswith("Id:"))
    assert imported(table, typed) == (1, 0, 0)
    assert imported(table, typed.upper()) == (0, 1, 0)
    assert imported(table, typed.replace("Format: 1", "Games: 3")) == (1, 0, 0)
    original, copy = (read_records(export_match(table.store, each))[0] for each in (match, match + 2))
    assert (copy.actions, copy.throws, copy.left_out, copy.date) == (
        original.actions,
        original.throws,
        {1},
        original.date,
    )
    assert table.now.stored.id == match


def test_a_throw_must_be_in_the_crib(play, archive):
    with pytest.raises(Refusal, match="bad_throw"):
        archive.note_throw(play(DEAL), Throw(1, 1, 0, read_cards("9 9")))
