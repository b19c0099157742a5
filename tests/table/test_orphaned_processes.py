"""A process that outlives its server leaves no traceback in the log."""

import subprocess
import sys

import pytest

from cribpi.player.position import Position
from cribpi.player.protocol import EngineQuestion
from cribpi.rules.actions import to_json
from cribpi.rules.card_parser import read_cards
from tests.support.photos import photo, saved


@pytest.mark.parametrize(
    ("module", "question"),
    [
        (
            "cribpi.player",
            lambda: to_json(EngineQuestion(Position(read_cards("AS 2D 5H 9C JS KD"), True, (0, 0)))) + b"\n",
        ),
        ("cribpi_bridge.vision.processes.photo_process", lambda: saved(photo("5H"))),
    ],
    ids=["engine", "photo reader"],
)
def test_with_nobody_to_answer_it_ends_quietly(module, question):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", module], **pipes) as process:
        process.stdout.close()
        process.stdin.write(question())
        process.stdin.close()
        assert process.stderr.read() == b""
