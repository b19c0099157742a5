"""The screens about one hand: confirming its count, claiming a total, calling muggins, and explaining a claim."""

from typing import NamedTuple

from markupsafe import Markup
from werkzeug.datastructures import MultiDict

from cribpi.board.colours import Colour
from cribpi.rules import near_misses, show
from cribpi.rules.game import Counted
from cribpi.rules.setup import PERSON
from cribpi.rules.throws import known_throw, recoverable
from cribpi.table.first_game import is_a_first_game
from cribpi.words import calls
from cribpi.words.language import _, ngettext
from cribpi.words.names import card_text, cards_text, hand_title
from cribpi_web.table_page import pads, pieces
from cribpi_web.table_page.dealt_screen import undo_key_against_the_board
from cribpi_web.table_page.keys import Key, undo_key
from cribpi_web.table_page.pieces import ShownCard, ShownPlayer, ShownScore, SideScore, SmallBoard, Tools
from cribpi_web.table_page.touch import Touch
from cribpi_web.table_page.view import View


class Hand(NamedTuple):
    """A hand on the screen. Across the table it turns to face one player, and the other gets a line about it."""

    title: str
    cards: list[ShownCard]
    starter: ShownCard
    colour: Colour
    is_turned_round: bool
    line_across: str
    own: SideScore
    others: list[SideScore]


class ThrowButton(NamedTuple):
    seat: int
    answer: str


class Controls(NamedTuple):
    """What the player whom the hand faces can do."""

    board: SmallBoard
    score: ShownScore
    player: ShownPlayer
    keys: dict[str, Key]  # by their ids, beside the score
    tools: Tools
    pad: Markup
    throw: ThrowButton | None
    waiting_for: str | None


class ConfirmScreen(NamedTuple):
    hand: Hand
    controls: Controls
    counted: Counted
    near_miss: str
    news: str
    template: str = "confirm"


class TouchArea(NamedTuple):
    touch: Touch
    name: str  # it changes if a card of the hand is corrected, so that the count begins again
    has_hints: bool


class ClaimScreen(NamedTuple):
    hand: Hand
    controls: Controls
    name: str
    area: TouchArea | None
    first_pad: Markup  # a learner counts only by touch, and so has its key from the start
    news: str
    template: str = "claim"


class MugginsScreen(NamedTuple):
    hand: Hand
    controls: Controls
    verdict: str
    template: str = "muggins"


class Recap(NamedTuple):
    """A claim, explained. It covers the next screen until it is dismissed."""

    hand: Hand
    name: str  # by which a phone remembers having seen it
    verdict: str
    counted: Counted
    near_miss: str


def confirm_screen(view: View, due: show.Due) -> ConfirmScreen:
    counted = show.preview(view.game)
    total = " = " + ngettext("%(num)s point", "%(num)s points", counted.total)
    pad = pads.confirm_pad(view.game, counted.total) if view.has_pad else Markup("")
    controls = _controls(view, due.seat, pad, due)
    return ConfirmScreen(
        _hand(view, due, due.seat, total), controls, counted, _near_miss(view, counted), _news(view)
    )


def claim_screen(view: View, due: show.Due) -> ClaimScreen:
    undo_is_on_the_pad = view.corrects and view.own_seat is None
    pad = pads.claim_pad(view.game, undo_is_on_the_pad) if view.has_pad else Markup("")
    controls = _controls(view, due.seat, pad, due, with_undo=not undo_is_on_the_pad)
    area = touch_area(view, MultiDict()) if view.has_pad else None
    first_pad = pads.touch_pad(view.game, area.touch) if area and is_a_first_game(view.stored) else Markup("")
    return ClaimScreen(
        _hand(view, due, due.seat), controls, view.players[due.seat], area, first_pad, _news(view)
    )


def muggins_screen(view: View, counted: Counted) -> MugginsScreen:
    facing = view.setup.round_from(counted.seat)[0]
    if view.own_seat is not None and view.setup.side_of(view.own_seat) != view.setup.side_of(counted.seat):
        facing = view.own_seat
    pad = pads.muggins_pad(view.setup, counted, view.own_seat) if view.corrects else Markup("")
    verdict = calls.verdict(counted, view.players)
    return MugginsScreen(_hand(view, counted, facing), _controls(view, facing, pad), verdict)


