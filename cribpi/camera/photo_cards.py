"""Which of a photo's cards belong to the hand that is being counted."""

from collections.abc import Sequence

from cribpi.camera.detections import Sighting
from cribpi.rules import show
from cribpi.rules.game import Game


def still_lacking(game: Game, found: Sequence[Sighting]) -> list[Sighting]:
    """Returns the photo's cards that the hand still lacks.

    The starter is often in the photo too. One that was tapped without its suit is known by its rank.
    """
    hand = show.due(game)
    new = [each for each in found if each.card not in game.deal.seen]
    by_rank = [card for card in (*hand.cards, game.deal.starter) if card and not card.suit]
    for card in by_rank:
        same = [each for each in new if each.card.rank == card.rank]
        # Of two cards of the starter's rank, only the players can say which is which.
        if len(new) > hand.lacking and len(same) == 1:
            new.remove(same[0])
    return new
