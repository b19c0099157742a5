"""Lists the cheapest accounts of a deal, with a beam. It goes on from the last event that is still the same."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from cribpi.camera import costs, meanings
from cribpi.camera.accounts import Account
from cribpi.camera.events import Arrival, Arrivals, Departure, Event
from cribpi.rules.history import differing

Waiting = tuple[Arrival, ...]  # of cards that came together, those that an account has yet to explain


class Search:
    def __init__(self, openings: Iterable[Account]) -> None:
        self._events: list[Event] = []
        self._beams = [
            sorted(openings, key=lambda account: account.cost)
        ]  # before each event, and after the last

    def accounts(self, events: Sequence[Event]) -> list[Account]:
        """Returns the hypotheses for these events, cheapest first."""
        same, *_ = differing(self._events, events)
        self._events, self._beams = list(events), self._beams[: same + 1]
        for event in events[same:]:
            self._beams.append(_after(self._beams[-1], event))
        return self._beams[-1]


def _after(beam: Sequence[Account], event: Event) -> list[Account]:
    if isinstance(event, Departure):
        found = ((each, ()) for account in beam for each in meanings.of_departure(account, event) if each)
        return [account for account, _ in _cheapest(found)]
    partial: list[tuple[Account, Waiting]] = [(account, event.cards) for account in beam]
    for _ in event.cards:
        partial = _cheapest(_with_one_more(partial, event))
    return [account for account, _ in partial]


def _with_one_more(
    partial: Sequence[tuple[Account, Waiting]], event: Arrivals
) -> Iterator[tuple[Account, Waiting]]:
    best = inf
    for account, waiting in partial:
        for arrival, cost in _which_next(account, waiting):
            rest = tuple(each for each in waiting if each is not arrival)
            for each in meanings.of_arrival(
                account.paying(cost), arrival, event.nameless, best + costs.FORGOTTEN
            ):
                if each and each.cost <= best + costs.FORGOTTEN:
                    best = min(best, each.cost)
                    yield each, rest


def _which_next(account: Account, waiting: Waiting) -> Iterator[tuple[Arrival, float]]:
    """Yields each arrival that could have come next, with the cost of that order.

    Order matters only among new cards in the play.
    """
    known = [each for each in waiting if account.index_of(each.names[0].card) is not None]
    if known or account.game.phase in ("show", "over"):
        yield (known or waiting)[0], 0
        return
    for arrival in waiting:
        later = arrival.at - waiting[0].at
        yield arrival, costs.OTHER_ORDER + costs.OTHER_ORDER_A_SECOND * later if later else 0


def _cheapest(found: Iterable[tuple[Account, Waiting]]) -> list[tuple[Account, Waiting]]:
    kept: dict[object, tuple[Account, Waiting]] = {}
    ordered = sorted(found, key=lambda each: each[0].cost)
    for account, waiting in ordered:
        if len(kept) == costs.BEAM or account.cost > ordered[0][0].cost + costs.FORGOTTEN:
            break
        owed = tuple(each for each in account.strays if each.refund or each.surcharge)
        key = account.placed, account.layout, account.cut, owed, tuple(each.thing for each in waiting)
        kept.setdefault(key, (account, waiting))
    return list(kept.values())
