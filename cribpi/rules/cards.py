"""Playing cards, whose suit may be unknown."""

from collections.abc import Iterable, Sequence
from typing import Final

from cribpi.rules.refusals import Refusal

RANKS: Final = "A23456789TJQK"
SUITS: Final = "CDHS"
ACE, JACK, QUEEN, KING = 1, 11, 12, 13


def rank_bits(rank: int) -> int:
    """Returns three bits a rank, so that a sum of them names a set of ranks in any order."""
    return 1 << 3 * (rank - 1)


class Card:
    """There is one object for each card: get it from `card`, and compare it with `is` or `==`."""

    __slots__ = ("bits", "rank", "suit", "value")

    def __init__(self, rank: int, suit: str) -> None:
        self.rank: Final = rank
        self.suit: Final = suit  # "" when unknown
        self.value: Final = min(rank, 10)
        self.bits: Final = rank_bits(rank)

    def __repr__(self) -> str:
        return RANKS[self.rank - 1] + self.suit


Cards = tuple[Card, ...]

_CARDS = {(rank, suit): Card(rank, suit) for rank in range(ACE, KING + 1) for suit in ("", *SUITS)}
DECK: Final = tuple(each for each in _CARDS.values() if each.suit)


def card(rank: int, suit: str = "") -> Card:
    return _CARDS[rank, suit]


def count_of(cards: Iterable[Card]) -> int:
    return sum(each.value for each in cards)


def check_unseen(new: Card, seen: Sequence[Card]) -> None:
    if new.suit and new in seen:
        raise Refusal("repeated_card", card=new)
    if sum(each.rank == new.rank for each in seen) >= len(SUITS):
        raise Refusal("fifth_card", card=card(new.rank))


def check_one_deck(cards: Sequence[Card]) -> None:
    for index, each in enumerate(cards):
        check_unseen(each, cards[:index])
