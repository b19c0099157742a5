"""A counted hand as a picture: each combination knows which cards it points out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribpi.rules.cards import Card
from cribpi.rules.scores import Kind, Score
from cribpi.rules.touch_count import placed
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
    points: int
    places: tuple[int, ...]  # among the hand and then the starter


def combinations_in(hand: Sequence[Card], starter: Card, scores: Sequence[Score]) -> Iterator[Combination]:
    for (score, places), line in zip(placed((*hand, starter), scores), count_lines(scores), strict=True):
        yield Combination(short_name(score), line.words, score.points, places)


def short_name(score: Score) -> str:
    return _("Pairs") if score.kind == "pair" and score.points > 2 else _(_SHORT_NAMES[score.kind])
