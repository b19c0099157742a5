"""The hands that the opponent may hold, each with how likely it is."""

from collections.abc import Sequence
from random import Random

from cribpi.player.error_codes import NO_SUCH_HAND_LEFT
from cribpi.player.position import KEPT, PlaySoFar, Position, Turn, follow
from cribpi.player.ranks import VALUES, Ranks, hands_of, joined, left_in_the_deck, numbered, ways
from cribpi.player.search import Holding
from cribpi.player.tables import Tables
from cribpi.player.their_show import TheirSuits
from cribpi.rules.cards import DECK, Card, Cards
from cribpi.rules.refusals import Refusal

ODD_PLAY = 0.03  # no card that fits is less likely than this, since people play oddly


def holdings(tables: Tables, position: Position, play: PlaySoFar) -> list[Holding]:
    assert position.starter
    starter, played = position.starter.rank, [each.rank for each in play.their_cards]
    left = left_in_the_deck([starter, *played, *(each.rank for each in position.hand)])
    keeps, numbers = tables.seat(not position.dealer).keeps, numbered(KEPT)
    suits, found = TheirSuits(position, play.their_cards, left), []
    for rest in hands_of(KEPT - len(played)):
        number = numbers[joined(rest, played)]
        # Having seen which cards came, only the ways to hold the rest are still open.
        if weight := ways(rest, left) * keeps[number] * _likelihood(tables, rest, play.theirs):
            by_suits, show = suits.show(tables.points[number][starter], rest)
            found.append((weight * by_suits, rest, show))
    if not (whole := sum(weight for weight, _, _ in found)):
        raise Refusal(NO_SUCH_HAND_LEFT)
    return [(weight / whole, rest, show) for weight, rest, show in found]


def draw_their_cards(tables: Tables, position: Position, random: Random) -> Cards:
    """Returns unplayed cards for the opponent, as likely as the play so far makes them. The position must have its suits."""
    play = follow(position)
    every = holdings(tables, position, play)
    [(_, ranks, _)] = random.choices(every, [weight for weight, _, _ in every])
    seen, drawn = {*position.hand, position.starter, *play.their_cards}, list[Card]()
    for rank in ranks:
        drawn.append(
            random.choice([each for each in DECK if each.rank == rank and each not in (*seen, *drawn)])
        )
    return tuple(drawn)


def sample(every: list[Holding], size: int) -> list[Holding]:
    """Returns about `size` holdings that stand for them all: the likely ones as they are, and the others at even steps."""
    if len(every) <= size:
        return every
    step = 1 / size
    for _ in range(3):
        light = [weight for weight, _, _ in every if weight < step]
        step = sum(light) / max(size - (len(every) - len(light)), 1)
    taken, passed = [], step / 2
    for weight, rest, show in every:
        if weight >= step:
            taken.append((weight, rest, show))
        elif (passed := passed + weight) >= step:
            taken.append((step, rest, show))
            passed -= step
    whole = sum(weight for weight, _, _ in taken)
    return [(weight / whole, rest, show) for weight, rest, show in taken]


def _likelihood(tables: Tables, rest: Ranks, turns: Sequence[Turn]) -> float:
    """Returns the likelihood of their having played as they did, with these cards still in hand."""
    likelihood, hand = 1.0, rest
    for pile, card, _ in reversed(turns):
        if card:
            hand = joined(hand, [card.rank])
            odds = tables.habits.odds(pile, hand)
            # Either card of a pair would have done, but it was this one.
            likelihood *= max(odds[card.rank] / sum(odds.values()), ODD_PLAY) / hand.count(card.rank)
        elif hand and VALUES[hand[0]] <= pile.room:
            return 0
    return likelihood
