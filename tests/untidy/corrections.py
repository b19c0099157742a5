"""Whether a deal was scored rightly, and what it takes to put it right."""

from contextlib import suppress

from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules.cards import card
from cribpi.rules.draft_scoring import command_for
from cribpi.rules.refusals import Refusal

TAPS_TO_OPEN_AND_CLOSE, TAPS_A_WRONG_CARD = 3, 3  # in the deal editor


def closing(history, start):
    """The index of the last entry, from `start` on, that ended a deal or the game."""
    for index in reversed(range(start, len(history.played))):
        step = history.played[index]
        if isinstance(step.action, do.ShowCrib | do.NextDeal) or step.after.game.phase == "over":
            return index
    return None


def is_right(history, start, outcome):
    index = closing(history, start)
    if index is None:
        return False
    game = history.played[index].after.game
    return game.scores == outcome.scores and (game.phase == "over" or game.deal.dealer == outcome.deal.dealer)


def correction(history, start, earlier, true, outcome):
    """One command. It leaves the earlier deals as they were entered, unless they have been spoilt since."""
    with suppress(Refusal):
        command = command_for(history, [*(entry.action for entry in history.entries[:start]), *true])
        if command and is_right(histories.apply(history, command), start, outcome):
            return command
    return command_for(history, [*earlier, *true])


def taps_to_correct(entered, true):
    """A card that is only lacking is a tap on the pad. Anything else takes the deal editor."""
    lacking, wrong = [each for each in true if isinstance(each, do.CardAction)], 0
    cards = (each for each in entered if isinstance(each, do.CardAction))
    for action in sorted(cards, key=lambda each: not each.card.suit):
        meant = [each for each in lacking if action in (each, replace(each, card=card(each.card.rank)))]
        if meant:
            lacking.remove(meant[0])
        else:
            wrong += 1
    editing = TAPS_TO_OPEN_AND_CLOSE if wrong or not lacking else 0
    return editing + TAPS_A_WRONG_CARD * wrong + max(len(lacking) - wrong, 0)
