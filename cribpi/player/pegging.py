"""The chance of winning after each card that may be played."""

from collections import defaultdict

from cribpi.player import belief
from cribpi.player.cribs import crib_in_the_play
from cribpi.player.endings import Endings
from cribpi.player.position import KEPT, Choice, Play, Position
from cribpi.player.ranks import Ranks, choices_in, numbered, ranks_of
from cribpi.player.search import Holding, Search
from cribpi.player.tables import Tables, spread_of
from cribpi.rules.counting import count_hand
from cribpi.rules.scores import total
from cribpi.rules.suits import Extras, possible_extras

NEAR_THE_END = 20  # holes. From there on, a lead is searched and not looked up
SAMPLES = {4: 110, 3: 230}  # holdings that are searched, by the cards that the opponent has left


def value_cards(tables: Tables, position: Position, play: Play) -> list[Choice]:
    assert position.starter
    hand, holdings = ranks_of(play.held), belief.holdings(tables, position, play)
    endings = Endings(
        tables, position, _own_show(position), crib_in_the_play(tables, position, position.starter)
    )
    if not position.played and min(position.needs) > NEAR_THE_END:
        chances = _leads(tables, hand, holdings, endings)
    else:
        holdings = belief.sample(holdings, SAMPLES.get(len(holdings[0][1]), len(holdings)))
        search = Search(tables.habits, endings, position.needs, position.stinkhole)
        chances = search.values(play.pile, hand, holdings, play.they_are_stuck)
    # Where the game is as good as decided, points on offer are still taken.
    order = sorted(play.legal, key=lambda each: (-round(chances[each.rank], 9), -play.pile[each.rank][0]))
    return [Choice((each,), chances[each.rank]) for each in order]


def _own_show(position: Position) -> int:
    assert position.starter
    flush, nobs = possible_extras(position.kept, position.starter, False)[0]
    return total(
        count_hand(position.kept, position.starter, Extras(flush * position.flush, nobs and position.nobs))
    )


def _leads(tables: Tables, hand: Ranks, holdings: list[Holding], endings: Endings) -> dict[int, float]:
    """The best lead gets what this hand usually pegs. Each other loses what a point is worth, for each point that it is behind."""
    number, shows = numbered(KEPT)[hand], defaultdict[int, float](float)
    for weight, _, show in holdings:
        shows[show] += weight

    def chance(we: int, they: int) -> float:
        return sum(weight * endings[we, they, show] for show, weight in shows.items())

    pegs, gives = (list(enumerate(spread_of(each[number]))) for each in (tables.pone.pegs, tables.pone.gives))
    best = sum(
        ours * theirs * chance(we, they) for we, ours in pegs if ours for they, theirs in gives if theirs
    )
    a_point, leads = max((chance(3, 3) - chance(2, 4)) / 2, 1e-7), tables.leads[number]
    return {
        rank: max(best - a_point * (max(leads) - net), 0)
        for (rank, _, _), net in zip(choices_in(hand), leads, strict=True)
    }
