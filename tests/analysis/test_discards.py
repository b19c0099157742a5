from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from cribpi.analysis.discards import rank_discards
from cribpi.analysis.known_throws import known_throws
from cribpi.rules.card_parser import read_cards
from cribpi.rules.cards import DECK
from cribpi.rules.counting import hand_total
from cribpi.rules.deals import Throw, games_of
from tests.support import referee
from tests.support.talk import history

FAMOUS = read_cards("7C 9H 5H 5C 5D JS")


@pytest.mark.parametrize(
    ("thrown", "hand", "crib"),
    [("7C 9H", 16.652174, 4.255775), ("9H 5H", 9.043478, 5.587857), ("5D JS", 5.521739, 6.949319)],
)
def test_known_means(thrown, hand, crib):
    [found] = [each for each in rank_discards(FAMOUS, True) if each.discard == read_cards(thrown)]
    assert (found.hand, found.crib) == pytest.approx((hand, crib), abs=1e-6)


@pytest.mark.sweep
@pytest.mark.parametrize(
    "dealt",
    [read_cards("2H 4H 6H JH QH KS"), read_cards("JC JD JH JS 5C AC"), tuple(Random(5).sample(DECK, 6))],
)
def test_every_throw_agrees_with_plain_enumeration(dealt):
    unseen = [each for each in DECK if each not in dealt]
    cribs = [(pair, starter) for pair in combinations(unseen, 2) for starter in unseen if starter not in pair]
    assert len(cribs) == 45_540
    for throw in rank_discards(dealt, False):
        keep = [(each.rank, each.suit) for each in throw.keep]
        assert throw.hand == pytest.approx(
            fmean(referee.hand_points(keep, (cut.rank, cut.suit)) for cut in unseen)
        )
        assert throw.crib == pytest.approx(
            fmean(hand_total(throw.discard + pair, cut, True) for pair, cut in cribs)
        )


def test_the_dealer_adds_the_crib_and_the_other_player_subtracts_it():
    dealt = read_cards("5C 5D 2H 3S KH QD")
    for dealer, sign in ((True, 1), (False, -1)):
        worths = [each.hand + sign * each.crib for each in rank_discards(dealt, dealer)]
        assert (len(worths), worths) == (15, sorted(worths, reverse=True))


def test_without_suits_the_means_are_close():
    exact, rough = rank_discards(FAMOUS, True)[0], rank_discards(read_cards("7 9 5 5 5 J"), True)[0]
    assert (rough.hand, rough.crib) == pytest.approx((exact.hand, exact.crib), abs=0.06)


def test_one_players_throw_recovers_both_hands_and_luck_is_kept_apart():
    lines = "starter 5S / end play / hand Ann 7C 5C 5D JS / hand Bob AH 2H 3H 4H / show Ann / show Bob / crib 9H KC 5H QD"
    [deal] = games_of(history(lines).played)[1]
    ann, bob = known_throws(deal, Throw(1, 1, 1, read_cards("KC QD")))
    assert (set(ann.thrown), set(bob.dealt)) == (
        set(read_cards("9H 5H")),
        set(read_cards("AH 2H 3H 4H KC QD")),
    )
    assert ann.luck == pytest.approx(15 - 9.043478, abs=1e-5)
