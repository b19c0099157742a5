"""Counting a hand by touching the cards that score together. Cards are named by their places, the starter last."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from cribpi.rules.cards import ACE, JACK, KING, Cards, count_of
from cribpi.rules.scores import Score

Places = tuple[int, ...]
Remark = Literal[
    "found_already",
    "three_pairs",
    "goes_on",
    "no_nobs",
    "suits_later",
    "ace_low",
    "needs_a_third",
    "too_many",
    "too_few",
]


class PlacedScore(NamedTuple):
    score: Score
    places: Places


def placed(cards: Cards, scores: Sequence[Score]) -> Iterator[PlacedScore]:
    """Yields each combination with the places of its cards.

    Without suits two sevens are one card, so equal combinations take the matching places in turn.
    """
    taken = set()
    for score in scores:
        places = next(
            places
            for places in combinations(range(len(cards)), len(score.cards))
            if Counter(cards[place] for place in places) == Counter(score.cards)
            and (score.kind, places) not in taken
        )
        taken.add((score.kind, places))
        yield PlacedScore(score, places)


def to_find(cards: Cards, scores: Sequence[Score]) -> Iterator[PlacedScore]:
    """Yields the combinations that a player has to find.

    Three of a kind is found as three pairs, and his nob as the jack with the starter.
    """
    for score, places in placed(cards, scores):
        if score.kind == "pair":
            yield from (
                PlacedScore(Score("pair", 2, (cards[a], cards[b])), (a, b))
                for a, b in combinations(places, 2)
            )
        else:
            yield PlacedScore(score, (*places, len(cards) - 1) if score.kind == "nobs" else places)


class TouchCount:
    def __init__(
        self, cards: Cards, scores: Sequence[Score], found: Sequence[Places], chosen: Places
    ) -> None:
        """Takes `found` in the order in which they were found. Cards that have just made a combination are released."""
        self.cards, self._every = cards, list(to_find(cards, scores))
        self.just_found = [each for each in self._every if each.places == chosen and chosen not in found]
        self.chosen = () if self.just_found else chosen
        self.found = [
            each for places in dict.fromkeys(found) for each in self._every if each.places == places
        ]
        self.found += self.just_found

    @property
    def points(self) -> int:
        return sum(each.score.points for each in self.found)

    @property
    def left(self) -> list[PlacedScore]:
        return [each for each in self._every if each not in self.found]

    @property
    def remark(self) -> Remark | None:
        """Returns why the chosen cards have scored nothing.

        Of the other cards it tells only that a run or a flush is on its way.
        """
        cards, chosen = [self.cards[place] for place in self.chosen], set(self.chosen)
        ranks = sorted(each.rank for each in cards)
        if len(cards) < 2:
            return None
        if any(each.places == self.chosen for each in self.found):
            return "found_already"
        if len(cards) > 2 and ranks[0] == ranks[-1]:
            return "three_pairs"
        in_a_row = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
        if any(chosen < set(each.places) and each.score.kind in ("run", "flush") for each in self.left):
            return "goes_on"
        if len(cards) == 2 and cards[0].rank == JACK and len(self.cards) - 1 in chosen:
            return "no_nobs" if cards[0].suit and cards[1].suit else "suits_later"
        if {ACE, KING} <= set(ranks):
            return "ace_low"
        if in_a_row and len(cards) == 2:
            return "needs_a_third"
        return "too_many" if count_of(cards) > 15 else "too_few"
