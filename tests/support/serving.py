"""The real server process on loopback, and a client for it."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
import time
import uuid
from typing import NamedTuple

from tests.support import talk

PATIENCE = 30
STRANGER = {"Host": "cribpi.local"}  # with any name but its own, a request from this computer needs the key
# For tests that press buttons, so that a busy computer makes no press long or late.
SLOW_BUTTONS = {
    "cribpi_bridge.inputs.buttons.HOLD_SECONDS": PATIENCE * 4,
    "cribpi_bridge.inputs.peg_moves.ONE_MOVE_SECONDS": PATIENCE * 4,
}
NO_HURRY = SLOW_BUTTONS | {"cribpi_web.access.join_requests.ASKING_SECONDS": PATIENCE * 4}
WIFI_HASTE = {
    "cribpi_bridge.system.wifi.keeper.ROUND_SECONDS": 0.1,
    "cribpi_bridge.system.wifi.keeper.FAREWELL_SECONDS": 0.1,
    "cribpi_bridge.system.wifi.plan.SEARCH_SECONDS": 0.1,
}


def prelude_for(constants):
    return "".join(
        f"import {name.rpartition('.')[0]}; {name} = {value!r}\n" for name, value in constants.items()
    )


UNHURRIED, HASTY_WIFI = prelude_for(NO_HURRY), prelude_for(WIFI_HASTE)


def eventually(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def cribpi(*arguments, **options):
    command = [sys.executable, "-m", "cribpi", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, timeout=120, **{"text": True, **options})


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def code(self):
        return self.status, self.json["error"]["code"]


class Client:
    port = 0

    def request(self, path, body=None, headers=None, method=None):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {**({} if data is None else {"Content-Type": "application/json"}), **(headers or {})}
        return self.send(method or ("GET" if data is None else "POST"), path, data, headers)

    def send(self, method, path, data, headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, data, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def ok(self, path, body=None, headers=None):
        reply = self.request(path, body, headers)
        assert reply.status == 200, reply.body
        return reply.json

    def state(self):
        return self.ok("/api/state")

    def scores(self):
        return [side["score"] for side in self.state()["sides"]]

    def pixels(self):
        return self.ok("/api/leds")["pixels"]

    def new_game(self, seats=2, **setup):
        return self.ok("/api/games", {"players": talk.NAMES[:seats], "dealer": seats - 1, **setup})

    def submission(self, action, **fields):
        return {"id": uuid.uuid4().hex, "revision": self.state()["revision"], "action": action, **fields}

    def act(self, *actions):
        state = self.state()
        for action in actions:
            state = self.ok(
                "/api/actions", {"id": uuid.uuid4().hex, "revision": state["revision"], "action": action}
            )
        return state

    def play(self, lines):
        return self.act(*map(talk.as_json, talk.actions(lines)))

    def listen(self, path="/api/events", host="127.0.0.1"):
        return Listener(self.port, path, host)


class Listener:
    def __init__(self, port, path, host):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
        self.socket.sendall(f"GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n".encode())
        self._lines = self.socket.makefile("rb")
        self.retry = None

    def next(self):
        """The next state, or None once the stream has ended."""
        deadline = time.monotonic() + PATIENCE  # pings keep the socket from timing out
        for line in self._lines:
            assert time.monotonic() < deadline, "no event came"
            if line.startswith(b"retry:"):
                self.retry = int(line[6:])
            if line.startswith(b"data:") and (data := json.loads(line[5:])):
                return data
        return None

    def close(self):
        self._lines.close()
        self.socket.close()


class WithFolder(Client):
    """A board with games and settings of its own, which can be stopped and started."""

    def __init__(self, folder, settings):
        folder.mkdir(exist_ok=True, parents=True)
        self.data, self.config = folder / "data", folder / "settings.toml"
        self.config.write_text(settings)

    @property
    def key(self):
        return (self.data / "key").read_text()

    def restart(self):
        self.stop()
        return self.start()

    def command(self, *arguments):
        return cribpi(*arguments, "--data", self.data, "--config", self.config)


def new_interpreter(program, arguments, log, env):
    with log.open("w") as output:
        return subprocess.Popen(
            [sys.executable, "-c", program, *arguments], stdout=output, stderr=output, env=env
        )


class Served(WithFolder):
    def __init__(
        self, folder, *flags, settings="", simulate=True, prelude="", env=None, launch=new_interpreter
    ):
        """`prelude` is Python that runs in the server's process first."""
        super().__init__(folder, settings)
        self.flags, self.prelude, self.env = [*flags, *["--simulate"] * simulate], prelude, env or {}
        self.log, self._launch = folder / "output", launch
        self.process = None

    def start(self):
        arguments = [
            "serve",
            "--host",
            "127.0.0.1",
            "--port",
            self.port,
            "--data",
            self.data,
            "--config",
            self.config,
        ]
        program = f"{self.prelude}\nfrom cribpi.cli import main; main()"
        self.log.write_text("")
        self.process = self._launch(
            program, [*map(str, arguments), *self.flags], self.log, os.environ | self.env
        )

        def announced():
            assert self.process.poll() is None, self.output
            return re.search(r"running at http://127.0.0.1:(\d+)", self.output)

        self.port = int(eventually(announced)[1])
        self.state()
        return self

    @property
    def output(self):
        return self.log.read_text()

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)
