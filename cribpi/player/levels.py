"""The three strengths. Each is given only a position, and names its cards."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations

from cribpi.analysis.discards import rank_discards, sure_points
from cribpi.player.card_values import CardValues
from cribpi.player.position import THROWN, Advice, Position, check, follow, without
from cribpi.player.ranks import limit_piles
from cribpi.player.tables import Tables
from cribpi.player.throw_values import ThrowValues
from cribpi.rules.cards import ACE, DECK, KING, Cards, card, count_of
from cribpi.rules.pile import LIMIT, score_pile
from cribpi.rules.scores import total
from cribpi.rules.setup import Level

Advise = Callable[[Position], Advice]


def advise(tables: Tables, position: Position) -> Advice:
    return Advice(values_of(tables, position).choices())


def values_of(tables: Tables, position: Position) -> ThrowValues | CardValues:
    limit_piles()
    check(position)
    return (
        ThrowValues(tables, position)
        if position.is_a_throw
        else CardValues(tables, position, follow(position))
    )


def choose(adviser: Advise, level: Level, position: Position) -> Cards:
    if level == "beginner":
        return beginner(position)
    if level == "steady":
        return steady(position)
    if not position.is_a_throw and len({each.rank for each in follow(position).legal}) == 1:
        return follow(position).legal[:1]
    return adviser(position).choices[0].cards


def beginner(position: Position) -> Cards:
    """Keeps the points that it can see, whoever's crib it is. It takes points, but never looks at what a card leaves."""
    if position.is_a_throw:
        return max(
            combinations(position.hand, THROWN),
            key=lambda thrown: sure_points(without(position.hand, thrown)),
        )
    play = follow(position)
    return (max(play.legal, key=lambda each: play.pile[each.rank][0]),)


def steady(position: Position) -> Cards:
    """Throws for the best average. It plays for the most points less the mean reply, and ignores the score."""
    if position.is_a_throw:
        return rank_discards(position.hand, position.dealer, position.flush, position.nobs)[0].discard
    play = follow(position)
    pile = tuple(card(each.rank) for each in play.laid(position))
    # Of two that are as good it plays the higher, to keep low cards for the go.
    return (max(play.legal, key=lambda each: (_worth((*pile, card(each.rank))), each.rank)),)


@lru_cache(maxsize=2000)
def _worth(pile: Cards) -> float:
    replies = [(card(rank), 4 - pile.count(card(rank))) for rank in range(ACE, KING + 1)]
    fitting = [(reply, ways) for reply, ways in replies if count_of(pile) + reply.value <= LIMIT]
    mean_reply = sum(ways * total(score_pile((*pile, reply))) for reply, ways in fitting) / (
        len(DECK) - len(pile)
    )
    return total(score_pile(pile)) - mean_reply
