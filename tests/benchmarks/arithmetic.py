"""Frames, hands and discards, in this process."""

from random import Random
from statistics import median
from types import SimpleNamespace

from cribbage_scorer.cribbage_scorer import show_calc_score

from cribpi.analysis.discards import rank_discards
from cribpi.board import scene
from cribpi.board.colours import USUAL
from cribpi.board.motion import Motion, at_rest
from cribpi.config.layouts import load_layout
from cribpi.rules.cards import DECK
from cribpi.rules.counting import hand_total
from cribpi_bridge.lights.strip import Strip
from cribpi_bridge.settings import StripSettings
from tests.benchmarks.rig import Row, at_most, ms, timed
from tests.support.talk import game

ON_THE_WIRE = 3392 * 8 / 6_250_000
HANDS_IN_A_DISCARD = 15 * (46 + 45_540)


def frame(_scratch, _stored):
    """The busiest kind: both lanes glowing and a peg walking."""
    layout, nowhere = load_layout(StripSettings()), SimpleNamespace(write=len, close=int)
    strip = Strip(SimpleNamespace(spi=lambda *_: nowhere), StripSettings(), layout.leds)
    motion = Motion(at_rest(game("scores 70 80")), at_rest(game("scores 70 80 / peg Ann 24")), 0)

    def draw(time):
        return timed(lambda: strip.show(scene.draw(layout, motion.at(time), scene.Look(USUAL, 0.25), time)))

    yield at_most(
        "One frame of 120 LEDs, scene to SPI bytes, against the wire",
        median(draw(n / 2000) for n in range(1000)),
        ON_THE_WIRE,
        0.1,
    )


def counting(_scratch, _stored):
    random = Random(1)
    dealt = [random.sample(DECK, 6) for _ in range(50_000)]
    ours = [(cards[:4], cards[4]) for cards in dealt]
    theirs = [([(each.rank, each.suit) for each in hand], (cut.rank, cut.suit)) for hand, cut in ours[:5000]]
    our_rate = len(ours) / median(
        timed(lambda: [hand_total(hand, cut) for hand, cut in ours]) for _ in range(7)
    )
    their_rate = len(theirs) / median(
        timed(lambda: [show_calc_score(cut, hand, False) for hand, cut in theirs]) for _ in range(7)
    )
    ratio = our_rate / their_rate
    yield Row(
        "Hand totals a second, against cribbage-scorer",
        f"{our_rate:,.0f} ({ratio:.0f}x)",
        f"{their_rate:,.0f}",
        "at least 20x",
        ratio >= 20,
    )

    took = median(timed(lambda cards=cards: rank_discards(tuple(cards), True)) for cards in dealt[:300])
    enumerated = HANDS_IN_A_DISCARD / their_rate
    ratio = enumerated / took
    yield Row(
        "All 15 discards, exact, against enumerating at that rate",
        f"{ms(took)} ({ratio:,.0f}x)",
        ms(enumerated),
        "at least 2,000x",
        ratio >= 2000,
    )
