"""A cribbage board with lit pegs. The names in ``__all__`` are public; every submodule is internal."""

from cribpi.rules.card_parser import read_cards
from cribpi.rules.counting import hand_total, split_starter
from cribpi.rules.refusals import Refusal, Unreadable

__version__ = "0.4.0"
__all__ = ["Refusal", "Unreadable", "__version__", "score_hand"]


def score_hand(cards: str, *, crib: bool = False) -> int:
    """Returns the points in a hand, written in any usual spelling with the starter last."""
    hand, starter = split_starter(read_cards(cards), crib)
    return hand_total(hand, starter, crib)
