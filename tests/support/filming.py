"""A camera app on loopback: an MJPEG stream of a drawn table."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random

from cribpi.rules.card_parser import read_card
from cribpi_bridge.simulated_table.virtual_players import CardSpot, Gesture
from cribpi_bridge.vision.capture.sources import FRAMES_A_SECOND
from cribpi_bridge.vision.capture.virtual_camera import DrawnTable

TABLE = 1000  # a seed for plain wood
# A prelude for the server, so that no test waits while a hand is counted aloud.
BRISK = """
from cribpi.camera import decision
decision.SECONDS_A_HAND = decision.SECONDS_A_COMBINATION = decision.STARTER_SETTLES = 0
decision.ENDING_SETTLES = 0.5
"""
STARTER, BEFORE = CardSpot(310, 360, 20), ((540, 595), (540, 125))


class Film:
    """`picture` gives each frame. Until that is replaced, cards simply appear where `lay` puts them."""

    def __init__(self, port=0):
        self.table, self.frozen, self._closed, self._laid = DrawnTable(TABLE), False, False, [0, 0]
        self._jpeg = self.table.shot(0).jpeg()
        self.picture = lambda: self._jpeg
        film = self

        class Stream(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(OSError):
                    self.wfile.write(
                        b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=next\r\n\r\n"
                    )
                    while not film._closed:
                        if not film.frozen:
                            self.wfile.write(
                                b"--next\r\nContent-Type: image/jpeg\r\n\r\n" + film.picture() + b"\r\n"
                            )
                        time.sleep(1 / FRAMES_A_SECOND)

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Stream)
        self.port = self._server.server_port
        self.settings = f'[camera]\nsource = "http://127.0.0.1:{self.port}/video"\n'
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def lay(self, *cards):
        """Each is a card and its seat, or None for the starter's place."""
        spots = {}
        for name, seat in cards:
            spots[read_card(name)] = STARTER
            if seat is not None:
                spots[read_card(name)] = CardSpot(
                    BEFORE[seat][0] + 120 * self._laid[seat], BEFORE[seat][1], 180 * seat
                )
                self._laid[seat] += 1
        self.show(Gesture(0, 0, spots))

    def show(self, gesture):
        self.table.complete(gesture)
        self._jpeg = self.table.shot(Random(len(self._jpeg)).random()).jpeg()

    def close(self):
        self._closed = True
        self._server.shutdown()
        self._server.server_close()


def camera_process(server):
    """Its id, from Linux's /proc."""
    children = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return next((int(child) for path in children for child in path.read_text().split()), None)
