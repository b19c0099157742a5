"""A game by cards, as people who count for themselves would enter it."""

from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules.setup import Setup
from tests.support.talk import NAMES, from_json


def as_numbers(referee, counts_the_hands=True):
    return steps_as_numbers(referee.seats, map(from_json, referee.taps), counts_the_hands)


def steps_as_numbers(seats, actions, counts_the_hands=True):
    """Yields each action with the true dealer."""
    for step in histories.replay(Setup(NAMES[:seats]), actions).played:
        action, deal = step.action, step.before.game.deal
        if isinstance(action, do.Show) and counts_the_hands:
            if not deal.hands_shown:
                yield do.EndPlay(), deal.dealer
            points = sum(move.points for move in step.moves)
            is_crib = isinstance(action, do.ShowCrib)
            yield (
                do.ShowCrib(points=points) if is_crib else do.ShowHand(action.seat, points=points),
                deal.dealer,
            )
        else:
            yield from ((do.Peg(move.seat, move.points), deal.dealer) for move in step.moves)
