from itertools import combinations
from random import Random

import pytest

from cribpi.rules.card_parser import read_cards
from cribpi.rules.cards import DECK
from cribpi.rules.touch_count import TouchCount
from cribpi.rules.typed_hand import count_typed
from tests.support import referee


def touched(cards, *choices):
    state = TouchCount(cards, scores := count_typed(cards, False).scores, (), ())
    for chosen in choices:
        state = TouchCount(cards, scores, [each.places for each in state.found], chosen)
    return state


def test_touching_every_set_of_cards_twice_finds_the_referees_total():
    every = [places for size in range(1, 6) for places in combinations(range(5), size)]
    for seed in range(150):
        cards = tuple(Random(seed).sample(DECK[: 52 if seed % 2 else 28], 5))
        *hand, starter = ((card.rank, card.suit) for card in cards)
        state = touched(cards, *every, *every)
        assert (state.points, state.left) == (referee.hand_points(hand, starter), [])


@pytest.mark.parametrize(
    ("cards", "choices", "points", "remark"),
    [
        ("4 5 6 K 9", [(0, 1, 2)], 5, None),
        ("7 7 7 2 K", [(0, 1), (1, 2)], 4, None),
        ("7 7 A 2 K", [(0, 1), (0, 1)], 2, "found_already"),
        ("9 T J Q 2", [(0, 1, 2)], 0, "goes_on"),
        ("2H 4H 6H QH KH", [(0, 1, 2, 3)], 0, "goes_on"),
        ("2H 8H TH QH KS", [(0, 1, 2)], 0, "goes_on"),
        ("9H TS JC 2D 2S", [(0, 2)], 0, "goes_on"),
        ("2 4 8 J 9", [(3, 4)], 0, "suits_later"),
        ("2C 4C 8S JD 9S", [(3, 4)], 0, "no_nobs"),
        ("K A 7 3 9", [(0, 1)], 0, "ace_low"),
        ("J Q 7 3 9", [(0, 1)], 0, "needs_a_third"),
        ("J 7 2 3 9", [(0, 1)], 0, "too_many"),
        ("J 7 2 3 9", [(1, 2)], 0, "too_few"),
        ("JH 7C 2C 4C 9H", [(0,)], 0, None),
        ("JH 7C 2C 4C 9H", [(0, 4)], 1, None),
    ],
)
def test_what_a_touch_comes_to(cards, choices, points, remark):
    state = touched(read_cards(cards), *choices)
    assert (state.points, state.remark) == (points, remark)
