"""The camera over the table."""

import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from random import Random
from statistics import median, quantiles
from types import SimpleNamespace

from cribpi.rules.setup import Setup
from cribpi_bridge.vision.lookout import Lookout
from cribpi_bridge.vision.reader import Reader
from cribpi_bridge.vision.virtual_camera import DrawnTable
from cribpi_bridge.vision.virtual_players import Deal
from tests.benchmarks.process import cpu_seconds, megabytes
from tests.benchmarks.rig import Row, Tapper, at_most, game_taps, ms, serving
from tests.support.filming import Film, camera_process
from tests.support.serving import eventually
from tests.support.talk import NAMES
from tests.support.watched_game import Tally, WatchedGame, cards_in

GAMES = 100
COUPLE = Setup(NAMES[:2])
SETUPS = [*[COUPLE] * 7, Setup(NAMES[:3]), Setup(NAMES[:4]), Setup(NAMES[:2], target=61, variant="five-card")]
STREAMED_DEALS, STILL_SECONDS = 2, 20


class Pixels:
    def __init__(self, seed):
        self._table, self._lookout = DrawnTable(seed), Lookout(Reader())
        self.begin = self._table.begin

    def in_view(self, now):
        self._lookout.look(self._table.shot(now))
        return self._lookout.sightings


def watch_game(seed, most_deals=99):
    tally = WatchedGame(SETUPS[seed % len(SETUPS)], seed, Pixels(seed), Tally()).play(most_deals).tally
    return tally, megabytes(_process("self"))


def watched_games(_scratch, _stored):
    with ProcessPoolExecutor() as pool:
        tallies, sizes = zip(*pool.map(watch_game, range(GAMES)), strict=True)
    deals, cards = sum(each.deals for each in tallies), sum(each.cards for each in tallies)
    taps, wrong = sum(each.taps for each in tallies), sum(each.wrong for each in tallies)
    questions = sum(len(each.questions) for each in tallies)
    delay = quantiles([seconds for each in tallies for seconds in each.delays], n=20)[18]
    yield Row(
        f"Taps a deal ({deals} deals, {questions} questions)",
        f"{taps / deals:.2f}",
        "",
        "at most 0.3",
        taps <= 0.3 * deals,
    )
    yield Row(
        "Wrong cards entered without a question",
        f"{wrong} of {cards:,}",
        "",
        "at most 1 in 2,000",
        2000 * wrong <= cards,
    )
    yield Row("Card at rest to its entry, p95", ms(delay), "", "at most 1 s", delay <= 1)
    course = f"{max(sizes[:10]):.0f} MB in the first ten games, {max(sizes[-10:]):.0f} in the last"
    yield Row(
        "Memory while reading and drawing", course, "", "flat", max(sizes[-10:]) <= 1.1 * max(sizes[:10])
    )


def camera_process_cost(scratch, _stored):
    with closing(Film()) as film, serving(scratch / "watched", settings=film.settings) as server:
        eventually(lambda: server.request("/camera/view").status == 200)
        camera, random, cards = _process(camera_process(server)), Random(0), 0
        time.sleep(3)
        before = cpu_seconds(camera)
        time.sleep(STILL_SECONDS)
        still = (cpu_seconds(camera) - before) / STILL_SECONDS
        yield Row("CPU for a still table", f"{still:.1%}", "", "at most 5%", still <= 0.05)

        film.picture = lambda: film.table.shot(time.monotonic()).jpeg()
        before, began = cpu_seconds(camera), time.monotonic()
        for dealer in range(STREAMED_DEALS):
            film.table.begin(deal := Deal(COUPLE, dealer, random), 2, time.monotonic())
            cards += len(cards_in(deal.actions))
            time.sleep(deal.seconds)
        each = (cpu_seconds(camera) - before - still * (time.monotonic() - began)) / cards
        yield Row("CPU for one card at 1280 x 720", ms(each), "", "at most 80 ms", each <= 0.08)
        size = megabytes(camera)
        yield Row("Memory of the camera's process", f"{size:.0f} MB", "", "at most 150 MB", size <= 150)

        film.table.begin(Deal(COUPLE, 0, random), 2, time.monotonic())
        # It goes on reading, and leaves the game to these taps.
        server.ok("/api/preferences", {"scoring": "numbers"})
        with serving(scratch / "unwatched") as plain:
            plain.ok("/api/preferences", {"scoring": "numbers"})
            phones, times = [Tapper(server.port), Tapper(plain.port)], ([], [])
            for seed in range(3):
                for phone in phones:
                    phone.new_game()
                for tap in game_taps(seed):
                    for phone, taken in zip(phones, times, strict=True):
                        time.sleep(0.015)
                        taken.append(phone.tap(tap))
        yield at_most("Tap while the camera runs, median, against a server without", *map(median, times), 1.5)


def _process(pid):
    return SimpleNamespace(process=SimpleNamespace(pid=pid))
