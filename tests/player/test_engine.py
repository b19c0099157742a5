from collections import Counter
from functools import partial, reduce
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from cribpi.player import belief, levels
from cribpi.player.position import Position, follow, without
from cribpi.player.ranks import EMPTY
from cribpi.player.seats import can_play, play_deal
from cribpi.player.table_loader import shipped_tables
from cribpi.rules import actions as do
from cribpi.rules import engine, play
from cribpi.rules.card_parser import read_card, read_cards
from cribpi.rules.cards import DECK
from cribpi.rules.dealing import Dealt, deal_from
from tests.support import referee
from tests.support.talk import game

advise = partial(levels.advise, shipped_tables())


def position(hand, scores=(0, 0), played="", starter="QD", dealer=False, **rules):
    cards = read_cards(hand)
    return Position(cards, dealer, scores, cards[4:], read_card(starter), read_cards(played), **rules)


def best(*facts, **more):
    return advise(position(*facts, **more)).choices[0]


@pytest.mark.parametrize("level", ["beginner", "steady", "strong"])
def test_a_decision_is_the_same_whatever_the_hidden_cards_are(level):
    """The other seat leads the same card from different hands; the starter is hidden from the throw."""
    (_, own), starter = deal_from("hidden", 1, 1)
    lead, *unseen = [card for card in DECK if card not in (*own, starter)]

    def decisions(seed, cut):
        others, made = (lead, *Random(seed).sample([card for card in unseen if card is not cut], 5)), []

        def engine_seat(seen):
            made.append((seen, levels.choose(advise, level, seen)))
            return made[-1][1]

        def other_seat(seen):
            return seen.hand[4:] if seen.is_a_throw else follow(seen).legal[:1]

        for _ in play_deal(game(), Dealt((others, own), cut), (other_seat, engine_seat)):
            if len(made) == 2:
                return tuple(made)
        return None

    assert len({decisions(seed, starter) for seed in range(5)}) == 1
    assert len({decisions(0, cut)[0] for cut in unseen[:8]}) == 1


def test_shared_piles_score_as_the_referee_does():
    """Neighbouring ranks, so that most piles hold a run or nearly do."""
    random = Random(0)
    for _ in range(5000):
        lowest = random.choice([1, 1, 1, 2, 3, 5, 7])
        cards = [card for card in DECK if 0 <= card.rank - lowest < 7]
        pile, laid = EMPTY, []
        for card in random.sample(cards, 8):
            if card.value <= pile.room and (pile is not EMPTY or not laid):
                laid.append((card.rank, card.suit))
                points, pile = pile[card.rank]
                assert points == referee.pile_points(laid), laid


def test_piles_that_would_score_alike_are_one():
    def pile_of(*ranks):
        return reduce(lambda pile, rank: pile[rank][1], ranks, EMPTY)

    assert pile_of(4, 6, 5, 2, 7) is pile_of(4, 5, 6, 2, 7)
    assert pile_of(2, 4, 3) is not pile_of(4, 2, 3)


def test_a_sure_point_to_go_out_is_taken():
    choice = best("5C 7D 9H KS 2C 3C", (119, 120), "8S", dealer=True)
    assert (choice.cards, choice.chance) == (read_cards("7D"), pytest.approx(1))


@pytest.mark.parametrize(
    "hand", ["5H 4D 9C KS 2C JD", "5H 3D 8C QS 7C 7D", "5H 2D 6C JS AC KD", "5H 5D 4C TS 9C KD"]
)
def test_a_five_is_not_led_in_the_opening(hand):
    assert best(hand).cards[0].rank != 5


def test_needing_only_the_first_count_it_gives_the_dealer_nothing_to_peg():
    assert best("4C 5D 5H KS 8C 9C", (115, 119)).cards == read_cards("4C")


def test_it_keeps_sure_points_to_count_out_first_and_does_not_give_fives_away():
    last = advise(Position(read_cards("5C 5D JH QS 2C 9D"), False, (112, 110))).choices[0]
    assert set(last.cards) == set(read_cards("2C 9D"))
    opening = advise(Position(read_cards("5C 5D AH 3S 8C KD"), False, (0, 0))).choices
    assert (len(opening), any(card.rank == 5 for card in opening[0].cards)) == (15, False)


@pytest.mark.thorough
def test_it_agrees_with_trying_every_last_card_of_the_opponent():
    """It holds two cards and they hold one, so they have no choice. Either side may go out in the play or the show."""
    checked = 0
    for seed in range(400):
        random, dealt = Random(seed), deal_from("endings", 1, seed)
        scores = f"scores {random.randint(108, 118)} {random.randint(108, 118)}"
        now, seen = _with_two_cards_left(game(scores), dealt)
        if not seen or dealt.starter.rank == 11:
            continue
        read, checked = follow(seen), checked + 1
        holdings = belief.holdings(shipped_tables(), seen, read)
        for (card,), chance in ((each.cards, each.chance) for each in advise(seen).choices):
            low, high = (
                sum(
                    weight * likely * _wins(now, read.held, card, rank, total, tie)
                    for weight, (rank,), show in holdings
                    for total, likely in show.totals
                )
                for tie in (0, 1)
            )
            assert low - 1e-9 <= chance <= high + 1e-9
            checked += low == high
    assert checked > 100


def _with_two_cards_left(start, dealt):
    """The dealer's view, with house rules under which no suit matters."""
    start, found = replace(start, setup=replace(start.setup, nobs=False, flush=False)), []

    def dealer(seen):
        if not seen.is_a_throw and len(follow(seen).held) == 2 and len(now.deal.hands[0]) == 3:
            found.append((now, seen))
        return levels.beginner(seen)

    now = start
    for _, now in play_deal(start, dealt, (levels.beginner, dealer)):  # noqa: B007
        pass
    return found[0] if found else (None, None)


def _wins(now, held, first, their_rank, their_show, undecided):
    """By the rules engine, with `cribbage-scorer` for its own hand. What the crib or a later deal settles is `undecided`."""
    theirs = next(card for card in DECK if card.rank == their_rank and card not in (*now.deal.seen, *held))
    hands = [[theirs], list(without(held, (first,)))]
    now = engine.apply(now, do.Play(1, first))[0]
    while now.phase == "play":
        seat = play.waiting(now)[0]
        now = engine.apply(
            now, do.Play(seat, hands[seat].pop()) if can_play(now, hands[seat]) else do.Pass(seat)
        )[0]
    if now.phase == "over":
        return now.winner
    if now.scores[0] + their_show >= 121:
        return 0
    *own, starter = ((card.rank, card.suit) for card in (*now.deal.hands[1], now.deal.starter))
    points = referee.hand_points(own, starter) - sum(referee.flush_and_nobs(own, starter, False).values())
    return 1 if now.scores[1] + points >= 121 else undecided


def test_the_shuffle_is_fair():
    deals, seen = 5200, Counter()
    for number in range(deals):
        (first, second), starter = deal_from(f"{number // 10:032x}", 1, number % 10)
        assert len({*first, *second, starter}) == 13
        seen.update(enumerate((*first, *second, starter)))
        seen["pairs"] += sum(one.rank == other.rank for one, other in combinations(second, 2))
    expected = deals / 52
    chi_squared = sum((seen[place, card] - expected) ** 2 / expected for place in range(13) for card in DECK)
    assert 550 < chi_squared < 780  # 663 degrees of freedom, within three deviations
    assert seen["pairs"] / deals == pytest.approx(15 * 3 / 51, abs=0.04)
