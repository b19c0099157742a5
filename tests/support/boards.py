"""Boards that can be killed, and what they hold."""

from contextlib import closing

from cribpi.archive import restorables
from cribpi.archive.archive import Archive
from cribpi.archive.exporter import export_all
from cribpi.archive.importer import import_matches
from cribpi.archive.rivalry import rivalry
from cribpi.notation.reader import read_matches
from cribpi.rules.setup import Setup
from cribpi.storage.folder import Folder
from cribpi.storage.store import Store
from cribpi.table.table import Table
from tests.support.talk import actions, submit

COUPLE = ("Ann", "Bob")


class Board:
    def __init__(self, path):
        self.path = path
        self.open()

    def open(self):
        self.store = Store(Folder(self.path))
        self.table = Table(self.store)
        self.archive = Archive(self.store)

    def close(self):
        self.store.close()

    def play(self, lines, players=None, wins=None, **setup):
        """With `players`, in a new game."""
        if players:
            self.table.start(Setup(players, **setup), earlier_wins=wins)
        return submit(self.table, *actions(lines)).stored.id

    def take_in(self, text):
        return import_matches(self.store, read_matches(text.replace(" / ", "\n")))

    def put_back(self, item):
        {"match": restorables.put_back_match, "tally": restorables.put_back_tally}[item.kind](
            self.store, item.id
        )

    @property
    def to_put_back(self):
        return restorables.items(self.store)

    def back_up(self):
        self.store.back_up_to(copy := self.path.with_name(f"{self.path.name}-{self.table.now.serial}.db"))
        return copy

    def after_a_kill(self, path):
        """Another board, started on this one's files as they are on the disk now."""
        path.mkdir()
        for file in self.path.glob("cribpi.db*"):
            (path / file.name).write_bytes(file.read_bytes())
        return closing(Board(path))

    def rivalry(self, players=COUPLE):
        return rivalry(self.store.database, Setup(players))

    def id_of(self, name):
        return {name: player for player, name in self.archive.names().items()}[name]

    @property
    def text(self):
        return "".join(export_all(self.store))

    @property
    def results(self):
        return [[result.scores for result in match.results] for match in self.archive.everything()]

    @property
    def ranking(self):
        with self.archive.league() as league:
            return [(self.archive.names()[player], career.ratings) for player, career in league.ranking()]
