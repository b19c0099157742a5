"""A deal with no cards: the points of the play, and then each hand's total."""

from itertools import combinations_with_replacement

import pytest

from cribpi.analysis.tallies import BestHand, tally_game
from cribpi.notation.reader import read_matches
from cribpi.notation.record import Record
from cribpi.notation.writer import with_header, write_body
from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules.cards import card
from cribpi.rules.celebrations import occasion
from cribpi.rules.counting import count_hand
from cribpi.rules.deals import games_of
from cribpi.rules.scores import total
from cribpi.rules.setup import Setup
from cribpi.rules.suits import possible_extras
from cribpi.rules.variants import VARIANTS
from cribpi.words.sheet import deal_title
from tests.support.by_numbers import as_numbers
from tests.support.referee import Referee
from tests.support.talk import NAMES, game, history, refused

DEAL = "peg Ann 2 / peg Bob 3 / end play / show Ann points 24 / show Bob points 0 / show crib points 7"


def test_the_hands_come_in_order_and_the_crib_passes_the_deal():
    after = game(DEAL)
    assert (after.scores, after.deal.number, after.deal.dealer, after.phase) == ((26, 10), 2, 0, "starter")
    assert "Ann" in refused("end play / show Bob points 4")


@pytest.mark.parametrize("line", ["hand Ann 5", "show Ann", "show Ann claim 4", "short Ann"])
def test_a_show_with_no_starter_takes_no_cards(line):
    assert "given as numbers" in refused(f"end play / {line}")


def test_a_game_against_the_board_always_has_a_starter():
    assert refused("end play", opponent="steady") == "The starter comes first."


def test_a_misdeal_takes_back_only_its_own_points():
    assert game(f"{DEAL} / peg Bob 2 / end play / show Bob points 8 / misdeal").scores == (26, 10)


def test_a_great_hand_is_cheered_and_remembered():
    assert occasion(history("end play / show Ann points 24")).points == 24
    ann, bob = tally_game(games_of(history(f"{DEAL} / peg Ann 121").played)[1])
    assert (ann.best, ann.sums) == (BestHand(24, "", False), {"pone_hand": (24, 1), "pone_play": (2, 1)})
    assert bob.sums == {"dealer_hand": (0, 1), "crib": (7, 1), "dealer_play": (3, 1)}


def test_neither_an_impossible_total_nor_the_points_of_several_deals_count_in_an_average():
    lines = "peg Ann 12 / peg Bob 14 / end play / show Ann points 27 / show Bob points 6 / show crib points 2"
    deals = games_of(history(f"{lines} / peg Ann 121").played)[1]
    ann, bob = tally_game(deals)
    assert (ann.best, ann.sums, bob.sums) == (None, {}, {"dealer_hand": (6, 1), "crib": (2, 1)})
    assert deal_title(deals[0]) == "Pegged as points"


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("counts_the_hands", [True, False])
def test_the_score_is_right_and_a_dealer_that_is_shown_is_the_true_one(seats, counts_the_hands):
    for seed in range(15):
        referee, played, shown = Referee(seed, seats), histories.replay(Setup(NAMES[:seats]), ()), []
        for action, dealer in as_numbers(referee, counts_the_hands):
            before = played.match.game
            shown += [before.deal.dealer == dealer] if before.knows_the_dealer else []
            played = histories.apply(played, action)
        assert (list(played.match.game.scores), all(shown)) == (referee.scores, True)
        assert (len(shown) > 0.6 * len(played.entries)) == counts_the_hands


def test_it_is_exported_and_read_back():
    played = history(f"{DEAL} / peg Bob 2 / end play")
    record = Record(played.match.setup, ())
    [(_, again)] = read_matches(with_header(record, write_body(record, played)))
    assert again.entries == played.entries and isinstance(again.last.action, do.EndPlay)


def test_the_totals_of_a_five_card_hand_are_those_that_cards_can_make():
    hands = ([*map(card, ranks)] for ranks in combinations_with_replacement(range(1, 14), 3))
    made = {
        total(count_hand(hand, starter, extras))
        for hand in hands
        for starter in map(card, range(1, 14))
        for extras in possible_extras(hand, starter, False)
    }
    assert made == VARIANTS["five-card"].hand_totals


@pytest.mark.parametrize(
    "lines", [f"{DEAL} / peg Ann 7 / peg Bob 8", "peg Ann 50 / peg Bob 47 / scores 51 46"]
)
def test_the_dealer_is_not_known_once_a_whole_deal_may_have_been_pegged(lines):
    assert not game(lines).knows_the_dealer
