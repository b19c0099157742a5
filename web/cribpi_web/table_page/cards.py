"""The cards as they lie on the table, each with the entry that put it there."""

from collections.abc import Sequence
from typing import NamedTuple

from cribpi.rules import actions as do
from cribpi.rules.cards import Card
from cribpi.rules.steps import Step


class Laid(NamedTuple):
    card: Card
    entry: int


class CardsOnTable(NamedTuple):
    starter: Laid | None
    hands: list[list[Laid]]
    crib: list[Laid]
    played: list[Laid]  # in the order of the play


def cards_on_table(steps: Sequence[Step], seats: int) -> CardsOnTable:
    found = CardsOnTable(None, [[] for _ in range(seats)], [], [])
    for step in steps:
        action = step.action
        if not isinstance(action, do.CardAction):
            continue
        laid = Laid(action.card, step.entry)
        if isinstance(action, do.Starter):
            found = found._replace(starter=laid)
        elif isinstance(action, do.CribCard):
            found.crib.append(laid)
        elif step.after.game.deal.hands != step.before.game.deal.hands:  # unless the go before it won
            found.hands[action.seat].append(laid)
            if isinstance(action, do.Play):
                found.played.append(laid)
    return found
