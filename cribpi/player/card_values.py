"""The chance of winning after each card that may be played."""

from collections import defaultdict
from operator import sub
from typing import Literal

from cribpi.player import belief
from cribpi.player.cribs import crib_in_the_play
from cribpi.player.endings import Endings, PeggingFigure
from cribpi.player.position import KEPT, Choice, PlaySoFar, Position
from cribpi.player.ranks import Ranks, choices_in, numbered, ranks_of
from cribpi.player.search import Search, Value
from cribpi.player.tables import Tables, spread_of
from cribpi.player.their_show import ShowTotals
from cribpi.rules.counting import count_hand
from cribpi.rules.scores import total
from cribpi.rules.suits import Extras, possible_extras

NEAR_THE_END = 20  # holes. From there on, a lead is searched and not looked up
SAMPLES = {4: 110, 3: 230}  # holdings that are searched, by the cards that the opponent has left
_ONE_SIDED = 3  # one player's points alone are tallied when they matter this many times more than the other's
_MOST_TELLING, _RARER_BY_A_POINT = 12, 0.8

Tallied = Literal["we_peg", "they_peg", "net"]
_TALLIES: dict[Tallied, PeggingFigure] = {
    "we_peg": lambda we, _: we,
    "they_peg": lambda _, they: they,
    "net": sub,
}


class CardValues:
    def __init__(self, tables: Tables, position: Position, play: PlaySoFar) -> None:
        self.tables, self.position, self.play = tables, position, play
        self.holdings = belief.holdings(tables, position, play)
        self._endings = endings_for(tables, position)
        self._shows = defaultdict[ShowTotals, float](float)
        for weight, _, show in self.holdings:
            self._shows[show] += weight
        self.point_worths = ours, theirs = self._point_worths()
        self.is_searched = bool(position.played) or min(position.needs) <= NEAR_THE_END
        self.tallied: Tallied = "net"
        if self.is_searched and max(ours, theirs) > _ONE_SIDED * min(ours, theirs):
            self.tallied = "we_peg" if ours > theirs else "they_peg"
        self.by_rank = (
            self._search(ranks_of(play.held), _TALLIES[self.tallied]) if self.is_searched else self._leads()
        )

    def telling_totals(self) -> list[tuple[Tallied, int]]:
        """Returns totals that a player might peg in the rest of the play, those that most change the outcome first."""
        (we_need, they_need), steps = self.position.needs, dict[tuple[Tallied, int], float]()
        for points in range(1, _MOST_TELLING + 1):
            rarity = _RARER_BY_A_POINT**points
            if points <= we_need:
                steps["we_peg", points] = rarity * (self._chance(points, 0) - self._chance(points - 1, 0))
            if points <= they_need:
                steps["they_peg", points] = rarity * (self._chance(0, points - 1) - self._chance(0, points))
        return sorted((total for total, step in steps.items() if step > 0), key=lambda total: -steps[total])

    def chances_of_pegging(self, who: Tallied, points: int, ranks: Ranks) -> list[float]:
        """Returns the chance that a player pegs at least so many points, after each of these cards."""
        values = self._search(ranks, lambda we, they: (we if who == "we_peg" else they) >= points)
        return [values[rank].imag for rank in ranks]

    def _search(self, ranks: Ranks, tally: PeggingFigure) -> dict[int, Value]:
        position, play = self.position, self.play
        self._endings.tally_by(tally)
        sample = belief.sample(self.holdings, SAMPLES.get(len(self.holdings[0][1]), len(self.holdings)))
        search = Search(self.tables.habits, self._endings, position.needs, position.stinkhole)
        return search.values(play.pile, ranks_of(play.held), sample, play.they_are_stuck, ranks)

    def choices(self) -> list[Choice]:
        """Returns the cards, best first. Where the game is as good as decided, points on offer are still taken."""
        chances = {rank: min(value.real, 1) for rank, value in self.by_rank.items()}
        order = sorted(
            self.play.legal, key=lambda each: (-round(chances[each.rank], 9), -self.play.pile[each.rank][0])
        )
        return [Choice((each,), chances[each.rank]) for each in order]

    def _chance(self, we: int, they: int) -> float:
        return sum([weight * self._endings.chance(we, they, show) for show, weight in self._shows.items()])

    def _point_worths(self) -> tuple[float, float]:
        """Returns about how much one more pegged point of each player's changes the chance of winning."""
        we, they = (min(1, need - 1) for need in self.position.needs)
        we_reach, they_reach = (min(4, need) for need in self.position.needs)
        return (
            (self._chance(we_reach, they) - self._chance(0, they)) / we_reach,
            (self._chance(we, 0) - self._chance(we, they_reach)) / they_reach,
        )

    def _leads(self) -> dict[int, Value]:
        """Returns the value of each lead, from the tables.

        The best lead gets what this hand usually pegs. Each other loses what a point is worth, for each point that it is behind.
        """
        tables, hand = self.tables, ranks_of(self.play.held)
        number = numbered(KEPT)[hand]
        pegs, gives = (
            list(enumerate(spread_of(each[number]))) for each in (tables.pone.pegs, tables.pone.gives)
        )
        best = sum(
            ours * theirs * self._chance(we, they)
            for we, ours in pegs
            if ours
            for they, theirs in gives
            if theirs
        )
        a_point, leads = max((self._chance(3, 3) - self._chance(2, 4)) / 2, 1e-7), tables.leads[number]
        return {
            rank: complex(max(best - a_point * (max(leads) - net), 0), net)
            for (rank, _, _), net in zip(choices_in(hand), leads, strict=True)
        }


def endings_for(tables: Tables, position: Position) -> Endings:
    assert position.starter
    flush, nobs = possible_extras(position.kept, position.starter, False)[0]
    hand = count_hand(position.kept, position.starter, Extras(flush * position.flush, nobs and position.nobs))
    return Endings(tables, position, total(hand), crib_in_the_play(tables, position, position.starter))
