"""Many phones adding results beside the table, and the standings of many games."""

import json
import multiprocessing
import time
import uuid
from datetime import date, timedelta
from random import Random
from statistics import median

from tests.benchmarks.records import fetch, tap_p99, tap_p99_beside
from tests.benchmarks.rig import Tapper, at_most, serving

PHONES = 32
CLUB = [f"Member {number}" for number in range(PHONES)]
GAMES_AN_EVENING = 144  # nine rounds


def evening(scratch, _stored):
    with serving(scratch / "busy") as server:
        idle = tap_p99(server)
        server.ok("/evening/start", {"players": CLUB})
        phones = [
            multiprocessing.Process(target=_add_results, args=(server.port, at)) for at in range(PHONES)
        ]
        yield at_most(
            "Tap while 32 phones add results, p99, against idle", tap_p99_beside(phones, server), idle, 10
        )
    small, large = (_standings_seconds(scratch / str(games), games) for games in (3000, 30_000))
    for when, *times in zip(("first asked for", "asked for again"), large, small, strict=True):
        yield at_most(f"Standings of 30,000 games, {when}, against 3,000", *times, 10)


def _add_results(port, seed):
    random = Random(seed)
    while True:
        result = {
            "id": uuid.uuid4().hex,
            "players": random.sample(CLUB, 2),
            "scores": [121, random.randint(60, 120)],
            "another": True,
        }
        fetch(port, "/api/results", json.dumps(result).encode(), media_type="application/json")


def _standings_seconds(folder, games):
    random, rows = Random(games), ["Date,Player 1,Score 1,Player 2,Score 2"]
    for number in range(games):
        day, (one, other) = (
            date(2020, 1, 1) + timedelta(weeks=number // GAMES_AN_EVENING),
            random.sample(CLUB, 2),
        )
        rows.append(f"{day},{one},121,{other},{random.randint(60, 120)}")
    with serving(folder) as server:
        fetch(server.port, "/api/import", "\n".join(rows).encode())
        server.restart()
        time.sleep(10)  # for the check and the first backup
        first, *later = (Tapper(server.port).get("/api/standings") for _time in range(21))
    return first, median(later)
