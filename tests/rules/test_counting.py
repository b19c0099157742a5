from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest
from msgspec.structs import replace

from cribpi import Refusal, score_hand
from cribpi.rules import actions as do
from cribpi.rules import engine, near_misses
from cribpi.rules.card_parser import read_cards
from cribpi.rules.cards import DECK, JACK, SUITS, card
from cribpi.rules.counting import count_hand, hand_total
from cribpi.rules.scores import total
from cribpi.rules.suits import possible_extras
from cribpi.words.calls import call
from tests.support import referee
from tests.support.talk import game

# Of all 12,994,800 hands with a starter, how many score each total: in hand, and in the crib.
DISTRIBUTION = {
    0: (1_009_008, 1_022_208), 1: (99_792, 99_792), 2: (2_813_796, 2_839_800), 3: (505_008, 508_908),
    4: (2_855_676, 2_868_960), 5: (697_508, 703_496), 6: (1_800_268, 1_787_176), 7: (751_324, 755_320),
    8: (1_137_236, 1_118_336), 9: (361_224, 358_368), 10: (388_740, 378_240), 11: (51_680, 43_880),
    12: (317_340, 310_956), 13: (19_656, 16_548), 14: (90_100, 88_132), 15: (9_168, 9_072),
    16: (58_248, 57_288), 17: (11_196, 11_196), 18: (2_708, 2_264), 20: (8_068, 7_828), 21: (2_496, 2_472),
    22: (444, 444), 23: (356, 356), 24: (3_680, 3_680), 28: (76, 76), 29: (4, 4),
}  # fmt: skip


def every_hand():
    """Suits are alike, so each hand comes with a club starter and stands for four."""
    for ranks in combinations_with_replacement(range(1, 14), 4):
        choices = [
            combinations([card(rank, suit) for suit in SUITS], n) for rank, n in Counter(ranks).items()
        ]
        hands = [sum(parts, ()) for parts in product(*choices)]
        for starter in (card(rank, "C") for rank in range(1, 14)):
            yield starter, [hand for hand in hands if starter not in hand]


def totals_in_a_game(starter, hands, crib):
    """Hands of the same ranks that agree in clubs, nobs and flush are counted through one of them."""
    kinds = {}
    for hand in hands:
        clubs = sum(each.suit == "C" for each in hand)
        kinds.setdefault(
            (
                tuple(each.rank for each in hand),
                clubs,
                card(JACK, "C") in hand,
                len({each.suit for each in hand}) == 1,
            ),
            [],
        ).append(hand)
    opening = replace(game(), phase="show").with_deal(starter=starter, hands_shown=2 if crib else 0)
    for hand, *others in kinds.values():
        before = opening.with_deal(crib=hand) if crib else opening.with_deal(hands=(hand, ()))
        after, _ = engine.apply(before, do.ShowCrib() if crib else do.ShowHand(0))
        yield from [sum(after.scores)] * (1 + len(others))


def quick_totals(starter, hands, crib):
    return (hand_total(hand, starter, crib) for hand in hands)


@pytest.mark.thorough
@pytest.mark.parametrize("count", [quick_totals, totals_in_a_game])
@pytest.mark.parametrize("crib", [False, True])
def test_the_distribution_of_every_hand(count, crib):
    totals = Counter()
    for starter, hands in every_hand():
        totals.update(count(starter, hands, crib))
    assert {points: 4 * n for points, n in totals.items()} == {
        points: n[crib] for points, n in DISTRIBUTION.items()
    }
    assert 4 * totals.total() == 12_994_800


@pytest.mark.parametrize(
    ("cards", "in_hand", "in_crib"),
    [
        ("AC 2D 6H TS QC", 0, 0),
        ("2C 4D 6H 8S JH", 0, 0),
        ("2H 4H 6H 8S QH", 0, 0),
        ("2H 4H 6H 8H QS", 4, 0),
        ("2H 4H 6H 8H QH", 5, 5),
        ("4C 4D 5H 5S 6C", 24, 24),
        ("5C 5D 5S JH 5H", 29, 29),
        ("5C 5D 5S 5H JH", 28, 28),
        ("5 5 5 J 5", 28, 28),
        ("J J J J 2", 13, 13),  # one of four jacks must be nobs
    ],
)
def test_hands_that_others_miscount(cards, in_hand, in_crib):
    assert (score_hand(cards), score_hand(cards, crib=True)) == (in_hand, in_crib)


def test_a_five_card_flush_is_three_or_four():
    assert (score_hand("2H 4H 8H QS"), score_hand("2H 4H 8H QH")) == (3, 4)


@pytest.mark.parametrize(
    ("cards", "code"),
    [("5H 5H 2C 3C 4C", "repeated_card"), ("5 5 5 5 5", "fifth_card"), ("5 5", "hand_size")],
)
def test_impossible_hands(cards, code):
    with pytest.raises(Refusal, match=code):
        score_hand(cards)


def test_the_itemised_count_and_the_quick_total_agree_with_cribbage_scorer():
    random = Random(1)
    for _ in range(3000):
        *hand, starter = cards = random.sample(DECK, 5)
        *their_hand, their_starter = [(each.rank, each.suit) for each in cards]
        for crib in (False, True):
            [extras] = possible_extras(hand, starter, crib)
            expected = referee.hand_points(their_hand, their_starter, crib)
            assert total(count_hand(hand, starter, extras)) == hand_total(hand, starter, crib) == expected


def test_what_really_happened_is_always_among_the_choices_offered_for_ranks_alone():
    random = Random(2)
    few = [each for each in DECK if each.rank in (2, 3, 4, 5, JACK) and each.suit in "CH"]
    for _ in range(500):
        *hand, starter = random.sample(few, 5)
        [real] = possible_extras(hand, starter, False)
        assert real in possible_extras([card(each.rank) for each in hand], card(starter.rank), False)


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ("7 8 8 K 2", "fifteen two, fifteen four, and a pair is six"),
        ("9C 10D JH 2S 2H", "a pair for two, a run of three is five, and his nob is six"),
        ("2 4 6 8 K", "no score"),
    ],
)
def test_a_hand_is_called_as_a_player_would(cards, said):
    *hand, starter = read_cards(cards)
    assert call(count_hand(hand, starter, possible_extras(hand, starter, False)[0])) == said


@pytest.mark.parametrize(
    ("cards", "crib", "kinds"),
    [
        ("2H 4H 6H 8H QS", True, ["crib_flush"]),
        ("2H 4H 6H 8S QH", False, ["starter_flush"]),
        ("Q K A 7 4", False, ["ace_low"]),
        ("2 4 6 8 J", False, []),
        ("7 8 2 4 K", False, ["two_in_sequence"]),
        ("7 8 9 2 3", False, []),
    ],
)
def test_tempting_combinations_are_noticed(cards, crib, kinds):
    *hand, starter = read_cards(cards)
    assert [miss.kind for miss in near_misses.in_hand(hand, starter, crib)] == kinds
