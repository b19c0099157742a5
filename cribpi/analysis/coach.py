"""Sets each player's throw against all fifteen, and the luck of the cut apart from it."""

from collections import Counter

from msgspec import Struct

from cribpi.analysis.discards import Discard, is_exact, is_one_suit, rank_discards
from cribpi.rules.cards import Cards
from cribpi.rules.deals import PlayedDeal, Throw
from cribpi.rules.throws import other_throw


class Advice(Struct, frozen=True):
    seat: int
    dealer: bool
    throws: list[Discard]  # best first
    chosen: Discard
    exact: bool
    counted: int | None  # what the hand was worth with the real starter, if the game got that far

    @property
    def given_up(self) -> float:
        return self.throws[0].worth(self.dealer) - self.chosen.worth(self.dealer)

    @property
    def place(self) -> int:
        worth = self.chosen.worth(self.dealer)
        return 1 + sum(throw.worth(self.dealer) > worth + 1e-9 for throw in self.throws)

    @property
    def luck(self) -> float | None:
        return None if self.counted is None else self.counted - self.chosen.hand


def advise(deal: PlayedDeal, throw: Throw) -> list[Advice]:
    thrown = {throw.seat: throw.cards, 1 - throw.seat: other_throw(deal.cards, throw.cards)}
    return [_advise(deal, seat, thrown[seat]) for seat in (0, 1)]


def _advise(deal: PlayedDeal, seat: int, thrown: Cards) -> Advice:
    setup, dealer = deal.before.setup, seat == deal.cards.dealer
    dealt = tuple(sorted((*deal.cards.hands[seat], *thrown), key=lambda each: each.rank))
    throws = rank_discards(dealt, dealer, setup.flush, setup.nobs)
    chosen = next(each for each in throws if Counter(each.discard) == Counter(thrown))
    counted = next((each for each in deal.counts() if each.seat == seat and not each.crib), None)
    points = None
    if counted:
        # Without suits the mean knows of no flush, and a flush that was kept is no luck of the cut.
        points = sum(
            score.points for score in counted.scores if is_one_suit(chosen.keep) or score.kind != "flush"
        )
    return Advice(seat, dealer, throws, chosen, is_exact(dealt), points)
