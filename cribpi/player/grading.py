"""Every choice of a finished game, set against the best one by what its player could know."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from cribpi.player.levels import Advise
from cribpi.player.position import KEPT, Position, follow, without
from cribpi.player.ranks import ranks_of
from cribpi.player.seats import can_play, position_of
from cribpi.rules import actions as do
from cribpi.rules import play
from cribpi.rules.cards import Card, Cards
from cribpi.rules.deals import PlayedDeal
from cribpi.rules.refusals import Refusal

SMALL = 0.005  # of a game. A smaller gap passes: it is as likely to be the engine's error as the player's
USUAL_HAND, USUAL_CRIB = 8.0, 4.7

_IRREGULAR = (do.DeadCard, do.ShortHand, do.SettleRenege, do.VoidDeal, do.SetDealer, do.SetScores)


class Held(NamedTuple):
    """What is known of a seat's cards in a deal."""

    kept: Cards
    thrown: Cards = ()


class Grade(Struct, frozen=True):
    deal: int
    seat: int
    position: Position
    chosen: Cards
    better: Cards
    cost: float  # in the chance of winning

    @property
    def is_exact(self) -> bool:
        return len(self.position.hand) > KEPT and all(each.suit for each in self.position.hand)


class GivenUp(Struct, frozen=True):
    """The chance of winning that a player lost in a game, or None where no such choice is known."""

    throws: float | None
    cards: float | None


def grade_deal(adviser: Advise, deal: PlayedDeal, held: Sequence[Held]) -> Iterator[Grade]:
    for seat, position, chosen in _decisions(deal, held):
        choices = adviser(position).choices
        if made := next(
            (each for each in choices if sorted(map(str, each.cards)) == sorted(map(str, chosen))), None
        ):
            yield Grade(
                deal.number, seat, position, chosen, choices[0].cards, choices[0].chance - made.chance
            )


def given_up(grades: Sequence[Grade], seat: int) -> GivenUp:
    def total(of_throws: bool) -> float | None:
        costs = [each.cost for each in grades if (each.seat, each.position.is_a_throw) == (seat, of_throws)]
        return sum(costs) if costs else None

    return GivenUp(total(True), total(False))


def costliest(grades: Sequence[Grade], seats: Sequence[int], most: int = 3) -> list[Grade]:
    worth_saying = (each for each in grades if each.seat in seats and each.cost >= SMALL)
    return sorted(worth_saying, key=lambda each: -each.cost)[:most]


def luck(deals: Sequence[PlayedDeal]) -> float:
    """Returns by how many points seat 0's hands and cribs beat the usual ones, less the same for seat 1."""
    counts = (counted for deal in deals if not deal.void for counted in deal.counts())
    return sum(
        (each.total - (USUAL_CRIB if each.crib else USUAL_HAND)) * (-1 if each.seat else 1) for each in counts
    )


def _decisions(deal: PlayedDeal, held: Sequence[Held]) -> Iterator[tuple[int, Position, Cards]]:
    """Yields each real choice of a player whose four cards are all known."""
    actions = [step.action for step in deal.steps]
    if deal.cards.reneges or any(
        isinstance(each, _IRREGULAR) or getattr(each, "out_of_turn", False) for each in actions
    ):
        return
    hands = [tuple(sorted((*kept, *thrown), key=lambda each: each.rank)) for kept, thrown in held]
    for seat, (_, thrown) in enumerate(held):
        if thrown:
            yield seat, position_of(deal.before, seat, hands[seat]), thrown
    played: tuple[Card, ...] = ()
    for step in deal.steps:
        if isinstance(action := step.action, do.Play):
            seat, game = action.seat, step.before.game
            if len(held[seat].kept) == KEPT and step.after.game.deal.hands != game.deal.hands:
                left = without(held[seat].kept, game.deal.hands[seat])
                # The go before it was not tapped, but is already pegged.
                if not can_play(game, (action.card,)):
                    game = play.go(game)[0]
                position = position_of(game, seat, hands[seat], held[seat].thrown, played)
                if _is_a_choice(position, left, game.deal.count):
                    yield seat, position, (action.card,)
            played += (action.card,)


def _is_a_choice(position: Position, left: Cards, count: int) -> bool:
    """Returns whether the player had a real choice.

    Without suits, the engine may read the cards as having gone another way, and then it is not asked.
    """
    try:
        read = follow(position)
    except Refusal:
        return False
    as_it_went = (ranks_of(read.held), read.pile.count) == (ranks_of(left), count)
    return as_it_went and len({each.rank for each in read.legal}) > 1
