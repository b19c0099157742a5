"""The engine as the server runs it: a question a line in, and its answer a line out."""

import os
import signal
import sys
from random import Random

from cribpi.player.belief import draw_their_cards
from cribpi.player.explainer import explain
from cribpi.player.levels import advise
from cribpi.player.protocol import EngineAnswer, EngineQuestion, read_question
from cribpi.player.table_loader import shipped_tables
from cribpi.rules.actions import to_json
from cribpi.rules.refusals import Refusal

IDLE_SECONDS = 300  # then it ends, and gives its memory back

os.nice(15)
signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which ends this
signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # if the server has gone, it ends quietly


def answer(question: EngineQuestion) -> EngineAnswer:
    tables, position = shipped_tables(), question.position
    try:
        if question.dealing_seed:
            return EngineAnswer(their_cards=draw_their_cards(tables, position, Random(question.dealing_seed)))
        if question.explained_against is None:
            return EngineAnswer(advise(tables, position))
        return EngineAnswer(explanation=explain(tables, position, question.explained_against))
    except Refusal:
        return EngineAnswer()


for line in sys.stdin.buffer:
    signal.alarm(IDLE_SECONDS)
    sys.stdout.buffer.write(to_json(answer(read_question(line))) + b"\n")
    sys.stdout.buffer.flush()
