"""The screen at the end of a game: who won and how, how the rivalry stands, and what comes next."""

from typing import NamedTuple

from msgspec.structs import asdict

from cribpi.archive.rivalry import Rivalry
from cribpi.rules import actions as do
from cribpi.rules.cards import Card, Cards
from cribpi.rules.match import Result, next_dealer
from cribpi.rules.steps import Step
from cribpi.table.first_game import is_a_first_game
from cribpi.words import calls
from cribpi.words.language import _, ngettext
from cribpi.words.names import side_name
from cribpi.words.news import result
from cribpi.words.rivalry import streak
from cribpi_web.table_page import pieces
from cribpi_web.table_page.keys import Key, undo_key
from cribpi_web.table_page.pieces import SideScore, SmallBoard, Tools
from cribpi_web.table_page.view import View


class WinningMove(NamedTuple):
    words: str
    cards: Cards = ()
    starter: Card | None = None


class NextSteps(NamedTuple):
    match: int
    rematch: dict[str, object] | None
    next_game: str
    is_decided: bool
    waiting_for: str
    shows_cards: bool
    is_in_an_evening: bool
    undo: Key | None


class OverScreen(NamedTuple):
    revision: int
    headline: str
    is_across: bool
    result: Result
    sides: list[SideScore]
    board: SmallBoard
    tools: Tools
    move: WinningMove
    tallies: list[tuple[str, list[int]]]
    match_result: str
    remark: str
    next_steps: NextSteps | None
    template: str = "over"


def over_screen(view: View, rivalry: Rivalry | None, is_in_an_evening: bool) -> OverScreen:
    """Returns the screen for a finished game. A stranger is shown no rivalry, since that comes from past games."""
    match, last = view.history.match, view.history.last
    assert last, "a game ends with an entry"
    move = winning_move(last)
    tallies = [(_("tonight"), rivalry.tonight), (_("all time"), rivalry.all_time)] if rivalry else []
    if rivalry and any(rivalry.skunks):
        tallies.append(
            (_("skunks, as two wins") if rivalry.skunks_count_double else _("skunks"), rivalry.skunks)
        )
    if view.setup.games > 1:
        tallies.insert(0, (_("this match"), [each.wins for each in match.standings]))
    remark = streak(view.setup, rivalry.streak) if rivalry else ""
    if is_a_first_game(view.stored):
        tallies, remark = (
            [],
            _("That was a whole game of cribbage. A full one goes to 121, with the same rules."),
        )
    elif match.number in view.stored.left_out:
        remark = _("This game is not rated.")
    return OverScreen(
        view.now.revision,
        result(view.game),
        view.viewer.seating.kind == "across",
        match.results[-1],
        [pieces.side_score(view, side) for side in range(view.setup.sides)],
        pieces.small_board(view),
        pieces.tools(view),
        move._replace(words=view.news.shown) if view.news.for_everyone else move,
        tallies,
        _match_result(view),
        remark,
        _next_steps(view, is_in_an_evening) if view.viewer.plays else None,
    )


def winning_move(step: Step) -> WinningMove:
    counted = step.after.game.counted
    if not step.moves:
        return WinningMove("")
    move = step.moves[-1]
    if isinstance(step.action, do.Show):
        if isinstance(step.action, do.ShowCrib):
            words = _("Out with a crib of %(points)s", points=move.points)
        else:
            words = _("Out with a hand of %(points)s", points=move.points)
        return WinningMove(words, counted.hand, counted.starter) if counted else WinningMove(words)
    if isinstance(step.action, do.Peg):
        return WinningMove(_("Out with %(what)s", what=move.points))
    cards = max((score.cards for score in move.scores), key=len)
    return WinningMove(_("Going out: %(call)s", call=calls.call(move.scores)), cards[-6:])


def _match_result(view: View) -> str:
    match, setup = view.history.match, view.setup
    if setup.games == 1 or not match.finished:
        return ""
    if match.winner is None:
        return _("The match is drawn.")
    name, winners = side_name(setup, match.winner), len(setup.seats_of(match.winner))
    return ngettext("%(name)s takes the match.", "%(name)s take the match.", winners, name=name)


def _next_steps(view: View, is_in_an_evening: bool) -> NextSteps:
    """Returns the keys that go on from a game.

    Only the next dealer's phone goes on. A second finger on that key would land on its pad, and turn a starter.
    """
    match, dealer = view.history.match, next_dealer(view.game)
    goes_on, rematch, next_game = view.owns(dealer), None, ""
    if goes_on and match.finished and not is_in_an_evening:
        rematch = asdict(view.setup) | {"dealer": dealer, "revision": view.now.revision}
    if goes_on and match.games_left:
        next_game = _("Game %(number)s of %(games)s", number=match.number + 1, games=view.setup.games)
    return NextSteps(
        view.stored.id,
        rematch,
        next_game,
        is_decided=match.winner is not None,
        waiting_for=""
        if goes_on or is_in_an_evening
        else _("%(name)s deals next, and starts the game.", name=view.players[dealer]),
        shows_cards=not view.corrects,
        is_in_an_evening=is_in_an_evening,
        undo=undo_key() if view.corrects and view.own_seat is None else None,
    )
