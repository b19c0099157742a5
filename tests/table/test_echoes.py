"""A tap that repeats the camera is dropped, but only while the camera could have entered that card."""

import pytest

from cribpi.rules import actions as do
from cribpi.rules.setup import Setup
from cribpi.rules.spelling import read_card
from cribpi.table.echoes import CAMERA

COUPLE = Setup(("Ann", "Bob"))


@pytest.mark.parametrize(
    ("meanwhile", "cards"),
    [
        (lambda table: None, ["5H"]),
        (lambda table: table.prefer(camera=False), ["5H", "5"]),
        (lambda table: table.start(COUPLE), ["5"]),
    ],
)
def test_a_five_is_seen_and_then_a_five_is_tapped(table, meanwhile, cards):
    table.start(COUPLE)
    table.submit(do.Starter(read_card("5H")), f"{CAMERA}1")
    meanwhile(table)
    assert table.submit(do.CardKey(read_card("5")), "tap").game.deal.seen == list(map(read_card, cards))
