"""The engine, in a process of its own, so that its thinking holds up no tap and no frame. It starts at the first question."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import lru_cache

import msgspec

from cribpi.player.error_codes import NO_SUCH_HAND_LEFT
from cribpi.player.position import Advice, Position
from cribpi.player.protocol import EngineAnswer, EngineQuestion, read_answer
from cribpi.player.reasons import Explanation
from cribpi.rules.actions import to_json
from cribpi.rules.cards import Cards
from cribpi.rules.refusals import Failure, Refusal
from cribpi.table.error_codes import NO_ADVISER

COMMAND = [sys.executable, "-P", "-m", "cribpi.player"]
PATIENCE_SECONDS = 15  # for one answer, with the engine's start on a busy Zero 2 W


class Adviser:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._in_turn = ThreadPoolExecutor(1, "adviser")  # so a move never waits for more than one grade
        self._answer = lru_cache(64)(self._ask_in_turn)

    def close(self) -> None:
        self._in_turn.shutdown()
        self._end()

    def advise(self, position: Position) -> Advice:
        """Returns no choices for a position that cannot happen."""
        return self._answer(EngineQuestion(position)).advice or Advice([])

    def explain(self, position: Position, chosen: Cards = ()) -> Explanation:
        if not (explanation := self._answer(EngineQuestion(position, chosen)).explanation):
            raise Refusal(NO_SUCH_HAND_LEFT)
        return explanation

    def draw_their_cards(self, position: Position, seed: str) -> Cards:
        if (cards := self._answer(EngineQuestion(position, dealing_seed=seed)).their_cards) is None:
            raise Refusal(NO_SUCH_HAND_LEFT)
        return cards

    def _ask_in_turn(self, question: EngineQuestion) -> EngineAnswer:
        return self._in_turn.submit(self._ask, question).result()

    def _ask(self, question: EngineQuestion) -> EngineAnswer:
        for _attempt in range(2):  # it ends by itself when it is idle
            with suppress(OSError, msgspec.DecodeError), ExitStack() as waiting:
                self._process = self._process or subprocess.Popen(
                    COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
                assert self._process.stdin and self._process.stdout
                watchdog = threading.Timer(PATIENCE_SECONDS, self._process.kill)
                watchdog.start()
                waiting.callback(watchdog.cancel)
                self._process.stdin.write(to_json(question) + b"\n")
                self._process.stdin.flush()
                return read_answer(self._process.stdout.readline())
            self._end()
        raise Failure(NO_ADVISER)

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()
