"""Lets tests speak the game's language: they are written as lines of a .crib file."""

import msgspec
import pytest

from cribpi.archive.importer import import_matches
from cribpi.notation.line import TextLine
from cribpi.notation.reader import read_actions, read_matches
from cribpi.rules import history as histories
from cribpi.rules.actions import CardKey, Command, GoKey, Pass, Play, decode_card, encode_card
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import Setup
from cribpi.table.submissions import Seen, Submission, game_name
from cribpi.words.problems import explain

NAMES = ("Ann", "Bob", "Cy", "Dee")

# Bob deals. Ann pegs 1 and shows 6; Bob pegs 3, shows 8, and has 8 in the crib.
PLAY = "starter 5 / play Ann 7, Bob 8, Ann J, Bob 2, Bob 3, Ann 8, Bob 4, Ann Q"
DEAL = f"{PLAY} / show Ann / show Bob / crib K K 9 A / show crib"


def actions(lines, players=NAMES):
    """Lines are separated by /."""
    return [
        action
        for line in lines.split("/")
        if line.strip()
        for action in read_actions(TextLine.of(line), players)
    ]


def as_json(action):
    return msgspec.to_builtins(action, enc_hook=encode_card)


def from_json(action):
    return msgspec.convert(action, Command, dec_hook=decode_card)


def history(lines="", seats=2, **setup):
    """The last seat deals, so Ann leads."""
    setup = Setup(NAMES[:seats], **{"dealer": seats - 1, **setup})
    return histories.replay(setup, actions(lines))


def game(lines="", **setup):
    return history(lines, **setup).match.game


def refused(lines, **setup):
    """Why the last action is refused, in words. All before it must be accepted."""
    *before, last = actions(lines)
    so_far = histories.replay(history(**setup).match.setup, before)
    with pytest.raises(Refusal) as caught:
        histories.apply(so_far, last)
    return explain(caught.value, NAMES)


def imported(table, text):
    """How many matches were added, were already there, and differ."""
    done = import_matches(table.store, read_matches(text))
    return done.added, done.already_here, done.differing


def submit(table, *taps, source="api"):
    for tap in taps:
        seen = (
            Seen(game=game_name(table.now.stored), scores=table.now.game.scores)
            if source == "phone"
            else Seen()
        )
        table.submit(Submission(tap, source, seen))
    return table.now


def as_a_scorekeeper(lines):
    """The same actions from a pad on which each card is from whoever is due."""
    taps = {Play: lambda play: CardKey(play.card), Pass: lambda _: GoKey()}
    return [as_json(taps.get(type(action), lambda same: same)(action)) for action in actions(lines)]
