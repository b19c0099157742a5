"""What each seat keeps and throws, summed over every six ranks that can be dealt."""

from itertools import combinations
from math import exp

from cribpi.player.cribs import MOST
from cribpi.player.position import KEPT, THROWN
from cribpi.player.ranks import RANKS, Ranks, hands_of, joined, left_in_the_deck, numbered, ways
from cribpi.player.tables import Seat, Tables
from cribpi.rules.cards import JACK, rank_bits
from cribpi.rules.counting import RANK_POINTS

CARE = 0.3  # a throw that is this many points worse is made e times less often
ODD_KEEP = 0.01  # the share of hands that are kept for no reason
FLUSHES = 0.025  # about the share of kept hands that are one
ROUNDS = 3
_DECK = left_in_the_deck(())


def first_tables() -> Tables:
    """With nothing yet about the play."""
    points = [bytes([0, *(_points(hand, rank) for rank in RANKS)]) for hand in hands_of(KEPT)]
    pone = dealer = Seat([], [1.0] * len(hands_of(THROWN)), [], [], [])
    for _ in range(ROUNDS):  # each seat's throws depend on the other's
        pone, dealer = _seat(points, dealer, -1), _seat(points, pone, 1)
    return Tables(points, pone, dealer, [], [])


def mean_cribs(points: list[bytes], other: Seat) -> dict[Ranks, float]:
    means = {}
    for ours in hands_of(THROWN):
        left = left_in_the_deck(ours)
        weights = [
            often * ways(theirs, left) for theirs, often in zip(hands_of(THROWN), other.throws, strict=True)
        ]
        cribs = (mean_hand(points, joined(ours, theirs)) for theirs in hands_of(THROWN))
        means[ours] = sum(weight * crib for weight, crib in zip(weights, cribs, strict=True)) / sum(weights)
    return means


def mean_hand(points: list[bytes], hand: Ranks, thrown: Ranks = ()) -> float:
    by_starter, seen = points[numbered(KEPT)[hand]], (*hand, *thrown)
    mean = (4 * sum(by_starter) - sum(by_starter[rank] for rank in seen)) / (52 - len(seen))
    return mean + hand.count(JACK) / 4


def _points(hand: Ranks, starter: int) -> int:
    return 0 if hand.count(starter) == 4 else RANK_POINTS[sum(map(rank_bits, (*hand, starter)))]


def _seat(points: list[bytes], other: Seat, crib_sign: int) -> Seat:
    cribs = mean_cribs(points, other)
    keeps, throws = dict.fromkeys(hands_of(KEPT), 0.0), dict.fromkeys(hands_of(THROWN), 0.0)
    for six in hands_of(KEPT + THROWN):
        if often := ways(six, _DECK):
            splits = list(
                zip(combinations(six, THROWN), reversed(list(combinations(six, KEPT))), strict=True)
            )
            odds = [
                exp((mean_hand(points, kept, thrown) + crib_sign * cribs[thrown]) / CARE)
                for thrown, kept in splits
            ]
            share = often / sum(odds)
            for (thrown, kept), liking in zip(splits, odds, strict=True):
                keeps[kept] += share * liking
                throws[thrown] += share * liking
    return Seat(_for_each_way(keeps), _for_each_way(throws), _shows(points, keeps), [], [])


def _for_each_way(totals: dict[Ranks, float]) -> list[float]:
    """About 1 for an average hand."""
    mean = sum(totals.values()) / sum(ways(hand, _DECK) for hand in totals)
    return [round(total / ways(hand, _DECK) / mean + ODD_KEEP, 3) for hand, total in totals.items()]


def _shows(points: list[bytes], keeps: dict[Ranks, float]) -> list[float]:
    spread = [0.0] * (MOST + 5)
    for (hand, often), by_starter in zip(keeps.items(), points, strict=True):
        for rank, left in enumerate(left_in_the_deck(hand)):
            nobs = hand.count(JACK) / 4 * (rank != JACK)
            for extra, share in ((0, (1 - nobs) * (1 - FLUSHES)), (1, nobs * (1 - FLUSHES)), (4, FLUSHES)):
                spread[by_starter[rank] + extra] += often * left * share
    return [round(part / sum(spread[:25]), 7) for part in spread[:25]]
