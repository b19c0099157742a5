"""A learner's first game: a short one against the board, whose first two deals are chosen."""

import secrets

from cribpi.rules import actions as do
from cribpi.rules.card_parser import read_card, read_cards
from cribpi.rules.dealing import Dealt
from cribpi.rules.setup import BOARD, LOWEST_TARGET, PERSON, Setup
from cribpi.storage.matches import StoredMatch

_SEED_PREFIX = "first-game-"
# In almost any order of play, each gives the learner a card that scores and a go.
CHOSEN_DEALS = {
    1: Dealt((read_cards("AC 7C 8D 9H QD KH"), read_cards("AS 3H 7H 9C TC JH")), read_card("3S")),
    2: Dealt((read_cards("3C 5D 5H 8S 9C JS"), read_cards("4C 6H TC TD JH KD")), read_card("2S")),
}


def setup_for(name: str) -> Setup:
    return Setup((name,), dealer=BOARD, target=LOWEST_TARGET, opponent="beginner")


def new_seed() -> str:
    return _SEED_PREFIX + secrets.token_hex(16)


def is_a_first_game(stored: StoredMatch) -> bool:
    return stored.seed.startswith(_SEED_PREFIX)


def scoring_cards_played(stored: StoredMatch) -> int:
    own = (
        step
        for step in stored.history.played
        if isinstance(step.action, do.Play) and step.action.seat == PERSON
    )
    return sum(any(score.cards for move in step.moves for score in move.scores) for step in own)


def hands_counted_rightly(stored: StoredMatch) -> int:
    shown = (step.after.game.counted for step in stored.history.played if isinstance(step.action, do.Show))
    return sum(counted.claim == counted.total for counted in shown if counted)
