"""What one finished game adds to each player's statistics."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules.deals import PlayedDeal
from cribpi.rules.game import Counted

Average = Literal["dealer_play", "dealer_hand", "crib", "pone_play", "pone_hand"]


class BestHand(Struct, frozen=True, order=True):
    points: int
    cards: str  # the starter last
    crib: bool


class Tally(Struct, omit_defaults=True):
    sums: dict[Average, tuple[int, int]] = {}
    best: BestHand | None = None
    claims: int = 0
    missed: int = 0

    def add(self, average: Average, points: int, deals: int = 1) -> None:
        points_so_far, deals_so_far = self.sums.get(average, (0, 0))
        self.sums[average] = points_so_far + points, deals_so_far + deals


def tally_game(deals: Sequence[PlayedDeal]) -> list[Tally]:
    """One for each seat."""
    tallies = [Tally() for _ in deals[0].before.setup.players]
    for deal in deals:
        for counted in () if deal.void else deal.counts():
            _note_hand(tallies[counted.seat], counted)
        if _is_comparable(deal):
            _add_averages(tallies, deal)
    return tallies


def _note_hand(tally: Tally, counted: Counted) -> None:
    if not tally.best or counted.total > tally.best.points:
        tally.best = BestHand(
            counted.total, " ".join(map(str, (*counted.hand, counted.starter))), counted.crib
        )
    tally.claims += counted.claim is not None
    tally.missed += counted.missed


def _is_comparable(deal: PlayedDeal) -> bool:
    """Whether it can be set beside the published averages: the standard two-player game, and a deal that was played out."""
    setup = deal.before.setup
    standard = setup.is_standard and setup.flush and setup.nobs
    return standard and any(isinstance(step.action, do.ShowCrib) for step in deal.steps)


def _add_averages(tallies: list[Tally], deal: PlayedDeal) -> None:
    dealer = deal.cards.dealer
    for counted in deal.counts():
        hand: Average = "dealer_hand" if counted.seat == dealer else "pone_hand"
        tallies[counted.seat].add("crib" if counted.crib else hand, counted.total)
    play = [step for step in deal.steps if step.before.game.phase == "play"]
    if not any(isinstance(step.action, do.EndPlay | do.Peg | do.SetScores) for step in play):
        moves = [move for step in play if not isinstance(step.action, do.SettleRenege) for move in step.moves]
        for seat, tally in enumerate(tallies):
            points = sum(move.points for move in moves if move.seat == seat)
            tally.add("dealer_play" if seat == dealer else "pone_play", points)
