import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cribpi.cli import main
from tests.support.serving import cribpi

HAND = {"hand": ["5H", "KS", "4D", "9C", "2C", "JD"], "dealer": False, "scores": [38, 44]}
PLAY = HAND | {"thrown": ["2C", "JD"], "starter": "7S", "played": ["4D", "8H"]}


def test_each_line_is_answered_before_the_next_is_read():
    command = [sys.executable, "-m", "cribpi", "advise", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        answers = []
        for position in (PLAY, HAND):
            print(json.dumps(position), file=process.stdin, flush=True)
            answers.append(json.loads(process.stdout.readline())["choices"])
    assert sorted(each["cards"] for each in answers[0]) == [["5H"], ["9C"], ["KS"]]
    assert len(answers[1]) == 15
    for choices in answers:
        chances = [each["chance"] for each in choices]
        assert chances == sorted(chances, reverse=True) and 0.1 < chances[0] < 0.5


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"played": ["4D"]}, "other player’s turn"),
        ({"played": ["3D", "8H"]}, "3♦ is not among the cards that you kept"),
        ({"played": ["4D", "7S"]}, "7♠"),
        ({"thrown": ["2C"]}, "two of the six"),
        ({"thrown": ["2C", "QD"]}, "Q♦ is not in the hand"),
        ({"scores": [121, 3]}, "from 0 to 120"),
        ({"hand": ["5H", "KS"]}, "six"),
        ({"starter": None}, "starter"),
        ({"starter": "7X"}, "is not a card"),
        ({"dealer": "yes"}, "not a position"),
    ],
)
def test_an_impossible_position_is_named_with_its_line(changes, message):
    done = cribpi("advise", "-", input=f"\n{json.dumps(PLAY | changes)}\n")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "Line 2" in done.stderr and message in done.stderr


def test_for_people_it_gives_the_reason():
    words = ["advise", "5H KS 4D 9C 2C JD", "--thrown", "2C JD", "--starter", "7S", "--scores", "38", "44"]
    lines = CliRunner().invoke(main, words).output.splitlines()
    assert (lines[4][:2], "averages -1.0 points after the 9♣" in lines[-1]) == ("5♥", True)
