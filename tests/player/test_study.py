"""Puzzles, and playing a position out."""

from functools import cache, partial
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from cribpi.player import levels
from cribpi.player.belief import draw_their_cards
from cribpi.player.play_out import completed, play_out
from cribpi.player.position import check, follow
from cribpi.player.puzzles import find_puzzle
from cribpi.player.ranks import ranks_of
from cribpi.player.table_loader import shipped_tables
from cribpi.rules.cards import card, check_one_deck
from tests.support.reasons import sampled_positions

advise = cache(partial(levels.advise, shipped_tables()))
ENGINE = SimpleNamespace(
    advise=advise,
    draw_their_cards=lambda position, seed: draw_their_cards(shipped_tables(), position, Random(seed)),
)


@pytest.mark.sweep
@pytest.mark.parametrize("kind", ["ending", "throw", "play"])
def test_a_puzzle_has_a_clear_answer_that_a_beginner_misses_and_is_the_same_for_its_seed(kind):
    puzzle = find_puzzle(advise, kind, "a seed")
    best, *others = advise(puzzle).choices
    assert all(
        best.chance - each.chance >= 0.0099 for each in others if ranks_of(each.cards) != ranks_of(best.cards)
    )
    assert ranks_of((levels.beginner if puzzle.is_a_throw else levels.steady)(puzzle)) != ranks_of(best.cards)
    assert find_puzzle(advise, kind, "a seed") == puzzle


def without_suits(position):
    def plain(cards):
        return tuple(card(each.rank) for each in cards)

    starter = position.starter and card(position.starter.rank)
    return replace(
        position,
        hand=plain(position.hand),
        thrown=plain(position.thrown),
        starter=starter,
        played=plain(position.played),
    )


@pytest.mark.sweep
@pytest.mark.parametrize("first", range(0, 24, 3))
def test_any_position_is_played_out_from_just_where_it_stood_with_one_pack(first):
    for seed in range(first, first + 3):
        for asked, _ in sampled_positions(seed):
            origin, moves = completed(without_suits(asked) if seed % 3 else asked, "s"), ()
            check(origin)
            played = play_out(ENGINE, origin, "s", moves, "Ann")
            assert (played.to_choose, played.history.match.game.scores) == (origin, asked.scores)
            while position := played.to_choose:
                assert (
                    position.is_a_throw or follow(position).pile.count == played.history.match.game.deal.count
                )
                moves += levels.beginner(position)
                played = play_out(ENGINE, origin, "s", moves, "Ann")
            check_one_deck([*played.dealt[0], *played.dealt[1]])
            assert played.next_deal is None or played.next_deal.dealer != asked.dealer
