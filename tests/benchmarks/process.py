"""Starting, stopping, pages, memory and idling, for the whole process. Memory and CPU are read from Linux's /proc."""

import http.client
import socket
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.rig import Row, Tapper, at_most, game_taps, ms, phones, serving, timed

IMPORTS = "import flask, waitress, luma.led_matrix.device, gpiozero"
AS_INSTALLED = {"MALLOC_ARENA_MAX": "2"}


def start(_scratch, stored):
    runs = [
        (
            _start_to_page(stored[10_000]),
            timed(lambda: subprocess.run([sys.executable, "-c", IMPORTS], check=True)),
        )
        for _ in range(9)
    ]
    yield at_most("Start to first page, 10,000 games stored", *map(median, zip(*runs, strict=True)), 2)


def pages(_scratch, stored):
    warm = {}
    for games, folder in stored.items():
        with serving(folder) as server:
            phone = Tapper(server.port)
            warm[games] = {
                path: median(phone.get(path) for _ in range(50)) for path in ("/", "/players", "/players/1")
            }
    for name, path in (("Ranking", "/players"), ("Player", "/players/1")):
        yield at_most(
            f"{name} page with 1,000 games, against the table page", warm[1000][path], warm[1000]["/"], 10
        )
        yield at_most(
            f"{name} page with 10,000 games, against 1,000", warm[10_000][path], warm[1000][path], 10
        )
    runs = [(_first_ranking(stored[10_000]), _first_ranking(stored[1000])) for _ in range(9)]
    yield at_most(
        "Ranking page just after a start, 10,000 games against 1,000",
        *map(median, zip(*runs, strict=True)),
        10,
    )


def memory_and_rest(scratch, _stored):
    views = ["across", "keeper", "seat0", "seat1", "watch", "watch", "watch", "board"]
    with serving(scratch / "memory", env=AS_INSTALLED) as server, phones(server, views):
        phone, sizes = Tapper(server.port), []
        for game in range(200):
            phone.new_game()
            for tap in game_taps(game):
                phone.tap(tap)
            sizes.append(megabytes(server))
        course = f"{sizes[19]:.1f} MB after 20 games, {sizes[99]:.1f} after 100, {sizes[-1]:.1f} after 200"
        yield Row(
            "Resident memory with 8 phones",
            course,
            "",
            "at most 70 MB",
            max(sizes) <= 70,
        )
        time.sleep(5)
        before = cpu_seconds(server)
        time.sleep(30)
        share = (cpu_seconds(server) - before) / 30
        yield Row(
            "CPU while nobody taps: 8 phones, strip, display, buttons",
            f"{share:.2%}",
            "",
            "at most 0.5%",
            share <= 0.005,
        )
        took = timed(server.stop)
        yield Row("SIGTERM to exit, 8 phones", ms(took), "", "under 1 s", took < 1)


def _start_to_page(folder):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    options = ["--simulate", "--host", "127.0.0.1", "--port", str(port), "--data", folder / "data"]
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "cribpi", "serve", *options], stdout=subprocess.DEVNULL
    ) as process:
        try:
            while process.poll() is None:
                try:
                    Tapper(port).get("/")
                    return time.perf_counter() - began
                except (OSError, http.client.HTTPException):
                    time.sleep(0.005)
            raise RuntimeError("the server ended")
        finally:
            process.terminate()


def _first_ranking(folder):
    with serving(folder) as server:
        return Tapper(server.port).get("/players")


def megabytes(server, measure="VmRSS"):
    lines = Path(f"/proc/{server.process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(measure)) * 1024 / 1e6


def cpu_seconds(server):
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9
