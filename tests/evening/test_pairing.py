"""Who meets whom, for every size of field."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from cribpi.evening.evening import FIELD_SIZES, PairingMatch, PairingResult
from cribpi.evening.progress import Progress, new_evening
from cribpi.rules import actions as do
from cribpi.rules.history import replay
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import Setup

EVERY_SIZE = pytest.mark.parametrize("size", FIELD_SIZES)


def started(kind, size, rounds=9):
    return Progress(1, new_evening(kind, "2026-03-14", range(1, size + 1), rounds), {})


def changed(progress, evening):
    return Progress(1, evening, progress.outcomes)


def with_result(progress, game, winner, losers_score=100):
    pair = frozenset(game.players)
    [result] = replay(Setup(("a", "b")), [do.SetScores((121, losers_score))]).match.results
    outcome = PairingResult(len(progress.outcomes) + 1, (winner, *pair - {winner}), result)
    evening = progress.evening.linked(PairingMatch(game.round, pair, str(outcome.match)))
    return Progress(1, evening, {**progress.outcomes, (game.round, pair): outcome})


def with_round_played(progress, choose=min):
    for game in progress.open_pairings:
        progress = with_result(progress, game, choose(game.players))
    return progress


def seated(round_):
    return sorted([*(player for pair in round_.tables for player in pair), *round_.sitting_out])


def can_pair_without_a_repeat(players, met):
    if not players:
        return True
    first, *rest = players
    return any(
        can_pair_without_a_repeat([each for each in rest if each != other], met)
        for other in rest
        if frozenset((first, other)) not in met
    )


@EVERY_SIZE
def test_nobody_meets_or_sits_out_twice_before_they_must_or_plays_twice_in_a_round(size):
    progress, met, sat_out = started("rounds", size), Counter(), Counter()
    everyone = list(range(1, size + 1))
    for _round in range(30):
        latest = progress.evening.rounds[-1]
        assert seated(latest) == everyone and len(latest.sitting_out) == size % 2
        met.update(map(frozenset, latest.tables))
        sat_out.update(latest.sitting_out)
        meetings = [met[frozenset(pair)] for pair in combinations(everyone, 2)]
        assert max(meetings) - min(meetings) <= 1
        assert max(sat_out[each] for each in everyone) - min(sat_out[each] for each in everyone) <= 1
        progress = changed(progress, progress.with_next_round())


@pytest.mark.parametrize("size", FIELD_SIZES[1::2])
def test_in_an_even_field_one_player_stays_put_and_the_others_move_one_table_at_most(size):
    progress = started("rounds", size)
    one, other = (
        {player: table for table, pair in enumerate(each.tables) for player in pair}
        for each in progress.with_next_round().rounds
    )
    assert (one[1], other[1]) == (0, 0) and all(abs(one[player] - other[player]) <= 1 for player in one)


@EVERY_SIZE
def test_pairing_stays_fair_as_people_come_and_go(size):
    random, progress = Random(size), started("rounds", size)
    for _round in range(8):
        progress = with_round_played(progress)
        evening = progress.evening
        if len(evening.present) > 3 and random.random() < 0.4:
            progress = changed(progress, progress.with_departure(random.choice(evening.present)))
        if len(evening.players) < 32 and random.random() < 0.4:
            progress = changed(progress, progress.with_arrival(max(evening.players) + 1))
        earlier, present = progress.evening.rounds, progress.evening.present
        met = {frozenset(pair) for each in earlier for pair in each.tables}
        sat_out = Counter(player for each in earlier for player in each.sitting_out)
        progress = changed(progress, progress.with_next_round())
        latest = progress.evening.rounds[-1]
        assert seated(latest) == sorted(present)
        assert all(sat_out[each] == min(map(sat_out.__getitem__, present)) for each in latest.sitting_out)
        if met & set(map(frozenset, latest.tables)):
            assert not can_pair_without_a_repeat([each for pair in latest.tables for each in pair], met)


def test_a_player_who_won_every_game_is_not_passed_by_one_who_played_a_game_more():
    def choose(players):
        return min(players, key=lambda player: player not in (1, 5))  # one sits out, and they never meet

    progress = with_round_played(started("rounds", 7, rounds=3), choose)
    for _round in range(2):
        progress = with_round_played(changed(progress, progress.with_next_round()), choose)
    unbeaten = [each for each in progress.standings if each.totals.wins == 3]
    assert {each.totals.games for each in unbeaten} == {2, 3}
    assert {(each.place, each.totals.points, each.totals.spread) for each in unbeaten} == {(1, 6, 63)}


def test_a_latecomer_plays_whoever_is_sitting_out():
    progress = started("rounds", 5)
    [waiting] = progress.evening.rounds[0].sitting_out
    assert progress.with_arrival(6).rounds[0].tables[-1] == (waiting, 6)


@EVERY_SIZE
def test_a_knock_out_has_its_byes_in_the_first_round_and_spread_evenly(size):
    progress = started("knock-out", size)
    bracket = progress.evening.bracket
    assert sorted(filter(None, bracket)) == list(range(1, size + 1)) and size <= len(bracket) < 2 * size
    width = 2
    while width < len(bracket):
        byes = [bracket[at : at + width].count(None) for at in range(0, len(bracket), width)]
        assert max(byes) - min(byes) <= 1 and max(byes) < width
        width *= 2
    while progress.open_pairings:
        progress = with_round_played(progress, max)
    assert (progress.winners, len(progress.outcomes)) == ([size], size - 1)


def test_a_corrected_knock_out_game_puts_the_other_player_through():
    progress = started("knock-out", 4)
    first = progress.open_pairings[0]
    progress = with_round_played(with_round_played(progress))
    assert progress.winners == [1]
    progress = with_result(progress, first, 4)
    assert (progress.winners, [game.players for game in progress.open_pairings]) == ([], [(4, 2)])


def test_a_knock_out_takes_a_latecomer_only_while_a_bye_is_unused():
    progress = started("knock-out", 3)
    assert len(changed(progress, progress.with_arrival(4)).open_pairings) == 2
    with pytest.raises(Refusal, match="no_bye_left"):
        with_round_played(with_round_played(progress)).with_arrival(4)


@pytest.mark.parametrize("size", range(3, 9))
def test_leaving_after_a_knock_out_changes_nothing_in_it(size):
    progress = started("knock-out", size)
    while progress.open_pairings:
        progress = with_round_played(progress)
    before = progress.winners, progress.played()
    for player in progress.evening.players:
        progress = changed(progress, progress.with_departure(player))
        assert (progress.winners, progress.played()) == before


def test_a_round_without_an_opponent_keeps_its_credit_when_its_player_goes_home_too():
    progress = started("rounds", 4)
    progress = with_round_played(changed(progress, progress.with_departure(4)))
    progress = with_round_played(changed(progress, progress.with_next_round()))
    progress = with_round_played(changed(progress, progress.with_next_round()))
    assert changed(progress, progress.with_departure(1)).standings == progress.standings
    assert [each.totals.sat_out for each in progress.standings if each.player in (1, 4)] == [1]


def test_the_opponent_of_somebody_who_leaves_plays_whoever_is_sitting_out():
    progress = started("rounds", 5)
    [[waiting], (leaver, opponent)] = (
        progress.evening.rounds[0].sitting_out,
        progress.open_pairings[0].players,
    )
    assert changed(progress, progress.with_departure(leaver)).open_pairings[0].players == (waiting, opponent)


@pytest.mark.parametrize(("size", "late", "rounds"), [(5, 6, 5), (7, None, 5)])
def test_a_small_field_that_has_changed_is_planned_ahead(size, late, rounds):
    progress = with_round_played(started("rounds", size))
    leaver = progress.evening.rounds[0].tables[0][0]
    progress = changed(progress, progress.with_arrival(late) if late else progress.with_departure(leaver))
    for _round in range(rounds - 1):
        progress = changed(progress, progress.with_next_round())
    pairs = [frozenset(pair) for each in progress.evening.rounds for pair in each.tables]
    assert len(set(pairs)) == len(pairs)
