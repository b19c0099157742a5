"""An evening in rounds: everyone moves one seat each time, and so meets a new opponent for as long as that is possible."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from cribpi.analysis.standings import StandingsRow, Totals, placed, totals_of
from cribpi.evening.error_codes import TOO_FEW_LEFT
from cribpi.evening.evening import SITS_OUT, Evening, Outcomes, Pair, Pairing, Round
from cribpi.evening.look_ahead import planned_ahead
from cribpi.rules.refusals import Refusal

_OUTWEIGHS = 100_000  # any sum of the lesser costs


def next_round(present: Sequence[int], earlier: Sequence[Round]) -> Round:
    if len(present) < 2:
        raise Refusal(TOO_FEW_LEFT)
    seats = [SITS_OUT, *present] if len(present) % 2 else list(present)
    pairs = _by_moving_one_seat(seats, len(earlier))
    if list(earlier) != [_round_of(_by_moving_one_seat(seats, number)) for number in range(len(earlier))]:
        pairs = planned_ahead(seats, earlier) or _fairest(seats, earlier, pairs)
    return _round_of(pairs)


def pairings(evening: Evening, outcomes: Outcomes) -> list[list[Pairing]]:
    """Returns every round's pairings. A game that has no result once one of its players has gone home is not played."""

    def pairing(number: int, table: int, pair: Pair) -> Pairing:
        outcome = outcomes.get((number, frozenset(pair)))
        is_open = not outcome and not set(evening.gone_home) & set(pair)
        return Pairing(number, table, pair, outcome, is_open, is_decided=not is_open)

    return [
        [pairing(number, table, pair) for table, pair in enumerate(each.tables, 1)]
        for number, each in enumerate(evening.rounds, 1)
    ]


def standings(evening: Evening, outcomes: Outcomes) -> list[StandingsRow]:
    """Returns the evening's standings.

    A round that a player had to sit out counts as their average game, once the others have played it.
    """
    totals, credits = dict.fromkeys(evening.players, Totals()), Counter[int]()
    for each, games in zip(evening.rounds, pairings(evening, outcomes), strict=True):
        for outcome in filter(None, (game.outcome for game in games)):
            for side, player in enumerate(outcome.players):
                totals[player] = totals[player].plus(totals_of(outcome.result, side))
        is_past = (
            evening.has_ended or each is not evening.rounds[-1] or all(game.is_decided for game in games)
        )
        if is_past and any(game.outcome for game in games):
            deserted = (
                pair
                for pair, game in zip(each.tables, games, strict=True)
                if game.is_decided and not game.outcome
            )
            credits.update([*each.sitting_out, *map(evening.last_to_leave, deserted)])
    return placed(
        {
            player: _with_credits(own, credits[player])
            for player, own in totals.items()
            if own.games or player not in evening.gone_home
        }
    )


def _with_credits(totals: Totals, rounds: int) -> Totals:
    if not (rounds and totals.games):
        return totals
    scale = Fraction(totals.games + rounds, totals.games)
    return totals._replace(
        points=totals.points * scale, wins=totals.wins * scale, spread=totals.spread * scale, sat_out=rounds
    )


def _by_moving_one_seat(seats: Sequence[int], moves: int) -> list[Pair]:
    """Returns the pairs after so many moves. The first seat stays put, and the others go round the tables."""
    fixed, *moving = seats
    shift = moves % len(moving)
    ring = [fixed, *moving[shift:], *moving[:shift]]
    return [(ring[table], ring[-1 - table]) for table in range(len(ring) // 2)]


def _round_of(pairs: Sequence[Pair]) -> Round:
    return Round(
        tuple(pair for pair in pairs if SITS_OUT not in pair),
        tuple(max(pair) for pair in pairs if SITS_OUT in pair),
    )


def _fairest(seats: Sequence[int], earlier: Sequence[Round], usual: Sequence[Pair]) -> list[Pair]:
    """Pairs a field that has changed. First it shares out the sitting out, then it avoids repeats, and then it keeps the usual seats."""
    import networkx  # kept off the start-up path, and out of memory on most evenings

    met = Counter(frozenset(pair) for each in earlier for pair in each.tables)
    played = Counter(player for each in earlier for pair in each.tables for player in pair)
    sat_out = Counter(player for each in earlier for player in each.sitting_out)
    graph: networkx.Graph[int] = networkx.Graph()
    for one, other in combinations(seats, 2):
        if one == SITS_OUT:
            cost = _OUTWEIGHS**3 * sat_out[other] - _OUTWEIGHS * played[other]
        else:
            cost = _OUTWEIGHS**2 * met[frozenset((one, other))] ** 2
        graph.add_edge(one, other, weight=cost + ((one, other) not in usual and (other, one) not in usual))
    pairs = (sorted(pair, key=seats.index) for pair in networkx.min_weight_matching(graph))
    return [(one, other) for one, other in sorted(pairs, key=lambda pair: seats.index(pair[0]))]
