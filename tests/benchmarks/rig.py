"""What the benchmarks share: stored games, a tapping phone, listeners and a strip on loopback."""

import http.client
import json
import selectors
import socket
import subprocess
import sys
import threading
import time
import uuid
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

from msgspec.structs import replace

from cribpi.notation.record import Record
from cribpi.rules.history import replay
from cribpi.rules.setup import Setup
from cribpi.storage import new_matches, results
from cribpi.storage.folder import Folder
from tests.support.referee import Referee
from tests.support.serving import Served
from tests.support.tables import open_table
from tests.support.talk import from_json

FAMILY = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal")


class Row(NamedTuple):
    measure: str
    ours: str
    baseline: str
    goal: str
    met: bool


def at_most(measure, ours, baseline, goal):
    """For two times in seconds."""
    return Row(
        measure,
        f"{ms(ours)} ({ours / baseline:.2f}x)",
        ms(baseline),
        f"at most {goal}x",
        ours <= goal * baseline,
    )


def ms(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


def p99(samples):
    return quantiles(samples, n=100)[98]


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


@cache
def game_taps(seed):
    return Referee(seed).taps


def store_games(folder, games):
    """Fifty different games, over and over among eight players, each with its taps' request ids."""
    played = []
    for seed in range(50):
        record = Record(Setup(FAMILY[:2]), tuple(map(from_json, game_taps(seed))))
        played.append(new_matches.prepare((record, replay(record.setup, record.actions))))
    with open_table(Folder(folder / "data")) as table:
        with table.store.database.transaction():
            for number in range(games):
                prepared = played[number % 50]
                players = (FAMILY[number % 8], FAMILY[(number + 1 + number // 8 % 7) % 8])
                record = replace(prepared.record, setup=Setup(players), uid=str(number))
                match = new_matches.add(table.store.database, replace(prepared, record=record))
                results.place_last(table.store.database, match)
                ids = ((uuid.uuid4().hex,) for _ in record.actions)
                table.store.database.connection.executemany("INSERT INTO requests VALUES (?)", ids)
        table.resume(games)
    return folder


@contextmanager
def serving(folder, **options):
    server = Served(folder, **options).start()
    try:
        yield server
    finally:
        server.stop()


@contextmanager
def baseline_server(folder):
    command = [
        sys.executable,
        Path(__file__).with_name("baseline.py"),
        folder / f"baseline-{uuid.uuid4().hex}.db",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.terminate()


class Tapper:
    """Taps as the page does: on one connection, asking for the new screen with each reply if it has a view."""

    def __init__(self, port, view="across"):
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self._query, self.state = f"?view={view}&lang=en" if view else "", {"revision": 0}

    def post(self, path, body):
        """How long the reply took."""
        data, self.sent_at = json.dumps(body).encode(), time.perf_counter()
        self._connection.request("POST", path + self._query, data, {"Content-Type": "application/json"})
        reply = self._connection.getresponse().read()
        took, self.state = time.perf_counter() - self.sent_at, json.loads(reply)
        assert "error" not in self.state, self.state
        return took

    def get(self, path):
        began = time.perf_counter()
        self._connection.request("GET", path)
        response = self._connection.getresponse()
        assert response.read() and response.status == 200
        return time.perf_counter() - began

    def new_game(self, **setup):
        self.post("/api/games", {"players": FAMILY[:2], "next_dealer": "alternate", **setup})

    def tap(self, action):
        return self.post(
            "/api/actions", {"id": uuid.uuid4().hex, "revision": self.state["revision"], "action": action}
        )


class Ears:
    """Notes when data arrives on each of some sockets."""

    def __init__(self, sockets):
        self.heard, self._sockets, self._done = [[] for _ in sockets], sockets, False
        self._thread = threading.Thread(target=self._listen)
        self._thread.start()

    def _listen(self):
        with selectors.DefaultSelector() as selector:
            for each, heard in zip(self._sockets, self.heard, strict=True):
                selector.register(each, selectors.EVENT_READ, heard)
            while not self._done:
                for key, _ in selector.select(0.1):
                    if data := key.fileobj.recv(1 << 16):
                        key.data.append((time.perf_counter(), data[:400]))
                    else:
                        selector.unregister(key.fileobj)

    def close(self):
        self._done = True
        self._thread.join()
        for each in self._sockets:
            each.close()


def phones(server, views):
    return closing(Ears([server.listen(f"/api/events?view={view}&lang=en").socket for view in views]))


@contextmanager
def with_strip(folder):
    """The real DDP driver, sending to a socket here: the one way to time a frame from outside the process."""
    strip = socket.socket(type=socket.SOCK_DGRAM)
    strip.bind(("127.0.0.1", 0))
    settings = f'[strip]\ndriver = "ddp"\naddress = "127.0.0.1:{strip.getsockname()[1]}"'
    with closing(Ears([strip])) as ears, serving(folder, simulate=False, settings=settings) as server:
        yield server, ears.heard[0]


def workers():
    """Fresh processes, since one that is forked after OpenCV has started its threads hangs."""
    return ProcessPoolExecutor(mp_context=get_context("spawn"))
