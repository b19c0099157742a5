"""The end of a game: how it was won."""

from typing import NamedTuple

from cribpi.rules import actions as do
from cribpi.rules.cards import Card, Cards
from cribpi.rules.steps import Step
from cribpi.words import calls
from cribpi.words.language import _


class WinningMove(NamedTuple):
    words: str
    cards: Cards = ()
    starter: Card | None = None


def winning_move(step: Step) -> WinningMove:
    game = step.after.game
    if not step.moves:
        return WinningMove("")
    move = step.moves[-1]
    if isinstance(step.action, do.Show):
        if isinstance(step.action, do.ShowCrib):
            words = _("Out with a crib of %(points)s", points=move.points)
        else:
            words = _("Out with a hand of %(points)s", points=move.points)
        return (
            WinningMove(words, game.counted.hand, game.counted.starter)
            if game.counted
            else WinningMove(words)
        )
    if isinstance(step.action, do.Peg):
        return WinningMove(_("Out with %(what)s", what=move.points))
    cards = max((score.cards for score in move.scores), key=len)
    return WinningMove(_("Going out: %(call)s", call=calls.call(move.scores)), cards[-6:])
