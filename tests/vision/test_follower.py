"""The follower with the simulated players, a poor camera, and somebody to answer it."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribpi.camera.photographed import still_lacking
from cribpi.camera.sightings import Sighting
from cribpi.rules.cards import DECK
from cribpi.rules.setup import Setup
from cribpi.rules.spelling import read_cards
from cribpi_bridge.vision.virtual_players import HEIGHT, WIDTH
from tests.support.talk import NAMES, PLAY, history
from tests.support.watched_game import Tally, WatchedGame

SETUPS = [
    Setup(NAMES[:2]),
    Setup(NAMES[:3]),
    Setup(NAMES[:4]),
    Setup(NAMES[:2], target=61, variant="five-card"),
]


class PoorEye:
    """It is late, loses sight of cards for a moment, and is unsure of some, for a while or for good."""

    def __init__(self, seed, noise):
        self._random, self._noise, self._lying, self._coming = Random(seed), noise, {}, []

    def begin(self, deal, _seats, now):
        self._lying, dealt = {}, {card for each in deal.gestures for card in each.cards}
        self._wrong_guesses = self._random.sample([card for card in DECK if card not in dealt], 25)
        self._coming = [(now + each.at + self._random.uniform(0.4, 0.6), each) for each in deal.gestures]

    def in_view(self, now):
        missed = [card for card in self._lying if self._happens()]
        while self._coming and self._coming[0][0] <= now:
            _, gesture = self._coming.pop(0)
            for card, spot in gesture.cards.items() if gesture.kind in ("lay", "turn_down") else ():
                self._lying.pop(card, None)
                if spot and gesture.kind == "lay":
                    doubt = self._random.choice([0.5, 99]) if self._happens() else 0
                    guess = self._wrong_guesses.pop() if doubt and self._random.random() < 0.3 else card
                    self._lying[card] = spot.x / WIDTH, spot.y / HEIGHT, now + doubt, guess
        return [
            Sighting(card, True, x, y) if now >= sure_at else Sighting(guess, False, x, y, (card,))
            for card, (x, y, sure_at, guess) in self._lying.items()
            if card not in missed
        ]

    def _happens(self):
        return self._random.random() < self._noise


@pytest.mark.parametrize("setup", SETUPS, ids=["two", "three", "four", "five-card"])
@settings(max_examples=15)
@given(seed=st.integers(0, 10**6))
def test_a_clear_view_of_orderly_players_needs_no_correction(setup, seed):
    game = WatchedGame(setup, seed, PoorEye(seed, 0), Tally(), mishaps=0).play(3)
    assert (game.tally.wrong, game.tally.taps) == (0, len(game.tally.questions))
    assert game.tally.taps <= setup.seats
    assert game.scores_as_watched[-1] == game.truth.match.game.scores


@pytest.mark.parametrize("setup", SETUPS, ids=["two", "three", "four", "five-card"])
@settings(max_examples=15)
@given(seed=st.integers(0, 10**6))
def test_a_poor_view_brings_questions_but_no_wrong_card(setup, seed):
    tally = WatchedGame(setup, seed, PoorEye(seed, 0.1), Tally(), mishaps=0.3).play(3).tally
    assert tally.wrong == 0 and tally.taps < tally.cards / 2


@pytest.mark.parametrize(
    ("photo", "crib"),
    [("KS 5H 9D AC 2C", "KS 9D AC 2C"), ("KS 5H 9D AC", "KS 5H 9D AC"), ("KS 5H 5D AC 2C", "KS 5H 5D AC 2C")],
)
def test_the_starter_in_a_photo_is_left_out_when_it_is_plain_which_it_is(photo, crib):
    game = history(f"{PLAY} / show Ann / show Bob").match.game
    found = [Sighting(card, True, 0, 0) for card in read_cards(photo)]
    assert tuple(each.card for each in still_lacking(game, found)) == read_cards(crib)
