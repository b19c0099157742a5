"""A counted hand as a picture: each combination knows which cards it points out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from cribpi.rules.cards import Card
from cribpi.rules.scores import Kind, Score
from cribpi.words.calls import count_lines
from cribpi.words.language import N_, _

_SHORT_NAMES: dict[Kind, str] = {
    "fifteen": N_("Fifteen"),
    "pair": N_("Pair"),
    "run": N_("Run"),
    "flush": N_("Flush"),
    "nobs": N_("His nob"),
}


class Combination(NamedTuple):
    name: str
    words: str
    running: int
    places: tuple[int, ...]  # among the hand and then the starter


def combinations_in(hand: Sequence[Card], starter: Card, scores: Sequence[Score]) -> Iterator[Combination]:
    """Without suits two sevens are one card, so equal combinations take the matching places in turn."""
    cards, taken = (*hand, starter), set()
    for score, line in zip(scores, count_lines(scores), strict=True):
        places = next(
            places
            for places in combinations(range(len(cards)), len(score.cards))
            if Counter(cards[place] for place in places) == Counter(score.cards)
            and (score.kind, places) not in taken
        )
        taken.add((score.kind, places))
        name = _("Pairs") if score.kind == "pair" and score.points > 2 else _(_SHORT_NAMES[score.kind])
        yield Combination(name, line.words, line.running, places)
