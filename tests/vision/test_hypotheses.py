"""The hypotheses against the referee, who shares no code with them, on noisy detections."""

import tempfile
from itertools import takewhile
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribpi.rules import actions as do
from cribpi.rules.cards import DECK
from cribpi.storage.folder import Folder
from tests.support.laid_table import LaidTable
from tests.support.referee import Referee
from tests.support.tables import open_table
from tests.support.talk import NAMES


def act_out(at, taps, random):
    """In the play, one card may go unseen, and others may be read as two names, of which the first may be wrong."""
    hands, plays = {}, [tap for tap in taps if tap["type"] == "play"]
    others = [str(card) for card in DECK if str(card) not in {tap.get("card") for tap in taps}]
    unseen = random.choice([None, *plays])
    at.lay(taps[0]["card"])
    for tap in taps[1:]:
        if tap["type"] in ("play", "hand_card"):
            hands.setdefault(tap["seat"], []).append(tap["card"])
        if tap["type"] == "play":
            names = [tap["card"], others.pop(random.randrange(len(others)))][: random.choice([1, 1, 1, 2])]
            random.shuffle(names)
            read = "?" if tap is unseen else " ".join(f"{name}:{2 * at}" for at, name in enumerate(names))
            at.lay(f"{NAMES[tap['seat']]} {read}", random.uniform(1, 3))
        elif tap["type"] == "show_hand":
            at.take(
                " ".join(str(detection.card) for detection in at.detections.values() if detection.id),
                taken=False,
            )
            at.lay_out(
                NAMES[tap["seat"]], " ".join(random.sample(hands[tap["seat"]], len(hands[tap["seat"]])))
            )
    at.lay_out(NAMES[0], " ".join(tap["card"] for tap in taps if tap["type"] == "crib_card"))
    at.wait(15)


@pytest.mark.thorough
@settings(max_examples=25)
@given(st.integers(0, 9999), st.sampled_from([(2, False), (2, False), (2, True), (3, False), (4, False)]))
def test_a_noisy_deal_closes_on_the_referees_scores_or_asks(seed, kind):
    seats, five_card = kind
    referee = Referee(seed, seats, five_card=five_card, suits=True)
    taps = list(takewhile(lambda tap: tap["type"] != "show_crib", referee.taps))
    with tempfile.TemporaryDirectory() as folder, open_table(Folder(Path(folder)), has_camera=True) as table:
        at = LaidTable(table, seats, dealer=0, variant="five-card" if five_card else "six-card")
        act_out(at, taps, Random(seed))
        is_closed = isinstance(table.now.stored.history.last.action, do.ShowCrib)
        assert list(at.game.scores) == referee.after_each_tap[len(taps) + 1] if is_closed else at.asked
        assert is_closed or seats > 2 or five_card
