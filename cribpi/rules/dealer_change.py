"""A deal's actions under another dealer."""

from collections.abc import Sequence

from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.rules.setup import Setup

# A plain number was given to a player by name, so it never moves round.
_GOES_WITH_THE_CARDS = (do.Play, do.Pass, do.HandCard, do.DeadCard, do.ShortHand, do.ShowHand, do.Muggins)


def moved_round(action: do.GameAction, places: int, seats: int) -> do.GameAction:
    if isinstance(action, _GOES_WITH_THE_CARDS):
        return replace(action, seat=(action.seat + places) % seats)
    return action


def redealt(setup: Setup, actions: Sequence[do.GameAction], dealer: int, places: int) -> do.GameActions:
    """Returns a deal's actions under another dealer.

    The cards move round by `places`. Unless that leaves the lead on the dealer's left, it was out of turn.
    """
    order = setup.round_from(dealer)
    moved = [moved_round(action, places, setup.seats) for action in actions]
    lead = next((action for action in moved if isinstance(action, do.Play)), None)
    if lead:
        moved[moved.index(lead)] = replace(lead, out_of_turn=lead.seat != order[0])
    return _counted_in_order(moved, order)


def names_a_player(actions: Sequence[do.GameAction]) -> bool:
    """Returns whether anybody said whose one of these cards was."""
    is_by_numbers = not any(isinstance(action, do.Starter) for action in actions)
    return any(
        (is_by_numbers and isinstance(action, do.ShowHand))
        or isinstance(action, do.HandCard)
        or (isinstance(action, do.Play) and not action.by_turn)
        for action in actions
    )


def _counted_in_order(actions: Sequence[do.GameAction], order: Sequence[int]) -> do.GameActions:
    counts: dict[int, list[do.GameAction]] = {}  # by seat: the hand, and any answer to its claim
    others: list[do.GameAction] = []
    shown, at = None, 0
    for action in actions:
        if isinstance(action, do.Show):
            shown = action.seat if isinstance(action, do.ShowHand) else None
        if shown is not None and isinstance(action, do.ShowHand | do.Muggins | do.NoMuggins):
            counts.setdefault(shown, []).append(action)
            at = len(others)
        else:
            others.append(action)
    seats = sorted(counts, key=order.index)
    if seats == list(counts):
        return tuple(actions)
    in_order = [action for seat in seats for action in counts[seat]]
    return (*others[:at], *in_order, *others[at:])
