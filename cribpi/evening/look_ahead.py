"""Pairs a small field that has changed. One round that is chosen carelessly can force a repeat several rounds later."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from cribpi.evening.evening import SITS_OUT, Pair, Round

_MOST_SEATS = 12  # a larger field has new opponents to spare for longer than an evening lasts
_MOST_STEPS = 5000  # for each length of plan that is tried


def planned_ahead(seats: Sequence[int], earlier: Sequence[Round]) -> list[Pair] | None:
    """Returns a round from the longest plan that it finds without a repeat, or None if it finds none."""
    if len(seats) > _MOST_SEATS:
        return None
    met = {frozenset(pair) for each in earlier for pair in each.tables}
    sat_out = Counter(player for each in earlier for player in each.sitting_out)
    played = Counter(player for each in earlier for pair in each.tables for player in pair)
    fewest = min(sat_out[player] for player in seats if player != SITS_OUT)
    new = frozenset(
        (one, other)
        for one, other in combinations(seats, 2)
        if (sat_out[other] == fewest if one == SITS_OUT else frozenset((one, other)) not in met)
    )
    for rounds in range(min(sum(seat in pair for pair in new) for seat in seats), 0, -1):
        if plan := _plan(seats, new, rounds, iter(range(_MOST_STEPS))):
            return max(plan, key=lambda pairs: sum(played[other] for one, other in pairs if one == SITS_OUT))
    return None


def _plan(
    seats: Sequence[int], new: frozenset[Pair], rounds: int, steps: Iterator[int]
) -> list[list[Pair]] | None:
    if not rounds:
        return []
    for pairs in _rounds(seats, new, steps):
        if (later := _plan(seats, new - set(pairs), rounds - 1, steps)) is not None:
            return [pairs, *later]
    return None


def _rounds(seats: Sequence[int], new: frozenset[Pair], steps: Iterator[int]) -> Iterator[list[Pair]]:
    if not seats:
        yield []
    for other in seats[1:]:
        if (seats[0], other) in new and next(steps, None) is not None:
            for rest in _rounds([seat for seat in seats[1:] if seat != other], new, steps):
                yield [(seats[0], other), *rest]
