"""Reads the play of a deal as keen players write it: "7 8 (15-2) 8 (23) go"."""

import re

from cribpi.notation.error_codes import RUNNING_COUNT
from cribpi.rules.cards import Cards
from cribpi.rules.pile import LIMIT
from cribpi.rules.refusals import Unreadable
from cribpi.rules.spelling import read_cards

_COUNT_OR_GO = re.compile(
    r"[(\[]\s*([0-9]{1,2})(?:\s*(?:[-–]|for)\s*[0-9]{1,2})?\s*[)\]]|\b(?:go|pas)\b", re.IGNORECASE
)


def read_played(text: str) -> Cards:
    """A count in brackets is checked against the cards before it. A go is passed over, since the cards show it."""
    cards: Cards = ()
    words = _COUNT_OR_GO.split(text)
    for written, count in zip(words[::2], [*words[1::2], None], strict=True):
        cards += read_cards(written)
        if count and int(count) != _count_after(cards):
            raise Unreadable(RUNNING_COUNT, said=int(count), count=_count_after(cards))
    return cards


def _count_after(cards: Cards) -> int:
    count = 0
    for card in cards:
        count = card.value if count + card.value > LIMIT else count + card.value
    return count
