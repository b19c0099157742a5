"""Combinations that look as if they should score, and do not."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from cribpi.rules.cards import ACE, KING, QUEEN, Card, Cards
from cribpi.rules.counting import stretches


class NearMiss(Struct, frozen=True):
    kind: Literal["crib_flush", "starter_flush", "ace_low", "two_in_sequence", "broken_run"]
    cards: Cards = ()


def in_hand(hand: Sequence[Card], starter: Card, crib: bool, flush: bool = True) -> Iterator[NearMiss]:
    """Yields a hand's near misses, the most tempting first."""
    cards = (*hand, starter)
    ranks = {each.rank for each in cards}
    held_suits = {each.suit for each in hand}
    if flush and crib and len(held_suits) == 1 and "" not in held_suits and starter.suit not in held_suits:
        yield NearMiss("crib_flush")
    if flush and starter.suit and sum(each.suit == starter.suit for each in hand) == len(hand) - 1:
        yield NearMiss("starter_flush")
    if _wraps(ranks):
        yield NearMiss("ace_low")
    if flush and crib and "" in held_suits and len({each.rank for each in hand}) == len(hand):
        yield NearMiss("crib_flush")
    found = stretches(cards)
    if all(len(stretch) < 3 for stretch in found) and not _wraps(ranks):
        for stretch in found:
            if len(stretch) == 2:
                yield NearMiss("two_in_sequence", (stretch[0][0], stretch[1][0]))


def in_pile(pile: Cards) -> NearMiss | None:
    """Returns the near miss of a card that made no run."""
    if len(pile) >= 3 and _wraps({each.rank for each in pile[-3:]}):
        return NearMiss("ace_low")
    for size in (4, 5):
        ranks = {each.rank for each in pile[-size:]}
        if len(pile) >= size and len(ranks) == size - 1 == max(ranks) - min(ranks) + 1:
            return NearMiss("broken_run")
    return None


def _wraps(ranks: set[int]) -> bool:
    return {KING, ACE} <= ranks and bool({QUEEN, 2} & ranks)
