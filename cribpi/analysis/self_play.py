"""A plain, sound player that ignores the score: the source of the winning chances."""

from functools import cache
from random import Random
from typing import NamedTuple

from cribpi.analysis.discards import rank_discards
from cribpi.rules import actions as do
from cribpi.rules import engine, play, show
from cribpi.rules.cards import ACE, DECK, KING, Card, Cards, card, count_of
from cribpi.rules.game import new_game
from cribpi.rules.pile import LIMIT, score_pile
from cribpi.rules.scores import total
from cribpi.rules.setup import Setup

PONE, DEALER = 0, 1
_OPENING = new_game(Setup(("pone", "dealer")), DEALER)


class Pegged(NamedTuple):
    seat: int
    points: int
    in_play: bool


def play_deal(random: Random) -> tuple[list[do.GameAction], list[Pegged]]:
    """One deal with seat 1 dealing: what was done, and the pegs in counting order."""
    starter, *dealt = random.sample(DECK, 13)
    throws = [rank_discards(tuple(dealt[seat::2]), seat == DEALER)[0] for seat in (PONE, DEALER)]
    hands = [list(throw.keep) for throw in throws]
    crib = [*throws[PONE].discard, *throws[DEALER].discard]
    game, actions, pegged = _OPENING, [], []
    action: do.GameAction = do.Starter(starter)
    while game.deal.number == 1:
        in_play = game.phase == "play"
        game, moves = engine.apply(game, action)
        actions.append(action)
        pegged += [Pegged(move.seat, move.points, in_play) for move in moves]
        if game.phase == "play":
            seat = play.waiting(game)[0]
            chosen = _choose(hands[seat], game.deal.pile)
            action = do.Play(seat, hands[seat].pop(hands[seat].index(chosen))) if chosen else do.Pass(seat)
        elif game.phase == "show":
            due = show.due(game)
            if due.lacking:
                action = do.CribCard(crib.pop())
            else:
                action = do.ShowCrib() if due.crib else do.ShowHand(due.seat)
    return actions, pegged


def _choose(hand: list[Card], pile: Cards) -> Card | None:
    """The most points now, less the mean reply; then the higher card, to keep low ones for the go."""
    ranks = tuple(card(each.rank) for each in pile)
    fitting = [each for each in hand if count_of(pile) + each.value <= LIMIT]
    return max(fitting, key=lambda each: (_worth((*ranks, card(each.rank))), each.rank), default=None)


@cache
def _worth(pile: Cards) -> float:
    replies = [(card(rank), 4 - pile.count(card(rank))) for rank in range(ACE, KING + 1)]
    fitting = [(reply, ways) for reply, ways in replies if count_of(pile) + reply.value <= LIMIT]
    mean_reply = sum(ways * total(score_pile((*pile, reply))) for reply, ways in fitting) / (
        len(DECK) - len(pile)
    )
    return total(score_pile(pile)) - mean_reply
