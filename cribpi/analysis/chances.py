"""The chance of winning a two-player six-card game, before a deal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from cribpi.rules.deals import PlayedDeal
from cribpi.rules.game import Game
from cribpi.rules.setup import HIGHEST_TARGET

PARTS = 100_000  # of a chance, as it is written

# The dealer's chance, by [what the dealer needs - 1][what the other needs - 1].
ChanceTable = Sequence[Sequence[float]]
# A deal's moves in counting order: the seat (1 deals), the points, and whether it was in the play.
Pegging = Sequence[tuple[int, int, bool]]


class Swing(NamedTuple):
    deal: int
    before: float  # side 0's chance
    after: float


def solve(deals: Iterable[Pegging], target: int = HIGHEST_TARGET) -> list[list[float]]:
    """Returns the chances of winning from every score, by dynamic programming over a sample of deals.

    Whoever gets there first within a deal wins.
    """
    totals: Counter[tuple[int, int]] = Counter()
    # goes_out[need][n]: the deals in which the dealer reaches `need` while the other has pegged n.
    goes_out = [[0] * (target + 1) for _ in range(target + 1)]
    for deal in deals:
        pegged = [0, 0]
        for seat, points, _ in deal:
            for need in range(pegged[1] + 1, min(pegged[1] + points, target) + 1) if seat else ():
                goes_out[need][min(pegged[0], target)] += 1
            pegged[seat] += points
        totals[pegged[1], pegged[0]] += 1
    goes_out_first = [list(accumulate(row)) for row in goes_out]

    chance, sample, outcomes = [[0.0] * target for _ in range(target)], totals.total(), list(totals.items())
    for both in range(2, 2 * target + 1):  # every deal scores, so each cell rests on ones already filled
        for need in range(max(1, both - target), min(target, both - 1) + 1):
            other = both - need
            later = sum(
                deals * (1 - chance[other - theirs - 1][need - own - 1])
                for (own, theirs), deals in outcomes
                if own < need and theirs < other
            )
            chance[need - 1][other - 1] = (goes_out_first[need][other - 1] + later) / sample
    return chance


def write_table(table: ChanceTable) -> str:
    return "".join(" ".join(str(round(PARTS * chance)) for chance in row) + "\n" for row in table)


def read_table(text: str) -> ChanceTable:
    return [
        [int(cell) / PARTS for cell in line.split()] for line in text.splitlines() if not line.startswith("#")
    ]


def chance_at(table: ChanceTable, game: Game) -> float:
    """Returns side 0's chance of winning, between deals."""
    if game.winner is not None:
        return float(game.winner == 0)
    dealer = game.deal.dealer
    needs = [game.setup.target - score for score in game.scores]
    chance = table[needs[dealer] - 1][needs[1 - dealer] - 1]
    return 1 - chance if dealer else chance


def swings(table: ChanceTable, deals: Sequence[PlayedDeal]) -> list[Swing]:
    return [Swing(deal.number, chance_at(table, deal.before), chance_at(table, deal.after)) for deal in deals]


def turning_points(found: Sequence[Swing], most: int = 3, least: float = 0.1) -> list[Swing]:
    largest = sorted(found, key=lambda swing: -abs(swing.after - swing.before))[:most]
    return sorted(swing for swing in largest if abs(swing.after - swing.before) >= least)
