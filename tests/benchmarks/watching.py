"""The camera over the table."""

import logging
import sys
import time
from contextlib import closing
from random import Random
from statistics import median
from types import SimpleNamespace

from cribpi.rules.actions import CardAction
from cribpi.rules.setup import Setup
from cribpi_bridge.simulated_table.virtual_players import ActedDeal
from tests.benchmarks.process import cpu_seconds, megabytes
from tests.benchmarks.rig import Row, Tapper, at_most, game_taps, ms, serving, workers
from tests.support.filming import Film, camera_process
from tests.support.photos import photo, saved
from tests.support.serving import eventually
from tests.support.talk import NAMES
from tests.untidy.judge import judge
from tests.untidy.scorer import Scorer
from tests.untidy.script import NO_MISHAP
from tests.untidy.sitting import Sitting
from tests.untidy.tally import Tally, by_kind, report

DEALS, FIRST_SEED = 1000, 5000  # earlier seeds were used for tuning
COUPLE = Setup(NAMES[:2])
STREAMED_DEALS, STILL_SECONDS = 2, 20


def judged(seed, most_deals):
    logging.disable(logging.WARNING)  # each outage is logged
    with closing(Scorer(seed)) as scorer:
        return judge(Sitting(seed, held_out=True), scorer, most_deals)


def untidy_table(_scratch, _stored):
    seeds, left = {}, DEALS
    while left > 0:
        seed = FIRST_SEED + len(seeds)
        seeds[seed] = min(len(Sitting(seed, held_out=True).deals), left)
        left -= seeds[seed]
    with workers() as pool:
        verdicts = [verdict for some in pool.map(judged, seeds, seeds.values()) for verdict in some]
    print(report(verdicts), file=sys.stderr)
    every, tidy = Tally(verdicts), by_kind(verdicts)[NO_MISHAP]
    unaided, taps = every.unaided / every.deals, every.taps / every.deals
    yield Row(
        "Deals that end right with no tap at all", f"{unaided:.1%}", "", "at least 97%", unaided >= 0.97
    )
    yield Row(
        "Deals that close on a wrong score, unasked",
        str(every.wrong_unasked),
        "",
        "at most 1",
        every.wrong_unasked <= 1,
    )
    yield Row("Taps a deal, answers included", f"{taps:.3f}", "", "at most 0.05", taps <= 0.05)
    yield Row(
        "Revisions in deals with no mishap",
        f"{tidy.revisions} in {tidy.deals}",
        "",
        "at most 1 in 100",
        100 * tidy.revisions <= tidy.deals,
    )
    yield Row("Card at rest to its entry, p95", ms(every.delay), "", "at most 1 s", every.delay <= 1)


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
            film.table.begin(deal := ActedDeal(COUPLE, dealer, random), 2, time.monotonic())
            cards += sum(isinstance(action, CardAction) for action in deal.actions)
            time.sleep(deal.seconds)
        each = (cpu_seconds(camera) - before - still * (time.monotonic() - began)) / cards
        yield Row("CPU for one card at 1280 x 720", ms(each), "", "at most 80 ms", each <= 0.08)
        upload = saved(photo("5H 5C 5D 5S JH", (1600, 1200))), {"Content-Type": "application/octet-stream"}
        assert server.request("/camera/photo?counter", *upload).status == 200
        size = megabytes(camera, "VmHWM")
        yield Row(
            "Peak memory of the camera's process, a photo included",
            f"{size:.0f} MB",
            "",
            "at most 150 MB",
            size <= 150,
        )

        film.table.begin(ActedDeal(COUPLE, 0, random), 2, time.monotonic())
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
