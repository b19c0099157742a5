"""Counts five cards: fifteens, pairs, runs, flush and nobs."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product

from cribpi.rules.cards import ACE, JACK, KING, Card, Cards, card, check_one_deck, count_of
from cribpi.rules.refusals import Refusal
from cribpi.rules.scores import Score, of_a_kind, total
from cribpi.rules.suits import Extras, possible_extras


def count_hand(hand: Sequence[Card], starter: Card, extras: Extras) -> tuple[Score, ...]:
    """Returns every combination, in the order that players call them."""
    cards = (*hand, starter)
    scores = list(_rank_scores(cards))
    if extras.flush:
        scores.append(Score("flush", extras.flush, cards[: extras.flush]))
    if extras.nobs:
        jacks = [each for each in hand if each.rank == JACK]
        scores.append(Score("nobs", 1, (max(jacks, key=lambda jack: jack.suit == starter.suit),)))
    return tuple(scores)


def hand_total(hand: Sequence[Card], starter: Card, crib: bool = False) -> int:
    """Returns the total alone, quickly. Flush and nobs count only where they are certain."""
    if len(hand) == 4:
        a, b, c, d = hand
        suit, first = starter.suit, a.suit
        if suit and first and b.suit and c.suit and d.suit:
            points = RANK_POINTS[a.bits + b.bits + c.bits + d.bits + starter.bits]
            if first == b.suit == c.suit == d.suit:
                if first == suit:
                    points += 5
                elif not crib:
                    points += 4
            return points + (_JACKS[suit] in hand)
    return total(count_hand(hand, starter, possible_extras(hand, starter, crib)[0]))


def split_starter(cards: Cards, crib: bool) -> tuple[Cards, Card]:
    """Returns a hand and its starter, from cards that somebody typed with the starter last."""
    if len(cards) != 5 and (crib or len(cards) != 4):
        raise Refusal("hand_size", found=len(cards))
    check_one_deck(cards)
    return cards[:-1], cards[-1]


def rank_groups(cards: Sequence[Card]) -> list[Cards]:
    ordered = sorted(cards, key=lambda each: each.rank)
    return [tuple(group) for _, group in groupby(ordered, key=lambda each: each.rank)]


def stretches(cards: Sequence[Card]) -> list[list[Cards]]:
    """Returns the groups of equal rank, split wherever a rank is missing."""
    found: list[list[Cards]] = []
    for group in rank_groups(cards):
        if not found or found[-1][-1][0].rank + 1 != group[0].rank:
            found.append([])
        found[-1].append(group)
    return found


def _rank_scores(cards: Cards) -> Iterator[Score]:
    for size in range(2, len(cards) + 1):
        yield from (Score("fifteen", 2, some) for some in combinations(cards, size) if count_of(some) == 15)
    yield from (of_a_kind(group) for group in rank_groups(cards) if len(group) > 1)
    for stretch in stretches(cards):
        if len(stretch) >= 3:
            yield from (Score("run", len(run), run) for run in product(*stretch))


class _RankPoints(dict[int, int]):
    """Points for fifteens, pairs and runs by sum of rank bits. It fills as it is used: 6,175 sets at most."""

    def __missing__(self, bits: int) -> int:
        ranks = (rank for rank in range(ACE, KING + 1) for _ in range(bits // card(rank).bits % 8))
        points = self[bits] = total(_rank_scores(tuple(map(card, ranks))))
        return points


RANK_POINTS = _RankPoints()
_JACKS = {suit: card(JACK, suit) for suit in "CDHS"}
