"""Both players' throws in a deal, and the luck of the cut for each hand."""

from collections import Counter

from msgspec import Struct

from cribpi.analysis.discards import is_one_suit, rank_discards
from cribpi.rules.cards import Cards
from cribpi.rules.deals import PlayedDeal, Throw
from cribpi.rules.throws import other_throw


class KnownThrow(Struct, frozen=True):
    seat: int
    dealt: Cards
    thrown: Cards
    luck: float | None  # what the hand scored, less its mean over all starters; None if it was never counted


def known_throws(deal: PlayedDeal, throw: Throw) -> list[KnownThrow]:
    thrown = {throw.seat: throw.cards, 1 - throw.seat: other_throw(deal.cards, throw.cards)}
    return [_known_throw(deal, seat, thrown[seat]) for seat in (0, 1)]


def _known_throw(deal: PlayedDeal, seat: int, thrown: Cards) -> KnownThrow:
    setup, dealt = (
        deal.before.setup,
        tuple(sorted((*deal.cards.hands[seat], *thrown), key=lambda each: each.rank)),
    )
    if not (counted := next((each for each in deal.counts() if each.seat == seat and not each.crib), None)):
        return KnownThrow(seat, dealt, thrown, None)
    throws = rank_discards(dealt, seat == deal.cards.dealer, setup.flush, setup.nobs)
    chosen = next(each for each in throws if Counter(each.discard) == Counter(thrown))
    # Without suits the mean knows of no flush, and a flush that was kept is no luck of the cut.
    points = sum(
        score.points for score in counted.scores if is_one_suit(chosen.keep) or score.kind != "flush"
    )
    return KnownThrow(seat, dealt, thrown, points - chosen.hand)
