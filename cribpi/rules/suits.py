"""Flush and nobs: which are possible when some or all of the suits are unknown."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from cribpi.rules.cards import JACK, SUITS, Card, card
from cribpi.rules.refusals import Refusal


class Extras(NamedTuple):
    flush: int = 0
    nobs: bool = False

    @property
    def points(self) -> int:
        return self.flush + self.nobs


class _Slot(NamedTuple):
    """All that matters about a card here. Most hands share a few patterns of these, which are cached."""

    twin: int  # the same for cards of one rank
    jack: bool
    suits: str
    may_match_starter: bool


def possible_extras(
    hand: Sequence[Card],
    starter: Card,
    crib: bool,
    seen: Collection[Card] = (),
    matched: Collection[int] = (),
) -> tuple[Extras, ...]:
    """Returns what the suits could add, least first.

    `seen` are the deal's cards; `matched` the ranks whose card of the starter's suit another hand has shown.
    """
    cards = (*sorted(hand, key=lambda each: (each.rank == JACK, each.rank)), starter)
    ranks = [each.rank for each in cards]
    slots = tuple(
        _Slot(
            ranks.index(each.rank),
            each.rank == JACK,
            each.suit or "".join(suit for suit in SUITS if card(each.rank, suit) not in seen),
            each.rank not in matched,
        )
        for each in cards
    )
    # If an earlier claim leaves no possibility, that claim was the slip; it must not block this hand.
    return _outcomes(slots, crib) or possible_extras(hand, starter, crib, seen)


@lru_cache(maxsize=256)
def _outcomes(slots: tuple[_Slot, ...], crib: bool) -> tuple[Extras, ...]:
    found = set()
    twins = [slot.twin for slot in slots]
    options = [slot.suits for slot in slots]
    if set(options) == {SUITS}:
        # With no suit known, any new suit stands for all that are new. The starter's is the first.
        options = [*(SUITS[: place + 2] for place in range(len(slots) - 1)), SUITS[0]]
    for suits in product(*options):
        *held, turned = suits
        matching = [slot for slot, suit in zip(slots, held, strict=False) if suit == turned]
        distinct = len(set(zip(twins, suits, strict=True))) == len(slots)
        if distinct and all(slot.may_match_starter for slot in matching):
            flush = len(slots) if len(matching) == len(held) else 0
            if not flush and not crib and len(set(held)) == 1:
                flush = len(held)
            found.add(Extras(flush, any(slot.jack for slot in matching)))
    return tuple(sorted(found))


def choose_extras(claimed: Extras, possible: Sequence[Extras]) -> Extras:
    """Returns the least that agrees with the claim: what the cards prove is added unasked."""
    with_flush = [each for each in possible if claimed.flush in (0, each.flush)]
    if not with_flush:
        raise Refusal("impossible_flush")
    agreeing = [each for each in with_flush if each.nobs >= claimed.nobs]
    if not agreeing:
        raise Refusal("nobs_with_flush" if any(each.nobs for each in possible) else "impossible_nobs")
    return agreeing[0]


def why_no_flush(points: int, hand: Sequence[Card], starter: Card, crib: bool) -> str:
    ranks = [each.rank for each in hand]
    if crib and points != 5:
        return "crib_flush"
    if points not in (len(hand), len(hand) + 1):
        return "flush_size"
    if len(set(ranks)) < len(ranks) or (points > len(hand) and starter.rank in ranks):
        return "pair"
    return "suits"


def why_no_nobs(hand: Sequence[Card], starter: Card) -> str:
    if starter.rank == JACK:
        return "jack_starter"
    return "other_jack" if any(each.rank == JACK for each in hand) else "no_jack"
