"""Reads cards as people write them, in English or Polish."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from cribpi.rules.cards import ACE, JACK, KING, QUEEN, RANKS, Card, Cards, card
from cribpi.rules.refusals import Unreadable

_POLISH_RANKS = {"król": KING, "krol": KING, "dama": QUEEN, "walet": JACK}
_POLISH_SUITS = {"trefl": "C", "karo": "D", "kier": "H", "pik": "S"}
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_ENGLISH_RANKS = {"deuce": 2, "knave": JACK} | {
    word: rank for rank, word in enumerate(_RANK_WORDS.split(), ACE)
}
_ENGLISH_SUITS = {
    word + ending: word[0].upper() for word in ("club", "diamond", "heart", "spade") for ending in ("", "s")
}
_SUIT_NAMES = _POLISH_SUITS | _ENGLISH_SUITS | dict(zip("♣♦♥♠♧♢♡♤", "CDHSCDHS", strict=True))
_RANKS = (
    {letter: rank for rank, letter in enumerate(RANKS.lower(), 1)}
    | {"1": ACE, "10": 10, "0": 10, "w": JACK, "d": QUEEN}
    | _POLISH_RANKS
    | _ENGLISH_RANKS
)
_SUITS = {letter.lower(): letter for letter in "CDHS"} | _SUIT_NAMES

_TOKEN = re.compile("|".join(sorted(_RANKS | _SUITS, key=len, reverse=True)))
_SEPARATORS = re.compile(r"[\s,;:+\-\u2010-\u2015\u2212\u200b]+")
_FENCES = re.compile(r"[|()\[\]{}]")
_COUNT = re.compile(r"[(\[]\s*(1[1-9]|2[0-9]|3[01])(\s*(-|–|for)\s*[0-9]{1,2})?\s*[)\]]")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200e\u200f]")
_POLISH_WORD = re.compile("|".join(_POLISH_RANKS | _POLISH_SUITS))
_FILLERS, _STARTER_WORDS = ("of", "and", "the", "hand"), ("cut", "starter")
_MOST_TOKENS = 26  # joined in one word; it bounds the search for readings


def read_cards(text: str) -> Cards:
    """Reads cards from text.

    A card that is called the cut or the starter, or is set off by brackets or a bar, comes last.
    """
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).lower()
    if count := _COUNT.search(text):
        raise Unreadable("count_among_cards", text=count[0])
    polish = bool(_POLISH_WORD.search(text))
    cards = _read_words(_FENCES.sub(" ", text), polish)
    if any(word in text for word in _STARTER_WORDS) or not _FENCES.search(text):
        return cards
    groups = list(filter(None, (_read_words(part, polish) for part in _FENCES.split(text))))
    alone = [at for at, group in enumerate(groups) if len(group) == 1]
    if len(alone) == 1 or (len(groups) == 3 and 1 in alone):
        groups.append(groups.pop(1 if 1 in alone else alone[0]))
        return tuple(chain(*groups))
    return cards


def _read_words(text: str, polish: bool) -> Cards:
    words = [word for word in _SEPARATORS.split(text) if word and word not in _FILLERS]
    cards: list[Card] = []
    starter = None
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word in _STARTER_WORDS and starter is None:
            starter = len(cards)
        elif word in _SUIT_NAMES and cards and not cards[-1].suit:
            cards[-1] = card(cards[-1].rank, _SUIT_NAMES[word])
        elif word == "as" and (polish or following in _SUIT_NAMES):
            cards.append(card(ACE))  # elsewhere it is the ace of spades
        else:
            cards += _read_word(word)
    if starter is not None and starter < len(cards):
        cards.append(cards.pop(starter))
    return tuple(cards)


@lru_cache(maxsize=128)  # a stored match names the same few cards over and over
def read_card(text: str) -> Card:
    cards = read_cards(text)
    if len(cards) != 1:
        raise Unreadable("unknown_card", text=text[:20])
    return cards[0]


def _read_word(word: str) -> Cards:
    if word in ("11", "12", "13"):
        raise _ambiguous(word, (card(int(word)),), (card(ACE), card(int(word[1]))))
    if word.startswith("as") and word[2:] in _SUIT_NAMES:
        return (card(ACE, _SUIT_NAMES[word[2:]]),)
    tokens = _TOKEN.findall(word)
    if "".join(tokens) == word != "jacks" and len(tokens) <= _MOST_TOKENS:
        firsts, seconds = tokens[::2], tokens[1::2]
        if suited := _paired(firsts, seconds) or _paired(seconds, firsts):
            return suited
        readings = list(islice(_readings(tokens), 2))
        if len(readings) == 2:
            raise _ambiguous(word, *readings)
        if readings:
            return readings[0]
    raise Unreadable("unknown_card", text=word[:20].upper())


def _paired(ranks: Sequence[str], suits: Sequence[str]) -> Cards:
    if len(ranks) == len(suits) and set(ranks) <= _RANKS.keys() and set(suits) <= _SUITS.keys():
        return tuple(card(_RANKS[rank], _SUITS[suit]) for rank, suit in zip(ranks, suits, strict=True))
    return ()


def _readings(tokens: Sequence[str]) -> Iterator[Cards]:
    """Yields every way to read ranks that each may have a suit. Only D makes more than one: diamonds, or dama."""
    if not tokens:
        yield ()
    elif rank := _RANKS.get(tokens[0]):
        if len(tokens) > 1 and tokens[1] in _SUITS:
            yield from ((card(rank, _SUITS[tokens[1]]), *rest) for rest in _readings(tokens[2:]))
        yield from ((card(rank), *rest) for rest in _readings(tokens[1:]))


def _ambiguous(word: str, first: Cards, second: Cards) -> Unreadable:
    return Unreadable("ambiguous_cards", text=word.upper(), first=first, second=second)
