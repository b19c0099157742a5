"""Reads the play of a deal as keen players write it: "7 8 (15-2) 8 (23) go"."""

import re
from typing import NamedTuple

from cribpi.notation.error_codes import RUNNING_COUNT
from cribpi.rules.card_parser import read_cards
from cribpi.rules.cards import Cards
from cribpi.rules.pile import LIMIT
from cribpi.rules.refusals import Unreadable

_COUNT_OR_GO = re.compile(
    r"[(\[]\s*([0-9]{1,2})(?:\s*(?:[-–]|for)\s*[0-9]{1,2})?\s*[)\]]|\b(?:go|pas)\b", re.IGNORECASE
)


class WrittenPlay(NamedTuple):
    cards: Cards
    goes: tuple[int, ...]  # for each go that was written, the number of cards before it


def read_played(text: str) -> WrittenPlay:
    """Reads the cards and the goes. A count in brackets is checked against the cards before it."""
    cards: Cards = ()
    goes = []
    words = _COUNT_OR_GO.split(text)
    for written, count in zip(words[::2], [*words[1::2], ""], strict=True):
        cards += read_cards(written)
        if count is None:
            goes.append(len(cards))
        elif count and int(count) != _count_after(cards):
            raise Unreadable(RUNNING_COUNT, said=int(count), count=_count_after(cards))
    return WrittenPlay(cards, tuple(goes))


def write_played(played: WrittenPlay, separator: str) -> str:
    words = [str(card) for card in played.cards]
    for place in sorted(played.goes, reverse=True):
        words.insert(place, "go")
    return separator.join(words)


def _count_after(cards: Cards) -> int:
    count = 0
    for card in cards:
        count = card.value if count + card.value > LIMIT else count + card.value
    return count
