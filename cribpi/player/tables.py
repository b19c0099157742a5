"""What the engine has worked out beforehand. `tools/build_tables.py` makes it."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from cribpi.player.opponent_model import Habits

Spread = Sequence[float]  # the chance of each number of points, from 0


class Seat(Struct):
    """By hand of four ranks or throw of two, as `ranks.numbered` gives them."""

    keeps: list[float]  # how often one set of cards with these ranks is kept
    throws: list[float]
    shows: list[float]  # the spread of its hands' points
    pegs: list[bytes]  # the spread of what a kept hand pegs, in 255ths
    gives: list[bytes]  # and of what the opponent pegs against it


class Tables(Struct, dict=True):
    points: list[bytes]  # of each hand, by the starter's rank: fifteens, pairs and runs
    pone: Seat
    dealer: Seat
    weights: list[float]
    leads: list[list[float]]  # each hand's net pegging by its lead, as `ranks.choices_in` gives them
    chances: Sequence[Sequence[float]] = ()  # as in `analysis.chances`

    def seat(self, dealer: bool) -> Seat:
        return self.dealer if dealer else self.pone

    @cached_property
    def habits(self) -> Habits:
        return Habits(self.weights)


def spread_of(stored: bytes) -> list[float]:
    whole = sum(stored)
    return [part / whole for part in stored]
