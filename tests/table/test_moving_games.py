"""What one board exports, another imports as the same games, ranking and statistics."""

from contextlib import suppress
from random import Random

import pytest

from cribpi.archive import importer
from cribpi.archive.archive import Archive
from cribpi.archive.exporter import export_all
from cribpi.archive.rivalry import rivalry
from cribpi.notation.reader import read_matches
from cribpi.rules import actions as do
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.setup import Setup
from cribpi.storage.folder import Folder
from tests.support.tables import open_table
from tests.support.talk import DEAL, actions, imported, submit

FAMILY = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")
TWO_GAMES = "Players: Ann, Bob\nDealer: Bob\npeg Ann 121\nPlayers: Cy, Dee\nDealer: Cy\npeg Cy 121\n"


@pytest.fixture
def other(tmp_path):
    with open_table(Folder(tmp_path / "other")) as table:
        yield table


def play(table, lines):
    for action in actions(lines):
        submit(table, action)


def text_of(table):
    return "".join(export_all(table.store))


def statistics(table):
    archive = Archive(table.store)
    names = archive.names()
    with archive.league() as league:
        return [
            (names[player], career.ratings, career.wins, career.totals, {names[each]: won for each, won in career.against.items()},
             [hand for hand, _, _ in archive.best_hands(player, career)])
            for player, career in league.ranking()
        ]  # fmt: skip


def something_happens(table, archive, random):
    stored, players = table.now.stored, list(archive.names())
    match random.choice(
        [
            "start",
            "deal",
            "deal",
            "win",
            "win",
            "win",
            "undo",
            "redo",
            "amend",
            "resume",
            "rename",
            "merge",
            "out",
        ]
    ):
        case _ if not stored:
            table.start(Setup(FAMILY[:2], 1))
        case "start":
            seats = random.choice([2, 2, 2, 3, 4])
            table.start(Setup(tuple(random.sample(FAMILY, seats)), seats - 1, games=random.choice([1, 1, 3])))
        case "deal":
            play(table, f"dealer Bob / {DEAL}")
        case "win":
            submit(table, do.Peg(random.randrange(2), 121))
            submit(table, do.NextGame())
        case "undo":
            submit(table, do.Undo())
        case "redo":
            submit(table, do.Redo())
        case "amend" if stored.history.last:
            submit(
                table,
                do.Amend(stored.history.last.entry, do.Peg(random.randrange(2), random.choice([5, 121]))),
            )
        case "resume":
            table.resume(random.randint(1, stored.id + 2))
        case "rename":
            archive.rename(random.choice(players), f"Guest {random.randrange(99)}")
        case "merge":
            archive.merge(random.choice(players), random.choice(players))
        case "out":
            archive.leave_out(stored.id, 1, random.random() < 0.5)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(12))
def test_a_second_board_has_the_same_games_ranking_and_statistics(table, other, seed):
    random, archive = Random(seed), Archive(table.store)
    for _ in range(150):
        with suppress(Problem):
            something_happens(table, archive, random)
    imported(other, text_of(table))
    assert (text_of(other), statistics(other)) == (text_of(table), statistics(table))
    with archive.league() as kept:  # the one that was brought up to date game by game
        assert [career.ratings for _, career in kept.ranking()] == [row[1] for row in statistics(table)] != []


def test_a_game_keeps_its_place_through_a_later_export_and_an_undone_win(table, other):
    for lines in ("peg Ann 5", "peg Bob 121"):
        table.start(Setup(FAMILY[:2]), earlier_wins=(214, 209))
        play(table, lines)
    imported(other, text_of(table))
    table.resume(1)
    play(table, "peg Ann 116")
    done = importer.import_matches(other.store, read_matches(text_of(table)))
    ranking = statistics(table)
    assert (ranking[0][0], done.updated, done.already_here, statistics(other)) == ("Ann", 1, 1, ranking)
    assert rivalry(other.store.database, Setup(("Bob", "Ann"))).all_time == [210, 215]
    table.resume(2)
    for command in (do.Undo(), do.Redo()):
        submit(table, command)
    assert statistics(table) == ranking


def test_an_older_export_takes_nothing_back(table):
    table.start(Setup(FAMILY[:2]))
    play(table, "peg Ann 5")
    older = text_of(table)
    play(table, "peg Ann 5")
    assert (imported(table, older), table.now.game.scores) == ((0, 1, 0), (10, 0))


def test_the_best_hands_may_all_be_from_one_game(table):
    table.start(Setup(FAMILY[:2], 1))
    for hand in ("5 5 4 6", "4 4 5 6", "5 5 K Q", "2 4 6 8"):
        play(table, f"dealer Bob / starter 10 / end play / hand Ann {hand} / show Ann / next deal")
    play(table, "peg Ann 121")
    assert [hand.total for hand in statistics(table)[0][-1]] == [16, 14, 14]


def test_empty_games_block_no_merge_and_no_deletion(table):
    archive = Archive(table.store)
    for players, lines in (
        (("Ann", "Bob"), "peg Ann 121"),
        (("Cy", "Bob"), ""),
        (("Ann", "Annie"), "peg Ann 1"),
    ):
        table.start(Setup(players))
        play(table, lines)
    with pytest.raises(Refusal, match="played_together"):
        archive.merge(4, 1)
    submit(table, do.Undo())
    archive.merge(4, 1)
    archive.delete_player(3)
    assert (list(archive.names().values()), table.now.stored) == (["Ann", "Bob"], None)
    for refused, code in (
        (lambda: archive.delete_player(1), "has_games"),
        (lambda: archive.delete_match(1), "has_results"),
    ):
        with pytest.raises(Refusal, match=code):
            refused()


@pytest.mark.parametrize(("since", "scores"), [("peg Bob 60", (100, 60)), (None, (100, 0))])
def test_an_older_export_does_not_bring_back_what_was_undone(table, since, scores):
    table.start(Setup(FAMILY[:2]))
    play(table, "peg Ann 100 / peg Ann 21")
    older = text_of(table)
    submit(table, do.Undo())
    if since:
        play(table, since)
    assert (imported(table, older), table.now.game.scores) == ((0, 0, 1), scores)


def test_the_tally_from_wood_outlasts_a_typed_game_until_it_is_cleared(table, other):
    couple = Setup(FAMILY[:2])
    table.start(couple, earlier_wins=(100, 90))
    play(table, "peg Ann 121")
    imported(table, TWO_GAMES)
    assert rivalry(table.store.database, couple).all_time == [102, 90]
    assert rivalry(table.store.database, Setup(("Ann", "Bob", "Ann"))).all_time == [0, 0, 0]
    table.start(couple, earlier_wins=(0, 0))
    play(table, "peg Bob 121")
    imported(other, text_of(table))
    assert [rivalry(each.store.database, couple).all_time for each in (table, other)] == [[2, 1], [2, 1]]


def test_tonight_is_when_a_game_was_won_and_not_when_its_match_began(table):
    imported(table, "Players: Ann, Bob\nDealer: Ann\nDate: 2020-01-01\nGames: 3\npeg Ann 121\nnext game")
    table.resume(1)
    play(table, "peg Bob 121")
    assert rivalry(table.store.database, Setup(FAMILY[:2]))[:2] == ([0, 1], [1, 1])
