"""The big board, for a tablet or a television."""

from typing import NamedTuple

from cribpi.board.colours import Colour
from cribpi.rules.cards import Cards
from cribpi.rules.celebrations import occasion
from cribpi.words.news import result
from cribpi_web.table_page import pieces
from cribpi_web.table_page.over_screen import winning_move
from cribpi_web.table_page.pieces import Cheer, SideScore
from cribpi_web.table_page.view import View


class BigScore(NamedTuple):
    score: SideScore
    deals: bool
    wins: int | None  # in a match of several games


class ShownWin(NamedTuple):
    headline: str
    colour: Colour
    skunk: int


class BigScreen(NamedTuple):
    scores: tuple[BigScore, ...] = ()
    call: str = ""
    win: ShownWin | None = None
    pile: Cards = ()
    running_count: int = 0
    cheer: Cheer | None = None
    is_celebrating: bool = False
    template: str = "big"


def big_screen(view: View) -> BigScreen:
    game, match, setup = view.game, view.history.match, view.setup
    dealing = setup.side_of(game.deal.dealer) if game.phase != "over" and game.knows_the_dealer else None
    scores = tuple(
        BigScore(pieces.side_score(view, side), side == dealing, standing.wins if setup.games > 1 else None)
        for side, standing in enumerate(match.standings)
    )
    if game.winner is not None and view.history.last:
        win = ShownWin(result(game), view.colours[game.winner], max(match.results[-1].skunks))
        return BigScreen(scores, winning_move(view.history.last).words, win, is_celebrating=True)
    pile, is_celebrating = game.deal.pile if game.phase == "play" else (), bool(occasion(view.history))
    return BigScreen(
        scores, view.news.beside_the_count, None, pile, game.deal.count, pieces.cheer(view), is_celebrating
    )
