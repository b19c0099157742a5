"""The cards as they lie on the table, each with the entry that put it there."""

from collections.abc import Sequence
from typing import NamedTuple

from cribpi.rules import actions as do
from cribpi.rules.cards import Card
from cribpi.rules.history import Step


class Laid(NamedTuple):
    card: Card
    entry: int


class CardsOnTable(NamedTuple):
    starter: Laid | None
    hands: list[tuple[Laid, ...]]
    crib: tuple[Laid, ...]


def cards_on_table(steps: Sequence[Step], seats: int) -> CardsOnTable:
    starter, crib = None, []
    hands: list[list[Laid]] = [[] for _ in range(seats)]
    for step in steps:
        action = step.action
        if isinstance(action, do.Starter):
            starter = Laid(action.card, step.entry)
        elif isinstance(action, do.CribCard):
            crib.append(Laid(action.card, step.entry))
        elif (
            isinstance(action, do.Play | do.HandCard)
            and step.after.game.deal.hands != step.before.game.deal.hands
        ):
            hands[action.seat].append(Laid(action.card, step.entry))
    return CardsOnTable(starter, list(map(tuple, hands)), tuple(crib))