def recap(view: View) -> Recap | None:
    game, counted = view.game, view.game.counted
    if not counted and not view.now.mode.has_real_cards and game.deal.crib and view.viewer.plays:
        # The board turns the crib up while the person is still reading.
        games = (step.before.game for step in reversed(view.history.deal_steps()))
        counted = next(each.counted for each in games if not each.deal.crib)
    if not counted or counted.claim is None or counted.open_to_muggins:
        return None
    verdict = calls.verdict(counted, view.players)
    name = f"{view.stored.uid}-{view.history.match.number}-{game.deal.number}-{counted!r}"
    return Recap(
        _hand(view, counted, counted.seat, f". {verdict}"), name, verdict, counted, _near_miss(view, counted)
    )


def touch_area(view: View, asked: MultiDict[str, str]) -> TouchArea:
    counted, path = show.preview(view.game), f"/dialogs/touch?view={view.viewer.seating}&step={view.step}&"
    cards = (*counted.hand, counted.starter)
    name = f"{view.step}-{''.join(map(str, cards))}"
    return TouchArea(Touch(path, cards, counted.scores, asked), name, view.setup.missed == "given")


def noted_throw(view: View) -> str | None:
    """Returns the two cards that were noted for the coach, or "" for none yet, while the crib is face up."""
    if not (view.corrects and view.due and view.due.crib and recoverable(view.setup, view.game.deal)):
        return None
    throw = known_throw(view.stored.throws, view.history.match.number, view.setup, view.game.deal)
    return "".join(map(str, throw.cards)) if throw else ""


def _seat_in_front(view: View, facing: int) -> int:
    """Returns the seat whose row is nearest. Against the board, the person's own row stays in front of them."""
    return facing if view.now.mode.has_real_cards or not view.viewer.plays else PERSON


def _hand(view: View, hand: Counted | show.Due, facing: int, said: str = "") -> Hand:
    laid, starter = view.cards.crib if hand.crib else view.cards.hands[hand.seat], view.cards.starter
    assert starter, "the show follows the starter"
    title, is_across = (
        hand_title(view.setup, hand.seat, hand.crib),
        view.viewer.seating.kind == "across",
    )
    sides = [pieces.side_score(view, side) for side in range(view.setup.sides)]
    own = sides.pop(view.setup.side_of(_seat_in_front(view, facing)))
    line = f"{title}: {cards_text(each.card for each in laid)} + {card_text(starter.card)}{said}"
    return Hand(
        title,
        [pieces.shown_card(view, each) for each in laid],
        pieces.shown_card(view, starter),
        view.colour_of(facing),
        is_across and facing == 1,
        line if is_across else "",
        own,
        sides,
    )


def _controls(
    view: View, facing: int, pad: Markup, due: show.Due | None = None, with_undo: bool = True
) -> Controls:
    seat, keys = _seat_in_front(view, facing), {}
    if due and view.corrects and view.owns(seat):
        keys["by-number"] = pads.by_number_key()
    if with_undo and view.viewer.plays and view.own_seat is None:
        undo = undo_key() if view.corrects else undo_key_against_the_board(view.stored)
        keys |= {"undo": undo} if undo else {}
    answer, waiting_for = noted_throw(view) if due else None, None
    if view.viewer.plays and not pad:
        waiting_for = _("Waiting for %(name)s", name=view.players[seat]) if view.corrects else ""
    return Controls(
        pieces.small_board(view),
        pieces.score(view, seat),
        pieces.player(view, seat),
        keys,
        pieces.tools(view),
        pad,
        None if answer is None else ThrowButton(seat, answer),
        waiting_for,
    )


def _news(view: View) -> str:
    return view.news.shown if view.news.for_everyone else ""


def _near_miss(view: View, counted: Counted) -> str:
    """Describes a hand's most tempting near miss. Nothing is said of a flush unless the suits are known."""
    about_flush = view.setup.flush and all(card.suit for card in counted.hand)
    about_flush = about_flush and not any(score.kind == "flush" for score in counted.scores)
    misses = near_misses.in_hand(counted.hand, counted.starter, counted.crib, about_flush)
    return next(map(calls.near_miss, misses), "")
