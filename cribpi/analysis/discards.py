"""The worth of each throw from six cards, with every unseen card equally likely.

It is exact over all 46 starters and all 45,540 cribs, but sums by rank: fifteens, pairs and runs
ignore suits, and the chances of a flush and of nobs are counted directly.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement
from math import comb, perm, prod

from msgspec import Struct

from cribpi.rules.cards import ACE, JACK, KING, SUITS, Card, Cards, card, check_one_deck, rank_bits
from cribpi.rules.counting import RANK_POINTS
from cribpi.rules.refusals import Refusal

DEALT, UNSEEN = 6, 46

_TRIPLES = [
    (sum(map(rank_bits, ranks)), tuple(Counter(ranks).items()))
    for ranks in combinations_with_replacement(range(ACE, KING + 1), 3)
]


class Discard(Struct, frozen=True):
    discard: Cards
    keep: Cards
    hand: float
    crib: float

    def worth(self, dealer: bool) -> float:
        return self.hand + self.crib if dealer else self.hand - self.crib


def is_exact(cards: Sequence[Card]) -> bool:
    return all(each.suit for each in cards)


def is_one_suit(cards: Sequence[Card]) -> bool:
    return is_exact(cards) and len({each.suit for each in cards}) == 1


def sure_points(keep: Cards) -> int:
    """Returns what four cards are worth before the starter."""
    return RANK_POINTS[sum(each.bits for each in keep)] + (len(keep) if is_one_suit(keep) else 0)


def rank_discards(dealt: Cards, dealer: bool, flush: bool = True, nobs: bool = True) -> list[Discard]:
    """Returns all fifteen throws, best first.

    A flush counts where its own suits are known, and without every suit nobs is an average.
    """
    if len(dealt) != DEALT:
        raise Refusal("six_cards", found=len(dealt))
    check_one_deck(dealt)
    unseen = _Unseen(dealt, flush, nobs)
    throws = []
    for places in combinations(range(DEALT), 2):
        thrown = tuple(dealt[place] for place in places)
        keep = tuple(each for place, each in enumerate(dealt) if place not in places)
        throws.append(Discard(thrown, keep, unseen.mean_hand(keep), unseen.mean_crib(thrown)))
    return sorted(throws, key=lambda throw: -throw.worth(dealer))


class _Unseen:
    def __init__(self, dealt: Cards, flush: bool, nobs: bool) -> None:
        held = Counter(each.rank for each in dealt)
        self._ranks = {rank: 4 - held[rank] for rank in range(ACE, KING + 1)}
        triples = ((bits, prod(comb(self._ranks[rank], n) for rank, n in ranks)) for bits, ranks in _TRIPLES)
        self._triples = [(bits, ways) for bits, ways in triples if ways]
        self._dealt, self._exact = dealt, is_exact(dealt)
        self._flush, self._nobs = flush, nobs

    def mean_hand(self, keep: Cards) -> float:
        bits = sum(each.bits for each in keep)
        mean = (
            sum(ways * RANK_POINTS[bits + rank_bits(rank)] for rank, ways in self._ranks.items() if ways)
            / UNSEEN
        )
        if self._flush and is_one_suit(keep):
            mean += 4 + self._in_suit(keep[0].suit) / UNSEEN
        return mean + self._held_nobs(keep)

    def mean_crib(self, thrown: Cards) -> float:
        bits = thrown[0].bits + thrown[1].bits
        mean = sum([ways * RANK_POINTS[bits + triple] for triple, ways in self._triples]) / comb(UNSEEN, 3)
        if self._flush and is_one_suit(thrown):
            mean += 5 * prod(self._in_suit(thrown[0].suit) - n for n in range(3)) / perm(UNSEEN, 3)
        return mean + self._held_nobs(thrown) + self._thrown_in_nobs()

    def _held_nobs(self, cards: Cards) -> float:
        if not self._nobs:
            return 0
        return sum(self._nob_starters(each) for each in cards if each.rank == JACK) / UNSEEN

    def _thrown_in_nobs(self) -> float:
        """Returns the chance that an unseen jack is one of the opponent's two cards, and that the starter is of its suit."""
        if not self._nobs:
            return 0
        jacks = [card(JACK)] * self._ranks[JACK]
        if self._exact:
            jacks = [card(JACK, suit) for suit in SUITS if card(JACK, suit) not in self._dealt]
        return 2 * sum(map(self._nob_starters, jacks)) / perm(UNSEEN, 2)

    def _nob_starters(self, jack: Card) -> float:
        """Returns how many unseen cards would make it nobs."""
        others = [each for each in self._dealt if each.rank != JACK]
        return 12 - (sum(each.suit == jack.suit for each in others) if self._exact else len(others) / 4)

    def _in_suit(self, suit: str) -> float:
        """Returns how many unseen cards are of this suit. A dealt card without a suit may be any that is left for it."""
        known = sum(each.suit == suit for each in self._dealt)
        possible = [
            [other for other in SUITS if card(each.rank, other) not in self._dealt]
            for each in self._dealt
            if not each.suit
        ]
        return 13 - known - sum(1 / len(suits) for suits in possible if suit in suits)
