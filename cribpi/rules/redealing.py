"""A deal's actions under another dealer."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.rules.setup import Setup
from cribpi.rules.taps import as_stated

# A plain number was given to a player by name, so it never moves round.
_GOES_WITH_THE_CARDS = (do.Play, do.Pass, do.HandCard, do.DeadCard, do.ShortHand, do.ShowHand, do.Muggins)


def moved_round(action: do.GameAction, places: int, seats: int) -> do.GameAction:
    if isinstance(action, _GOES_WITH_THE_CARDS):
        return replace(action, seat=(action.seat + places) % seats)
    return action


def redealt(setup: Setup, actions: Sequence[do.GameAction], dealer: int, places: int) -> do.GameActions:
    """The cards move round by `places`. Unless that leaves the lead on the dealer's left, it was out of turn."""
    order = setup.round_from(dealer)
    moved = [moved_round(action, places, setup.seats) for action in actions]
    lead = next((action for action in moved if isinstance(action, do.Play)), None)
    if lead and lead.seat != order[0]:
        moved[moved.index(lead)] = replace(lead, out_of_turn=True)
        moved = list(map(as_stated, moved))
    elif lead:
        moved[moved.index(lead)] = replace(lead, out_of_turn=False)
    return _counted_in_order(moved, order)


def _counted_in_order(actions: Sequence[do.GameAction], order: Sequence[int]) -> do.GameActions:
    """A hand that now comes after one that has not been counted is taken out, to be counted in its turn."""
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
    if list(counts) == order[: len(counts)]:
        return tuple(actions)
    in_order = [action for seat in takewhile(counts.__contains__, order) for action in counts[seat]]
    return (*others[:at], *in_order, *others[at:])
