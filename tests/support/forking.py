"""Real processes at a fraction of the cost: each is forked from one that has the libraries loaded.

Our own modules are loaded afresh in each, so a prelude runs before them, just as in a new interpreter.
"""

import gc
import importlib
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.support.templates import share_compiled_templates

ROOT = Path(__file__).parents[2]


class Forker:
    def __init__(self):
        command = [sys.executable, "-m", __name__]
        self._parent = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._lock = threading.Lock()

    def launch(self, program, arguments, log, env):
        order = {"program": program, "arguments": arguments, "log": str(log), "env": env}
        return Forked(self, self.ask(order))

    def ask(self, order):
        with self._lock:
            self._parent.stdin.write(json.dumps(order).encode() + b"\n")
            self._parent.stdin.flush()
            return json.loads(self._parent.stdout.readline())

    def close(self):
        self._parent.communicate()


class Forked:
    """As much of `Popen` as the tests use."""

    def __init__(self, forker, pid):
        self._forker, self.pid, self.returncode = forker, pid, None

    def poll(self):
        if self.returncode is None:
            self.returncode = self._forker.ask({"poll": self.pid})
        return self.returncode

    def wait(self, timeout):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("cribpi", timeout)
            time.sleep(0.005)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:  # it is reaped only by a poll, so the id is still its own
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def load_libraries():
    for name in ("cribpi.cli", "cribpi.appliance"):
        importlib.import_module(name)
    share_compiled_templates()
    for name in [name for name in sys.modules if name.startswith("cribpi")]:
        del sys.modules[name]
    gc.freeze()  # or each child's first collection would copy every page


def take_orders():
    """Returns only in a child, with the order that made it."""
    children = set()
    try:
        for order in map(json.loads, sys.stdin):
            if "poll" in order:
                ended, status = os.waitpid(order["poll"], os.WNOHANG)
                children.discard(ended)
                answer = os.waitstatus_to_exitcode(status) if ended else None
            elif answer := os.fork():
                children.add(answer)
            else:
                children.clear()
                return order
            print(json.dumps(answer), flush=True)
    finally:
        for child in children:
            os.kill(child, signal.SIGKILL)
    sys.exit()


def become(program, arguments, log, env):
    with Path(os.devnull).open() as nothing, Path(log).open("w") as output:
        for number, file in enumerate((nothing, output, output)):
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["cribpi", *arguments]
    exec(program, {"__name__": "__main__"})


if __name__ == "__main__":
    load_libraries()
    become(**take_orders())
