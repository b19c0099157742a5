"""What one finished game adds to each player's statistics."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules.deals import PlayedDeal, ShownHand
from cribpi.rules.scores import Move

Average = Literal["dealer_play", "dealer_hand", "crib", "pone_play", "pone_hand"]


class BestHand(Struct, frozen=True, order=True):
    points: int
    cards: str  # the starter last; empty for a hand that was given as a number
    crib: bool


class Tally(Struct, omit_defaults=True):
    sums: dict[Average, tuple[int, int]] = {}
    best: BestHand | None = None
    claims: int = 0
    missed: int = 0

    def add(self, average: Average, points: int, deals: int = 1) -> None:
        points_so_far, deals_so_far = self.sums.get(average, (0, 0))
        self.sums[average] = points_so_far + points, deals_so_far + deals

    def include(self, other: "Tally") -> None:
        self.claims += other.claims
        self.missed += other.missed
        for average, (points, deals) in other.sums.items():
            self.add(average, points, deals)

    def average(self, kind: Average) -> float | None:
        points, deals = self.sums.get(kind, (0, 0))
        return points / deals if deals else None


def tally_game(deals: Sequence[PlayedDeal]) -> list[Tally]:
    """Returns a tally for each seat."""
    tallies = [Tally() for _ in deals[0].before.setup.players]
    for deal in deals:
        for hand in () if deal.void else deal.shown_hands():
            _note_hand(tallies[hand.seat], hand)
        if _is_comparable(deal):
            _add_averages(tallies, deal)
    return tallies


def _note_hand(tally: Tally, hand: ShownHand) -> None:
    counted = hand.counted
    if not tally.best or hand.total > tally.best.points:
        cards = " ".join(map(str, (*counted.hand, counted.starter))) if counted else ""
        tally.best = BestHand(hand.total, cards, hand.crib)
    if counted:
        tally.claims += counted.claim is not None
        tally.missed += counted.missed


def _is_comparable(deal: PlayedDeal) -> bool:
    """Returns whether it can be set beside the published averages: the standard two-player game, and a deal that was played out."""
    setup = deal.before.setup
    standard = setup.is_standard and setup.flush and setup.nobs
    return standard and any(isinstance(step.action, do.ShowCrib) for step in deal.steps)


def _add_averages(tallies: list[Tally], deal: PlayedDeal) -> None:
    dealer = deal.cards.dealer
    for hand in deal.shown_hands():
        average: Average = "dealer_hand" if hand.seat == dealer else "pone_hand"
        tallies[hand.seat].add("crib" if hand.crib else average, hand.total)
    if (moves := _moves_of_the_play(deal)) is not None:
        for seat, tally in enumerate(tallies):
            points = sum(move.points for move in moves if move.seat == seat)
            tally.add("dealer_play" if seat == dealer else "pone_play", points)


def _moves_of_the_play(deal: PlayedDeal) -> list[Move] | None:
    """Returns None unless the whole play was entered in one way, either as cards or as numbers."""
    if not deal.cards.starter:
        is_known = not deal.may_span_deals and not any(
            isinstance(step.action, do.SetScores) for step in deal.steps
        )
        pegs = (step for step in deal.steps if isinstance(step.action, do.Peg))
        return [move for step in pegs for move in step.moves] if is_known else None
    play = [step for step in deal.steps if step.before.game.phase == "play"]
    if any(isinstance(step.action, do.EndPlay | do.Peg | do.SetScores) for step in play):
        return None
    return [move for step in play if not isinstance(step.action, do.SettleRenege) for move in step.moves]
