"""The show of a deal by numbers: it asks for each hand's total in the counting order, and then for the crib's."""

from typing import NamedTuple

from markupsafe import Markup

from cribpi.board.colours import Colour
from cribpi.rules import show
from cribpi.words.language import _
from cribpi.words.names import hand_title
from cribpi_web.table_page import number_pads, pieces
from cribpi_web.table_page.keys import Key, Open, undo_key
from cribpi_web.table_page.pieces import ShownPlayer, ShownScore, SideRow, SmallBoard, Tools
from cribpi_web.table_page.view import View


class CountingStep(NamedTuple):
    name: str
    is_crib: bool
    is_due: bool


class TotalScreen(NamedTuple):
    others: list[SideRow]
    is_across: bool
    is_turned_round: bool
    line_across: str
    board: SmallBoard
    order: list[CountingStep]
    colour: Colour  # of the hand that is due
    own_colour: Colour
    score: ShownScore
    player: ShownPlayer
    question: str
    news: str
    tools: Tools
    pad: Markup
    late_pad: Markup
    keys: dict[str, Key]
    template: str = "total"


def total_screen(view: View, due: show.Due) -> TotalScreen:
    setup, deal, is_across = view.setup, view.game.deal, view.viewer.seating.kind == "across"
    in_front = due.seat if view.own_seat is None else view.own_seat
    title = hand_title(setup, due.seat, due.crib)
    seats = [*setup.round_from(deal.dealer), deal.dealer]
    keys = {"undo": undo_key()} if view.viewer.plays and view.own_seat is None else {}
    if view.has_pad:
        keys["count-for-me"] = Key(_("Count it for me"), Open("count-for-me"), "quiet", shortcut="c")
    is_to_its_owner = view.has_pad and (is_across or view.own_seat is not None)
    may_be_late = view.own_seat is not None and not view.has_pad and not deal.hands_shown
    question = (_("Your crib?") if due.crib else _("Your hand?")) if is_to_its_owner else title
    return TotalScreen(
        [pieces.side_row(view, side) for side in range(setup.sides) if side != setup.side_of(in_front)],
        is_across,
        is_across and due.seat == 1,
        title if is_across else "",
        pieces.small_board(view),
        [
            CountingStep(view.players[seat], at == setup.seats, at == deal.hands_shown)
            for at, seat in enumerate(seats)
        ],
        view.colour_of(due.seat),
        view.colour_of(in_front),
        pieces.score(view, in_front),
        pieces.player(view, in_front),
        question,
        view.news.shown if deal.hands_shown or view.news.for_everyone else "",
        pieces.tools(view),
        number_pads.total_pad(due, show.possible_totals(setup, due.crib)) if view.has_pad else Markup(""),
        number_pads.late_points_pad(in_front) if may_be_late else Markup(""),
        keys,
    )
