"""The camera over the table."""

from cribpi.rules.setup import Setup
from cribpi_bridge.vision.lookout import Lookout
from cribpi_bridge.vision.reader import Reader
from cribpi_bridge.vision.virtual_camera import DrawnTable
from tests.support.talk import NAMES
from tests.support.watched_game import Tally, WatchedGame

GAMES = 100
SETUPS = [
    *[Setup(NAMES[:2])] * 7,
    Setup(NAMES[:3]),
    Setup(NAMES[:4]),
    Setup(NAMES[:2], target=61, variant="five-card"),
]


class Pixels:
    def __init__(self, seed):
        self._table, self._lookout = DrawnTable(seed), Lookout(Reader())
        self.begin = self._table.begin

    def in_view(self, now):
        self._lookout.look(self._table.shot(now))
        return self._lookout.sightings


def watch_game(seed, most_deals=99):
    return WatchedGame(SETUPS[seed % len(SETUPS)], seed, Pixels(seed), Tally()).play(most_deals).tally
