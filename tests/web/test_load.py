"""Behaviour under load. How quick it stays is measured by `make bench`."""

import mmap
import socket
import sys
from pathlib import Path

import pytest

from cribpi_web.http.streams import KEPT_FOR_THE_TABLE, MOST_STREAMS
from tests.support.serving import eventually

PEG = {"type": "peg", "seat": 0, "points": 1}
PLACED = 1000  # the retry time that a stream with a place announces


def watcher(server, host="cribpi.local"):
    listener = server.listen(host=host)
    assert listener.next()["revision"]
    return listener


@pytest.mark.thorough
def test_100_watchers_leave_room_for_the_table_and_free_their_places(server):
    server.new_game()
    watchers = [watcher(server) for _ in range(100)]
    placed = [each for each in watchers if each.retry == PLACED]
    player = watcher(server, host="127.0.0.1")
    assert (len(placed), player.retry) == (MOST_STREAMS - KEPT_FOR_THE_TABLE, PLACED)
    assert (watchers[-1].retry, watchers[-1].next()) == (3000, None)
    state = server.act(PEG)
    assert all(each.next() == state for each in (*placed, player))
    for each in (*watchers, player):
        each.close()

    def has_a_place():
        late = watcher(server)
        late.close()
        return late.retry == PLACED

    eventually(has_a_place)


@pytest.mark.thorough
def test_half_sent_requests_hold_up_nobody_and_are_dropped(serve):
    server = serve(prelude="from cribpi_web.http import server; server.IDLE_SECONDS = 1")
    server.new_game()
    halves = [socket.create_connection(("127.0.0.1", server.port), timeout=30) for _ in range(100)]
    for number, half in enumerate(halves):
        half.sendall(
            b"GET /api/ev" if number % 2 else b"POST /api/actions HTTP/1.1\r\nContent-Length: 99\r\n\r\n{"
        )
    assert server.act(PEG)["sides"][0]["score"] == 1
    for half in halves:
        with half:
            assert half.recv(1) == b""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the time-out.")
def test_a_watcher_that_stops_answering_loses_its_place(serve):
    """Loopback cannot lose packets. A reader that never reads closes its window, which the same time-out ends."""
    prelude = (
        "from cribpi_web.http import server, streams; server.VANISHED_MILLISECONDS = 500\n"
        "streams.PING_SECONDS, streams.MOST_STREAMS, streams.KEPT_FOR_THE_TABLE = 0.2, 1, 0"
    )
    server = serve(prelude=prelude)
    server.new_game()
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(b"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        while b"data:" not in deaf.recv(4096):
            pass
        assert watcher(server).retry != PLACED
        server.act(*[PEG] * 30)
        eventually(lambda: watcher(server).retry == PLACED)


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_a_stream_does_not_keep_what_it_has_sent(server):
    def resident_after(taps):
        for number in range(taps):
            state = server.act({"type": "undo"} if number % 2 else PEG)
            assert all(each.next()["revision"] == state["revision"] for each in watchers)
        return int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]) * mmap.PAGESIZE

    server.new_game()
    watchers = [server.listen("/api/events?view=across") for _ in range(20)]
    size = min(len(each.next()["page"]["html"]) for each in watchers)
    warm = resident_after(80)
    assert resident_after(200) - warm < 20 * 200 * size / 4


def test_sigterm_ends_the_streams_and_the_process(server):
    server.new_game()
    watchers = [watcher(server) for _ in range(20)]
    assert server.stop() == 0
    assert [each.next() for each in watchers] == [None] * 20
    assert not list(server.data.glob("address*"))


def test_a_tap_that_is_under_way_at_sigterm_is_saved_and_answered(serve):
    prelude = (
        "import os, time; from cribpi.table.table import Table; from cribpi_web.http import server\n"
        "server.FINISH_SECONDS, submit = 30, Table.submit\n"
        "Table.submit = lambda *given: (os.kill(os.getpid(), 15), time.sleep(1), submit(*given))[-1]"
    )
    server = serve(prelude=prelude)
    server.new_game()
    assert server.act(PEG)["sides"][0]["score"] == 1
    assert (server.process.wait(30), server.start().scores()) == (0, [1, 0])
