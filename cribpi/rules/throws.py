"""Two-player deals: knowing one player's throw recovers both six-card hands."""

from collections import Counter
from collections.abc import Iterable

from cribpi.rules.cards import Cards
from cribpi.rules.deals import Throw
from cribpi.rules.game import CRIB_SIZE, Deal
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import Setup


def recoverable(setup: Setup, deal: Deal) -> bool:
    all_entered = all(len(cards) == CRIB_SIZE for cards in (*deal.hands, deal.crib))
    return setup.is_standard and all_entered


def throw_fits(setup: Setup, deal: Deal, cards: Cards) -> bool:
    """Returns whether a noted throw still fits the deal, which an amendment to the crib may have changed."""
    return recoverable(setup, deal) and len(cards) == 2 and Counter(cards) <= Counter(deal.crib)


def known_throw(throws: Iterable[Throw], game: int, setup: Setup, deal: Deal) -> Throw | None:
    noted = (each for each in throws if (each.game, each.deal) == (game, deal.number))
    return next((each for each in noted if throw_fits(setup, deal, each.cards)), None)


def check_throw(setup: Setup, deal: Deal, cards: Cards) -> None:
    if not throw_fits(setup, deal, cards):
        raise Refusal("bad_throw")


def other_throw(deal: Deal, cards: Cards) -> Cards:
    return tuple((Counter(deal.crib) - Counter(cards)).elements())
