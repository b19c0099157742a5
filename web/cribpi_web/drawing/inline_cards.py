"""Cards that are drawn inside a sentence, where a bare rank could be taken for a number of points."""

from collections.abc import Callable

from markupsafe import Markup

from cribpi.rules.card_parser import read_cards
from cribpi.rules.cards import Cards

_MARK = "\x02"  # no name can hold a control character


def marked(cards: Cards) -> str:
    """Returns the cards as they stand in a sentence until `with_cards_drawn` meets them."""
    return _MARK + " ".join(map(str, cards)) + _MARK


def with_cards_named(sentence: str, name: Callable[[Cards], str]) -> str:
    parts = sentence.split(_MARK)
    return "".join(name(read_cards(part)) if place % 2 else part for place, part in enumerate(parts))


def with_cards_drawn(sentence: str, draw: Callable[[Cards], str]) -> Markup:
    parts = sentence.split(_MARK)
    return Markup("").join(draw(read_cards(part)) if place % 2 else part for place, part in enumerate(parts))
