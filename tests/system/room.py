"""The phone and the router that share the emulated computer with the board, and reach it only by radio."""

import http.client
import io
import json

from tests.support.serving import Client, Reply
from tests.system.machine import waited_for

GUEST = "/mnt/sources/guest"
IN_THE_PHONE = ["ip", "netns", "exec", "phone"]


class Phone(Client):
    def __init__(self, machine):
        self._machine, self._cookie, self.address = machine, "", None

    def get_on(self, network, password):
        """And finds the board by its name."""

        def attempt():
            self._machine.run(["sh", f"{GUEST}/room.sh", "phone", network, password])
            self.address = self.ask("224.0.0.251", 5353, "cribpi.local", "A")[1]
            return self.request("/api/state").status == 200

        waited_for(attempt)

    def ask(self, *question):
        return self._machine.run([*IN_THE_PHONE, "python3", "-IS", f"{GUEST}/ask.py", *question]).split()

    def join(self, key=None):
        key = key or self._machine.run("cat /var/lib/cribpi/key")
        cookies = self.request(f"/join?key={key}").headers.get_all("Set-Cookie")
        self._cookie = "; ".join(cookie.partition(";")[0] for cookie in cookies)

    def send(self, method, path, data, headers):
        command = [
            *IN_THE_PHONE,
            "curl",
            "-sSig",
            "--http1.0",
            "-m",
            "900",
            "-X",
            method,
            "-b",
            self._cookie or "a=b",
            "-H",
            "Expect:",
        ]
        headers = {"Host": "cribpi.local", **headers}
        command += [part for name, value in headers.items() for part in ("-H", f"{name}: {value}")]
        command += ["--data-binary", data.decode()] if data else []
        text = self._machine.run([*command, f"http://{self.address}{path}"])
        reply = io.BytesIO(text.encode())
        return Reply(int(reply.readline().split()[1]), http.client.parse_headers(reply), reply.read())

    def text(self, path):
        return self.request(path).body.decode()


def set_router(machine, *name_and_password):
    machine.run(["sh", f"{GUEST}/room.sh", "router", *name_and_password])


def from_the_board(machine, path):
    return json.loads(machine.run(["curl", "-sSf", f"http://127.0.0.1{path}"]))
