"""One line of a `.crib` file, read from left to right."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cribpi.notation.error_codes import CARD_COUNT, NUMBER_EXPECTED, UNEXPECTED_WORDS, UNKNOWN_PLAYER
from cribpi.rules.card_parser import read_cards
from cribpi.rules.cards import Cards
from cribpi.rules.refusals import Unreadable
from cribpi.rules.setup import folded_name

_TOKEN = re.compile(r'"((?:[^"]|"")*)"|[“„]([^“”]*)[”“]|(#.*)|([,;]|[^\s,;]+)')


class Word(NamedTuple):
    text: str
    quoted: bool = False

    def is_one_of(self, *bare: str) -> bool:
        return not self.quoted and self.text.lower() in bare


class TextLine:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = list(words)

    @classmethod
    def of(cls, text: str) -> "TextLine":
        return cls(
            [
                Word(found[4]) if found[4] else Word((found[1] or found[2] or "").replace('""', '"'), True)
                for found in _TOKEN.finditer(text)
                if not found[3]
            ]
        )

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def parts(self) -> "list[TextLine]":
        """Returns what lies between the commas."""
        parts = [TextLine([])]
        for word in self.words:
            if word.is_one_of(",", ";"):
                parts.append(TextLine([]))
            else:
                parts[-1].words.append(word)
        self.words = []
        return [part for part in parts if part.words]

    def take(self, keyword: str) -> bool:
        self._skip_commas()
        found = bool(self.words) and self.words[0].is_one_of(keyword, keyword + ":")
        if found:
            del self.words[0]
        return found

    def take_last(self, phrase: str) -> bool:
        size = len(phrase.split())
        found = TextLine(self.words[-size:]).text.lower() == phrase
        if found:
            del self.words[-size:]
        return found

    def seat(self, players: Sequence[str]) -> int:
        """Reads a name in quotes, or else the longest run of words that names a player, and returns that seat."""
        names = [folded_name(name) for name in players]
        longest = 1 if self.words and self.words[0].quoted else max(name.count(" ") for name in names) + 1
        for size in range(min(len(self.words), longest), 0, -1):
            name = folded_name(TextLine(self.words[:size]).text)
            if name in names:
                del self.words[:size]
                return names.index(name)
        raise Unreadable(UNKNOWN_PLAYER, text=self.text[:40], names=", ".join(players))

    def number(self, digits: int = 4) -> int:
        self._skip_commas()
        text = self.words.pop(0).text if self.words else ""
        if not re.fullmatch(f"[0-9]{{1,{digits}}}", text):
            raise Unreadable(NUMBER_EXPECTED, text=text[:20])
        return int(text)

    def numbers(self) -> tuple[int, ...]:
        found = []
        while not self.ended():
            found.append(self.number())
        return tuple(found)

    def heading_number(self) -> int:
        """Reads the number in a heading such as “Deal 3:”."""
        if self.words:
            self.words[0] = Word(self.words[0].text.rstrip(":."))
        number = self.number()
        self._skip_commas()
        return number

    def cards(self, exactly: int | None = None) -> Cards:
        cards, self.words = read_cards(self.text), []
        if not cards or exactly not in (None, len(cards)):
            raise Unreadable(CARD_COUNT, wanted=exactly or 1, found=len(cards))
        return cards

    def ended(self) -> bool:
        self._skip_commas()
        return not self.words

    def end(self) -> None:
        if not self.ended():
            raise Unreadable(UNEXPECTED_WORDS, text=self.text[:40])

    def _skip_commas(self) -> None:
        while self.words and self.words[0].is_one_of(",", ";"):
            del self.words[0]
