"""The chance of winning once the play is over: the hands are counted in their order, and the next deal follows."""

from collections.abc import Callable
from operator import mul, sub

from cribpi.player.position import Position
from cribpi.player.search import Value
from cribpi.player.tables import Spread, Tables
from cribpi.player.their_show import ShowTotals

PeggingFigure = Callable[[int, int], float]


def after_the_deal(tables: Tables, position: Position, we: int, they: int) -> float:
    """Returns the chance of winning if each gains so much in this deal, and neither goes out in the play.

    The dealer counts last.
    """
    we_need, they_need = position.needs[0] - we, position.needs[1] - they
    if we_need <= 0 or they_need <= 0:
        return float(they_need > 0 if position.dealer else we_need <= 0)
    if position.dealer:
        return 1 - tables.chances[they_need - 1][we_need - 1]
    return tables.chances[we_need - 1][they_need - 1]


class Endings(dict[tuple[int, int, ShowTotals | None], Value]):
    """The values for a search, worked out as they are needed. There is no show for a game that ended in the play."""

    def __init__(self, tables: Tables, position: Position, hand: int, crib: Spread) -> None:
        self._tables, self._position, self._hand = tables, position, hand
        self._cribs, self._chances = zip(
            *((points, part) for points, part in enumerate(crib) if part), strict=True
        )
        self._with_the_crib: dict[tuple[int, int], float] = {}
        self._tally: PeggingFigure = sub

    def tally_by(self, tally: PeggingFigure) -> None:
        """Chooses the figure that the values carry, from the points that each player has pegged."""
        self._tally = tally
        self.clear()

    def __missing__(self, ending: tuple[int, int, ShowTotals | None]) -> Value:
        we, they, show = ending
        value = self[ending] = complex(self.chance(we, they, show), self._tally(we, they))
        return value

    def chance(self, we: int, they: int, show: ShowTotals | None) -> float:
        we_need, they_need = self._position.needs
        if not show or we >= we_need or they >= they_need:
            return float(we >= we_need)
        return sum(
            [likely * self._before_the_crib(we + self._hand, they + total) for total, likely in show.totals]
        )

    def _before_the_crib(self, we: int, they: int) -> float:
        if (we, they) not in self._with_the_crib:
            tables, position = self._tables, self._position
            gains = ((we + crib, they) if position.dealer else (we, they + crib) for crib in self._cribs)
            chances = [after_the_deal(tables, position, *each) for each in gains]
            self._with_the_crib[we, they] = sum(map(mul, chances, self._chances))
        return self._with_the_crib[we, they]
