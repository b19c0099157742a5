"""The chance of winning once the play is over: the hands are counted in their order, and the next deal follows."""

from operator import mul

from cribpi.player.position import Position
from cribpi.player.tables import Spread, Tables

_NOBS = 0.25


def after_the_deal(tables: Tables, position: Position, we: int, they: int) -> float:
    """If each gains so much in this deal, and neither goes out in the play. The dealer counts last."""
    we_need, they_need = position.needs[0] - we, position.needs[1] - they
    if we_need <= 0 or they_need <= 0:
        return float(they_need > 0 if position.dealer else we_need <= 0)
    if position.dealer:
        return 1 - tables.chances[they_need - 1][we_need - 1]
    return tables.chances[we_need - 1][they_need - 1]


class Endings(dict[tuple[int, int, int], float]):
    """For a search. It fills as it is used."""

    def __init__(self, tables: Tables, position: Position, hand: int, crib: Spread) -> None:
        self._tables, self._position, self._hand = tables, position, hand
        self._cribs, self._chances = zip(
            *((points, part) for points, part in enumerate(crib) if part), strict=True
        )
        self._with_the_crib: dict[tuple[int, int], float] = {}

    def __missing__(self, ending: tuple[int, int, int]) -> float:
        we, they, show = ending
        points, may_have_nobs = divmod(show, 2)
        chance = self._before_the_crib(we + self._hand, they + points)
        if may_have_nobs:
            chance += _NOBS * (self._before_the_crib(we + self._hand, they + points + 1) - chance)
        self[ending] = chance
        return chance

    def _before_the_crib(self, we: int, they: int) -> float:
        if (we, they) not in self._with_the_crib:
            tables, position = self._tables, self._position
            gains = ((we + crib, they) if position.dealer else (we, they + crib) for crib in self._cribs)
            chances = [after_the_deal(tables, position, *each) for each in gains]
            self._with_the_crib[we, they] = sum(map(mul, chances, self._chances))
        return self._with_the_crib[we, they]
