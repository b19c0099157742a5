"""Whatever people do on two boards, a finished game or a tally goes only by their choice, and can then be got back."""

from collections import Counter
from contextlib import suppress
from itertools import count, islice
from random import Random

import pytest

from cribpi.archive.importing import import_matches
from cribpi.notation.reader import read_matches
from cribpi.rules import actions as do
from cribpi.rules.refusals import Problem
from cribpi.storage import restoring, versions, wood
from tests.support.talk import submit

FAMILY = ("Ann", "Bob", "Cy", "Annie")


def games(board):
    return Counter(
        (match.id, number, result)
        for match in board.archive.everything()
        for number, result in enumerate(match.results)
    )


def tallies_in(totals):
    """Each tally is entered as a power of four, so that a sum shows which are in it."""
    return {place for total in totals for place in range(8) if total // 4**place % 4}


def wins_on_wood(board):
    return tallies_in(sum(tally.values()) for tally in wood.every_tally(board.table.store.database).values())


def other_tallies(board, was_replaced):
    kept = (each.version for each in versions.every(board.table.store.database, was_replaced))
    return tallies_in(sum(each.wins) for each in kept if isinstance(each, versions.OtherTally))


class Household:
    def __init__(self, boards, random, scratch):
        self.boards, self.random, self.scratch = boards, random, scratch
        self.files, self.backups, self.numbers, self.tallies = [], [], count(), iter(range(8))

    def start(self, board):
        players, wins = tuple(self.random.sample(FAMILY, 2)), None
        if not board.rivalry(players).earlier and (place := next(self.tallies, None)) is not None:
            wins = 4**place, 0
        board.play("peg Ann 1", players, wins, games=self.random.choice([1, 5]))

    def win(self, board):
        board.play(
            f"peg Bob {self.random.randrange(1, 50)} / peg {self.random.choice(['Ann', 'Bob'])} 121 / next game"
        )

    def resume(self, board):
        board.table.resume(self.random.choice([match.id for match in board.archive.everything()] or [0]))

    def export(self, board):
        self.files.append(board.text)
        self.backups.append(board.back_up())

    def take_in(self, board):
        board.take_in("".join(self.random.choices(self.files or [""], k=self.random.choice([1, 1, 2]))))

    def kill_an_import(self, board):
        def read():
            yield from islice(read_matches(self.random.choice(self.files or [""])), self.random.randrange(4))
            with board.after_a_kill(self.scratch / f"killed-{next(self.numbers)}") as killed:
                assert killed.text == board.text
            raise Problem("not_saved")

        import_matches(board.table.store, read())

    def delete(self, board):
        board.archive.delete_match(
            self.random.choice([match.id for match in board.archive.everything()] or [0])
        )

    def forget_a_name(self, board):
        board.archive.delete_player(self._someone(board))

    def merge(self, board):
        board.archive.merge(self._someone(board), self._someone(board))

    def rename(self, board):
        board.archive.rename(self._someone(board), f"Guest {next(self.numbers)}")

    def keep_what_is_here(self, board):
        for choice in board.archive.differences()[:1]:
            board.choose(choice, self.random.choice([keep for keep in choice.choices if keep != "file"]))

    def take_the_files_and_regret_it(self, board):
        for choice in board.archive.differences()[:1]:
            before = board.archive.replaced()
            board.choose(choice, "file")
            for undo in board.archive.replaced():
                is_new = undo.id not in [each.id for each in before] or undo.file == choice.board
                if is_new and choice.kind != "name":
                    board.choose(undo, "file")

    def restore_and_regret_it(self, board):
        copy = self.scratch / f"copy-{next(self.numbers)}"
        copy.write_bytes(self.random.choice(self.backups or [board.back_up()]).read_bytes())
        board.table.store.restore(copy)
        restoring.copy_set_aside(
            board.table.store.folder, next(restoring.set_aside(board.table.store.folder)).number, copy
        )
        board.table.store.restore(copy)

    def undo_and_redo(self, board):
        submit(board.table, do.Undo(), do.Redo())

    def _someone(self, board):
        return self.random.choice(list(board.archive.names()) or [0])


DOINGS = [name for name in vars(Household) if not name.startswith("_")] + ["win", "win", "take_in", "export"]


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_lost(here, there, tmp_path, seed):
    random = Random(seed)
    household, asked = Household((here, there), random, tmp_path), 0
    for step in range(160):
        board, doing = random.choice((here, there)), random.choice(DOINGS)
        had_games, had_wins = games(board), wins_on_wood(board)
        had_replaced = other_tallies(board, was_replaced=True)  # nobody is asked twice about one of these
        with suppress(Problem):
            getattr(household, doing)(board)
        wins = wins_on_wood(board) | other_tallies(board, was_replaced=False)
        wins |= had_replaced & other_tallies(board, was_replaced=True)
        assert (had_games - games(board), had_wins - wins) == (Counter(), set()), (step, doing)
        asked += len(board.archive.differences())
    assert games(here) and games(there) and asked
