"""The engine, in a process of its own, so that its thinking holds up no tap and no frame. It starts at the first question."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import lru_cache

import msgspec

from cribpi.player.position import Advice, Position, read_advice
from cribpi.rules.actions import to_json
from cribpi.rules.refusals import Failure
from cribpi.table.error_codes import NO_ADVISER

COMMAND = [sys.executable, "-P", "-m", "cribpi.player"]
PATIENCE_SECONDS = 15  # for one answer, with the engine's start on a busy Zero 2 W


class Adviser:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._in_turn = ThreadPoolExecutor(1, "adviser")  # so a move never waits for more than one grade
        self.advise = lru_cache(32)(self._advise)

    def close(self) -> None:
        self._in_turn.shutdown()
        self._end()

    def _advise(self, position: Position) -> Advice:
        return self._in_turn.submit(self._ask, position).result()

    def _ask(self, position: Position) -> Advice:
        for _attempt in range(2):  # it ends by itself when it is idle
            with suppress(OSError, msgspec.DecodeError), ExitStack() as waiting:
                self._process = self._process or subprocess.Popen(
                    COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
                assert self._process.stdin and self._process.stdout
                watchdog = threading.Timer(PATIENCE_SECONDS, self._process.kill)
                watchdog.start()
                waiting.callback(watchdog.cancel)
                self._process.stdin.write(to_json(position) + b"\n")
                self._process.stdin.flush()
                return read_advice(self._process.stdout.readline())
            self._end()
        raise Failure(NO_ADVISER)

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()
