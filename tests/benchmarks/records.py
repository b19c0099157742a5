"""Readers beside the table, a large export and import, and a game at its limits."""

import http.client
import multiprocessing
import time
from itertools import cycle

from cribpi.rules.history import MOST_AMENDMENTS
from cribpi.rules.steps import MOST_ENTRIES
from tests.benchmarks.process import cpu_seconds, megabytes
from tests.benchmarks.rig import Row, Tapper, at_most, game_taps, ms, p99, serving, store_games, timed

COSTLY = (
    "/api/matches.crib",
    "/api/results.csv",
    "/history/1",
    "/players/1",
    "/study/position?cards=7c9h5h5c5djs",
)
WATCHERS, TAPS = 20, 400
EXPORT_SECONDS = 2.5  # of CPU, for 3,000 games


def readers(scratch, _stored):
    with serving(store_games(scratch / "read", 3000), settings="[server]\nopen = true") as server:
        time.sleep(10)  # for the first backup
        before = cpu_seconds(server)
        export = server.request("/api/matches.crib").body
        took = cpu_seconds(server) - before
        yield Row(
            "CPU for an export of 3,000 games",
            ms(took),
            "",
            f"at most {EXPORT_SECONDS} s",
            took <= EXPORT_SECONDS,
        )
        idle = tap_p99(server)
        watchers = [multiprocessing.Process(target=_watch, args=(server.port, at)) for at in range(WATCHERS)]
        yield at_most(
            "Tap while 20 watchers fetch the costliest pages, p99, against idle",
            tap_p99_beside(watchers, server),
            idle,
            10,
        )
    with serving(scratch / "import") as server:
        idle = tap_p99(server)
        importer = multiprocessing.Process(target=fetch, args=(server.port, "/api/import", export))
        yield at_most(
            "Tap while 3,000 games are imported, p99, against idle",
            tap_p99_beside([importer], server, to_the_end=True),
            idle,
            10,
        )


def limits(scratch, _stored):
    """The worst amendment is of the first entry, since every other one is then played again."""
    with serving(scratch / "limits") as server:
        phone = Tapper(server.port, view=None)
        phone.new_game()
        for action in [
            {"type": "peg", "seat": 0, "points": 1},
            *[{"type": "next_deal"}] * (MOST_ENTRIES - 1),
        ]:
            phone.tap(action)
        for number in range(MOST_AMENDMENTS):
            phone.tap(
                {"type": "amend", "entry": 1, "action": {"type": "peg", "seat": 0, "points": 2 + number % 9}}
            )
        before = megabytes(server)
        server.stop()
        took, most = timed(server.start), max(before, megabytes(server))
    yield Row(
        "Memory with 500 amendments of 2,000 entries",
        f"{most:.1f} MB",
        "",
        "under 100 MB",
        most < 100,
    )
    yield Row("Start with that game on the table", ms(took), "", "under 2 s", took < 2)


def tap_p99_beside(processes, server, to_the_end=False):
    for process in processes:
        process.start()
    try:
        took = tap_p99(server, processes[0].is_alive if to_the_end else bool)
        assert not any(process.exitcode for process in processes), "the load had failed"
        return took
    finally:
        for process in processes:
            process.terminate()


def tap_p99(server, going_on=bool):
    phone, times = Tapper(server.port), []
    seeds = cycle(range(10))
    while True:
        phone.new_game()
        for tap in game_taps(next(seeds)):
            time.sleep(0.015)
            times.append(phone.tap(tap))
            if len(times) >= TAPS and not going_on():
                return p99(times)


def _watch(port, first):
    for path in cycle(COSTLY[first % len(COSTLY) :] + COSTLY[: first % len(COSTLY)]):
        fetch(port, path, host="cribpi.local")


def fetch(port, path, body=None, host="127.0.0.1", media_type="application/octet-stream"):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=600)
    connection.request("POST" if body else "GET", path, body, {"Host": host, "Content-Type": media_type})
    response = connection.getresponse()
    assert response.read() and response.status == 200
