"""Whole games, against engines that share no code with ours."""

from random import Random

import pytest

from cribpi.rules import actions as do
from cribpi.rules import engine, play
from cribpi.rules.cards import SUITS, card
from tests.support.programs import need_module
from tests.support.referee import Referee
from tests.support.talk import from_json, game

PASS = 2756  # open_spiel's action


@pytest.mark.sweep
@pytest.mark.parametrize("suits", [False, True])
@pytest.mark.parametrize(
    ("seats", "target", "variant"),
    [(2, 121, "six-card"), (3, 121, "six-card"), (4, 61, "six-card"), (2, 61, "five-card")],
)
def test_random_games_entered_without_go_end_on_the_referees_scores(seats, target, variant, suits):
    for seed in range(60):
        referee = Referee(seed, seats, target, variant == "five-card", suits, dealer=seed % seats)
        ours = game(seats=seats, target=target, variant=variant, dealer=seed % seats)
        for tap, scores_so_far in zip(referee.taps, referee.after_each_tap, strict=True):
            assert (list(ours.scores), ours.deal.reneges) == (scores_so_far, ())
            ours, _ = engine.apply(ours, from_json(tap))
        assert (list(ours.scores), ours.winner) == (referee.scores, referee.winner)


@pytest.mark.sweep
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_play_keeps_in_step_with_open_spiel(seats):
    """One deal at a time, which avoids its fault at 121; its four-card crib flush is allowed for."""
    pyspiel = need_module("pyspiel", "open_spiel is not installed: make test EXTRAS=test,oracle")
    theirs_game = pyspiel.load_game("cribbage", {"players": seats, "winner_bonus_reward": 0.0})
    random = Random(seats)
    for _ in range(150):
        theirs, dealt = theirs_game.new_initial_state(), []
        for chance in (True, False):  # the deal, then the discards
            while theirs.is_chance_node() == chance:
                dealt += [action := random.choice(theirs.legal_actions())] * chance
                theirs.apply_action(action)
        theirs.apply_action(starter := random.choice(theirs.legal_actions()))
        ours, _ = engine.apply(game(seats=seats, dealer=0), do.Starter(_card(starter)))
        while ours.phase == "play":
            seat, choice = theirs.current_player(), random.choice(theirs.legal_actions())
            if choice != PASS:
                assert (seat, _lead(ours)) == (play.waiting(ours)[0], _their_lead(theirs, ours))
                ours, _ = engine.apply(ours, do.Play(seat, _card(choice)))
            elif ours.deal.pile and seat in play.waiting(ours):
                ours, _ = engine.apply(ours, do.Pass(seat))
            theirs.apply_action(choice)
        while not theirs.is_chance_node():
            theirs.apply_action(PASS)
        crib = [each for each in map(_card, dealt) if each not in ours.deal.seen]
        shows = [do.ShowHand(seat) for seat in ours.setup.round_from(0)]
        for action in (*shows, *map(do.CribCard, crib), do.ShowCrib()):
            ours, _ = engine.apply(ours, action)
        their_flush = 4 * (len({each.suit for each in crib}) == 1 and crib[0].suit != _card(starter).suit)
        assert _lead(ours, their_flush) == _their_lead(theirs, ours)


def _card(number):
    return card(number % 13 + 1, SUITS[number // 13])


def _lead(ours, bonus=0):
    scores = [ours.scores[0] + bonus, *ours.scores[1:]]
    return [score - scores[0] for score in scores]


def _their_lead(theirs, ours):
    returns = theirs.returns()
    return [returns[side] - returns[0] for side in range(ours.setup.sides)]
