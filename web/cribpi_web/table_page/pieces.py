"""The models of the pieces that several screens share: cards, players, scores, the small board and the tools."""

from collections.abc import Sequence
from typing import NamedTuple

from cribpi.board.colours import Colour
from cribpi.rules.cards import Card
from cribpi.rules.celebrations import occasion
from cribpi.rules.game import CRIB_SIZE
from cribpi.rules.pegs import Pegs
from cribpi.words.language import _
from cribpi.words.names import side_name
from cribpi_web.table_page.cards import Laid
from cribpi_web.table_page.view import View


class ShownCard(NamedTuple):
    card: Card
    entry: int | None  # which a tap on the card opens in the deal editor
    is_past: bool = False


class ShownPlayer(NamedTuple):
    name: str
    side: int
    deals: bool
    note: str


class ShownScore(NamedTuple):
    points: int
    seat: int | None  # for which a tap on the score pegs a number
    name: str


class PlayerRow(NamedTuple):
    player: ShownPlayer
    is_due: bool
    cards: list[ShownCard]
    empty_slots: int


class SideRow(NamedTuple):
    """One score, and the one or two players who share it."""

    side: int
    colour: Colour
    score: ShownScore
    partners: list[PlayerRow]


class SideScore(NamedTuple):
    side: int
    colour: Colour
    name: str
    points: int


class Cheer(NamedTuple):
    revision: int
    colour: Colour
    points: int


class SmallBoard(NamedTuple):
    pegs: tuple[Pegs, ...]
    target: int
    colours: Sequence[Colour]
    cheer: Cheer | None
    near_side: int | None  # whose lane is drawn at the bottom; None leaves the lanes as the layout has them


class Tools(NamedTuple):
    has_renege: bool
    has_fault: bool


def shown_card(view: View, laid: Laid, is_past: bool = False) -> ShownCard:
    return ShownCard(laid.card, laid.entry if view.corrects else None, is_past)


def player(view: View, seat: int) -> ShownPlayer:
    game, side, note = view.game, view.setup.side_of(seat), ""
    if seat in game.deal.passed:
        note = _("said go")
    elif view.setup.in_stinkhole(game.scores[side]):
        note = _("stinkhole")
    elif seat == game.first_dealer and game.deal.number == 1 and not game.knows_the_dealer:
        note = _("dealt first")
    return ShownPlayer(view.players[seat], side, seat == game.deal.dealer and game.knows_the_dealer, note)


def score(view: View, seat: int) -> ShownScore:
    side = view.setup.side_of(seat)
    if view.own_seat is not None and view.setup.side_of(view.own_seat) == side:
        seat = view.own_seat
    takes_points = view.corrects and view.owns(seat) and (view.due is not None or not view.has_no_cards)
    return ShownScore(view.game.scores[side], seat if takes_points else None, view.players[seat])


def side_row(view: View, side: int) -> SideRow:
    partners = [_player_row(view, seat) for seat in view.setup.seats_of(side)]
    return SideRow(side, view.colours[side], score(view, side), partners)


def side_score(view: View, side: int) -> SideScore:
    return SideScore(side, view.colours[side], side_name(view.setup, side), view.game.scores[side])


def cheer(view: View) -> Cheer | None:
    found = occasion(view.history)
    if not found or found.kind != "hand":
        return None
    return Cheer(view.now.revision, view.colours[found.side], found.points)


def small_board(view: View) -> SmallBoard:
    faces_the_first_seat = view.viewer.seating.kind == "across" or not view.now.mode.has_real_cards
    near_seat = 0 if faces_the_first_seat else view.own_seat
    near_side = None if near_seat is None else view.setup.side_of(near_seat)
    return SmallBoard(view.game.pegs, view.setup.target, view.colours, cheer(view), near_side)


def tools(view: View) -> Tools:
    has_renege = view.viewer.plays and bool(view.game.deal.reneges)
    return Tools(has_renege, bool(view.now.faults))


def _player_row(view: View, seat: int) -> PlayerRow:
    laid, size = [] if view.has_no_cards else view.cards.hands[seat], view.game.hand_size(seat)
    if view.due and view.due.crib and seat == view.due.seat and not view.by_number:
        laid, size = view.cards.crib, CRIB_SIZE
    cards = [shown_card(view, each, _is_past(view, each)) for each in laid]
    empty_slots = size - len(cards) if cards or not view.by_number else 0
    return PlayerRow(player(view, seat), seat == view.turn and not view.by_number, cards, empty_slots)


def _is_past(view: View, laid: Laid) -> bool:
    """Returns whether the card is from the last deal, or from a count that has ended."""
    if view.game.phase == "play":
        played = view.cards.played
        return laid not in played[len(played) - len(view.game.deal.pile) :]
    return view.game.phase == "starter"
