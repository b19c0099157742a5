"""The cards of a deal that the board deals."""

from hashlib import sha256
from typing import NamedTuple

from cribpi.rules.cards import DECK, Card, Cards


class Dealt(NamedTuple):
    hands: tuple[Cards, Cards]  # six for each seat
    starter: Card


def deal_from(seed: str, game: int, deal: int) -> Dealt:
    """Deals the cards.

    The seed is a match's secret. Nothing else decides the cards: not the strength, the score or an Undo.
    """
    deck = sorted(DECK, key=lambda card: sha256(f"{seed} {game} {deal} {card}".encode()).digest())
    return Dealt((tuple(deck[0:12:2]), tuple(deck[1:12:2])), deck[12])
