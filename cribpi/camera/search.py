"""Lists the cheapest hypotheses of a deal, with a beam. It goes on from the last event that is still the same."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from cribpi.camera import costs, interpretations
from cribpi.camera.events import Arrival, Arrivals, Departure, Event
from cribpi.camera.hypotheses import Hypothesis
from cribpi.rules.history import differing

Waiting = tuple[Arrival, ...]  # of cards that came together, those that a hypothesis has yet to explain


class BeamSearch:
    def __init__(self, openings: Iterable[Hypothesis]) -> None:
        self._events: list[Event] = []
        # There is a beam before each event, and one after the last.
        self._beams = [sorted(openings, key=lambda hypothesis: hypothesis.cost)]

    def hypotheses(self, events: Sequence[Event]) -> list[Hypothesis]:
        """Returns the hypotheses for these events, cheapest first."""
        same, *_ = differing(self._events, events)
        self._events, self._beams = list(events), self._beams[: same + 1]
        for event in events[same:]:
            self._beams.append(_after(self._beams[-1], event))
        return self._beams[-1]


def _after(beam: Sequence[Hypothesis], event: Event) -> list[Hypothesis]:
    if isinstance(event, Departure):
        found = (
            (each, ())
            for hypothesis in beam
            for each in interpretations.of_departure(hypothesis, event)
            if each
        )
        return [hypothesis for hypothesis, _ in _cheapest(found)]
    partial: list[tuple[Hypothesis, Waiting]] = [(hypothesis, event.cards) for hypothesis in beam]
    for _ in event.cards:
        partial = _cheapest(_with_one_more(partial, event))
    return [hypothesis for hypothesis, _ in partial]


def _with_one_more(
    partial: Sequence[tuple[Hypothesis, Waiting]], event: Arrivals
) -> Iterator[tuple[Hypothesis, Waiting]]:
    best = inf
    for hypothesis, waiting in partial:
        for arrival, cost in _which_next(hypothesis, waiting):
            rest = tuple(each for each in waiting if each is not arrival)
            for each in interpretations.of_arrival(
                hypothesis.plus_cost(cost), arrival, event.nameless, best + costs.FORGOTTEN
            ):
                if each and each.cost <= best + costs.FORGOTTEN:
                    best = min(best, each.cost)
                    yield each, rest


def _which_next(hypothesis: Hypothesis, waiting: Waiting) -> Iterator[tuple[Arrival, float]]:
    """Yields each arrival that could have come next, with the cost of that order.

    Order matters only among new cards in the play.
    """
    known = [each for each in waiting if hypothesis.index_of(each.candidates[0].card) is not None]
    if known or hypothesis.game.phase in ("show", "over"):
        yield (known or waiting)[0], 0
        return
    for arrival in waiting:
        later = arrival.at - waiting[0].at
        yield arrival, costs.OTHER_ORDER + costs.OTHER_ORDER_A_SECOND * later if later else 0


def _cheapest(found: Iterable[tuple[Hypothesis, Waiting]]) -> list[tuple[Hypothesis, Waiting]]:
    kept: dict[object, tuple[Hypothesis, Waiting]] = {}
    ordered = sorted(found, key=lambda each: each[0].cost)
    for hypothesis, waiting in ordered:
        if len(kept) == costs.BEAM or hypothesis.cost > ordered[0][0].cost + costs.FORGOTTEN:
            break
        owed = tuple(each for each in hypothesis.strays if each.refund or each.surcharge)
        key = (
            hypothesis.placed,
            hypothesis.layout,
            hypothesis.cut,
            owed,
            tuple(each.detection for each in waiting),
        )
        kept.setdefault(key, (hypothesis, waiting))
    return list(kept.values())
