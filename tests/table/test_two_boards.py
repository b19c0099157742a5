"""Whatever people do on two boards, every finished game arrives, none counts twice, and nothing goes for good."""

from collections import Counter
from contextlib import suppress
from itertools import count, islice
from random import Random

import pytest

from cribpi.archive.importer import import_matches
from cribpi.notation.reader import read_matches
from cribpi.notation.writer import write_action
from cribpi.rules import actions as do
from cribpi.rules.refusals import Problem
from cribpi.storage import backup_restore, matches, wood_tallies
from tests.support.talk import submit

FAMILY = ("Ann", "Bob", "Cy", "Annie")


def finished_games(board):
    """Each by its match's origin and its own play, with whether it counts."""
    for listed in board.archive.everything():
        stored, origin = (
            board.archive.match(listed.id),
            matches.heading(board.store.database, listed.id).origin,
        )
        for game in range(1, len(listed.results) + 1):
            play = tuple(
                write_action(step.action) for step in stored.history.played if step.after.number == game
            )
            yield (origin, game, play), game not in listed.left_out


def games(board):
    return {game for game, _ in finished_games(board)}


def tallies_in(totals):
    """Each tally is entered as a power of four, so that a sum shows which are in it."""
    return {place for total in totals for place in range(8) if total // 4**place % 4}


def wins_on_wood(board):
    return tallies_in(
        sum(tally.values()) for tally in wood_tallies.every_tally(board.store.database).values()
    )


class Household:
    def __init__(self, boards, random, scratch):
        self.boards, self.random, self.scratch = boards, random, scratch
        self.files, self.backups, self.numbers, self.tallies = [("", set())], [], count(), iter(range(8))
        self.versions = 0

    def start(self, board):
        players, wins = tuple(self.random.sample(FAMILY, 2)), None
        if not board.rivalry(players).earlier and (place := next(self.tallies, None)) is not None:
            wins = 4**place, 0
        board.play("peg Ann 1", players, wins, games=self.random.choice([1, 5]))

    def win(self, board):
        winner = self.random.choice(["Ann", "Bob"])
        board.play(f"peg Bob {self.random.randrange(1, 50)} / peg {winner} 121 / next game")

    def resume(self, board):
        board.table.resume(self._some_match(board))

    def export(self, board):
        self.files.append((board.text, games(board)))
        self.backups.append(board.back_up())

    def take_in(self, board):
        chosen = self.random.choices(self.files[-4:], k=self.random.choice([1, 1, 2]))
        text = "".join(text for text, _ in chosen)
        self.versions += board.take_in(text).differing
        assert set().union(*(sent for _, sent in chosen)) <= games(board)
        once, again = (board.text, board.ranking, board.archive.names()), board.take_in(text)
        assert (again.added, again.updated, again.differing, again.new_players) == (0, 0, 0, [])
        assert board.text.splitlines() == once[0].splitlines()
        assert (board.ranking, board.archive.names()) == once[1:]

    def kill_an_import(self, board):
        def read():
            yield from islice(read_matches(self.random.choice(self.files)[0]), self.random.randrange(4))
            with board.after_a_kill(self.scratch / f"killed-{next(self.numbers)}") as killed:
                assert killed.text == board.text
            raise Problem("not_saved")

        import_matches(board.store, read())

    def count_a_game(self, board):
        board.archive.leave_out(self._some_match(board), self.random.choice([1, 1, 2]), False)

    def remove_and_regret_it(self, board):
        before = board.to_put_back
        board.archive.delete_match(self._some_match(board))
        for item in set(board.to_put_back) - set(before):
            board.put_back(item)

    def forget_a_name(self, board):
        board.archive.delete_player(self._someone(board))

    def merge(self, board):
        board.archive.merge(self._someone(board), self._someone(board))

    def rename(self, board):
        board.archive.rename(self._someone(board), f"Guest {next(self.numbers)}")

    def restore_and_regret_it(self, board):
        copy, folder = self.scratch / f"copy-{next(self.numbers)}", board.store.folder
        copy.write_bytes(self.random.choice(self.backups or [board.back_up()]).read_bytes())
        board.store.restore(copy)
        backup_restore.copy_set_aside(folder, next(backup_restore.set_aside(folder)).number, copy)
        board.store.restore(copy)

    def undo_and_redo(self, board):
        submit(board.table, do.Undo(), do.Redo())

    def _someone(self, board):
        return self.random.choice(list(board.archive.names()) or [0])

    def _some_match(self, board):
        return self.random.choice([match.id for match in board.archive.everything()] or [0])


DOINGS = [name for name in vars(Household) if not name.startswith("_")] + [
    "win",
    "take_in",
    "export",
    "resume",
] * 2


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(16))
def test_every_game_arrives_and_counts_once_and_nothing_is_lost(here, there, tmp_path, seed):
    random = Random(seed)
    household = Household((here, there), random, tmp_path)
    here.play("peg Ann 1", FAMILY[:2], games=5)
    there.take_in(here.text)
    there.table.resume(1)
    for board in (here, there):
        household.win(board)
        household.export(board)
    for step in range(160):
        board, doing = random.choice((here, there)), random.choice(DOINGS)
        had_games, had_wins = games(board), wins_on_wood(board)
        with suppress(Problem):
            getattr(household, doing)(board)
        assert (had_games - games(board), had_wins - wins_on_wood(board)) == (set(), set()), (step, doing)
        counted = Counter(game for game, counts in finished_games(board) if counts)
        assert set(counted.values()) <= {1}, (step, doing)
    assert household.versions


def counted(board):
    return sum(counts for _, counts in finished_games(board))


def test_a_win_that_comes_back_by_redo_does_not_count_beside_its_version(here):
    here.play("peg Bob 5 / peg Ann 121", FAMILY[:2])
    text = here.text
    submit(here.table, do.Undo())
    [version] = here.take_in(text).versions
    here.archive.leave_out(version.match, 1, False)
    with pytest.raises(Problem):
        here.archive.delete_match(version.match)
    submit(here.table, do.Redo())
    assert counted(here) == 1


def test_a_version_that_was_chosen_is_still_the_one_that_counts_on_a_new_board(here, there):
    here.play("peg Bob 5 / peg Ann 121", FAMILY[:2])
    [version] = here.take_in(here.text.replace("peg Bob 5", "peg Bob 9")).versions
    here.archive.leave_out(1, 1, True)
    here.archive.leave_out(version.match, 1, False)
    there.take_in(here.text)
    assert (list(finished_games(there)), counted(there)) == (list(finished_games(here)), 1)


def test_a_match_is_extended_though_both_its_players_have_been_renamed(here, there):
    here.play("peg Ann 5", FAMILY[:2])
    there.take_in(here.text)
    for player, name in ((1, "Mum"), (2, "Dad")):
        there.archive.rename(player, name)
    here.play("peg Ann 121")
    done = there.take_in(here.text)
    assert (done.updated, done.new_players, counted(there)) == (1, [], 1)
