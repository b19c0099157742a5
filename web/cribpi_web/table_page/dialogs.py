"""The dialogs that slide over the table. They are fetched when opened, and again when the game moves."""

from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

from flask import Response, render_template, request
from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules import draft as drafts
from cribpi.rules import history as histories
from cribpi.rules import show
from cribpi.rules.card_parser import read_card
from cribpi.rules.cards import count_of
from cribpi.rules.deals import Throw, games_of
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.setup import PERSON
from cribpi.rules.suits import Extras
from cribpi.table import dealt_game
from cribpi.table.error_codes import NO_GAME, STALE
from cribpi.table.first_game import is_a_first_game
from cribpi.table.modes.dealt import DealtMode
from cribpi.words import sheet
from cribpi.words.hints import what_is_missing
from cribpi.words.language import _
from cribpi.words.names import hand_title, standing
from cribpi_web.access import guards
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.roles import Role, allow
from cribpi_web.site import site
from cribpi_web.table_page import (
    assisted_count,
    editor,
    edits,
    hand_screens,
    lessons,
    number_pads,
    pads,
    rulings,
)
from cribpi_web.table_page.dealt_screen import is_rated, thirteen
from cribpi_web.table_page.keys import Key, Open, number_key, pad_html
from cribpi_web.table_page.view import View

dialogs = JsonBlueprint("dialogs", __name__, url_prefix="/dialogs")


class EditRequest(Struct, forbid_unknown_fields=True):
    editing: edits.EditorState
    edit: edits.Edit | None = None


class LastGame(NamedTuple):
    match: int
    standing: str
    revision: int


@dialogs.errorhandler(Refusal)
def overtaken(_refusal: Refusal) -> Response:
    """Closes a dialog that has nothing left to show because the game has moved on. That is no error."""
    return Response(status=204)


@dialogs.get("/menu")
@allow(Role.STRANGER)
def menu() -> str:
    view = _view()
    now, has_real_cards = view.now, view.now.mode.has_real_cards
    return _render(
        "menu",
        faults_now=now.faults,
        fixes=view.viewer.has_joined and has_real_cards,
        camera_is_on=now.preferences.camera if site().camera and has_real_cards else None,
        can_redo=bool(view.history.undone) and has_real_cards,
        last_game=_last_game(view) if view.viewer.has_joined else None,
    )


@dialogs.get("/counting")
@allow(Role.GUEST)
def who_counts() -> str:
    view = _view()
    now = view.now
    return _render(
        "counting",
        chosen=now.counts,
        scoring=now.scoring,
        own_count=now.own_count,
        players=view.players,
        has_real_cards=now.mode.has_real_cards,
    )


@dialogs.get("/seating")
@allow(Role.GUEST)
def seating() -> str:
    view = _view()
    players = view.players if view.now.mode.has_real_cards else ()
    return _render("seating", chosen=str(view.viewer.seating), players=players)


@dialogs.get("/scores")
@allow(Role.GUEST)
def set_scores() -> str:
    view = _view()
    return _render("scores", setup=view.setup, scores=view.game.scores)


@dialogs.get("/peg")
@allow(Role.GUEST)
def peg() -> str:
    view, seat = _view(), request.args.get("seat", 0, type=int)
    view.setup.check_seat(seat)
    side = view.setup.side_of(seat)
    sides = range(view.setup.sides) if view.own_seat is None else [side]
    return _render("peg", setup=view.setup, seat=seat, side=side, sides=sides)


@dialogs.get("/count")
@allow(Role.GUEST)
def count_by_number() -> str:
    view = _view()
    hand = _hand_asked_about(view)
    return _render(
        "count",
        title=hand_title(view.setup, hand.seat, hand.crib),
        colour=view.colour_of(hand.seat),
        pad=number_pads.hand_number_grid(
            lambda points: pads.show_action(hand, points=points), show.possible_totals(view.setup, hand.crib)
        ),
    )


@dialogs.get("/crib")
@allow(Role.GUEST)
def ask_whose_crib() -> str:
    """Asks whose crib it is. A table that has pegged its hands as points may have passed the deal any number of times."""
    view = _view()
    view.game.expect("starter")
    answers = [
        (name, do.Amend(histories.THE_END, actions=(do.SetDealer(seat), do.EndPlay())))
        for seat, name in enumerate(view.players)
    ]
    return _render("crib", answers=answers)


@dialogs.route("/count-for-me", methods=["GET", "POST"])
@allow(Role.GUEST)
def count_for_me() -> str:
    view = _view()
    hand, body = (
        _hand_asked_about(view),
        read_json(assisted_count.CountRequest) if request.method == "POST" else None,
    )
    model = assisted_count.assisted_count(
        view, hand, body or assisted_count.CountRequest(), site().read_photo is not None
    )
    return _render("count_for_me", model=model)


@dialogs.get("/hint")
@allow(Role.GUEST)
def second_try() -> str:
    view, asked = _view(), request.args
    hand, claim = _hand_asked_about(view), asked.get("claim", 0, type=int)
    extras = Extras(asked.get("flush", 0, type=int), asked.get("nobs") == "1")
    if hand.lacking or view.setup.missed != "given" or extras not in show.choices(view.game):
        raise Refusal("no_claim")
    counted = show.preview(view.game, extras)
    stages = number_pads.hand_number_stages(
        lambda number: number_key(number, pads.show_action(hand, extras, claim=number)),
        [Key(_("Show me"), pads.show_action(hand, extras, claim=claim), "quiet", once=True)],
    )
    hint = what_is_missing(counted.scores, counted.total - claim)
    return _render(
        "hint", hint=hint, counted=counted, colour=view.colour_of(hand.seat), pad=pad_html("hint", stages)
    )


@dialogs.get("/touch")
@allow(Role.GUEST)
def count_by_touch() -> str:
    view = _view()
    hand = _hand_asked_about(view)
    if hand.lacking or hand.seat not in view.now.own_count or not view.has_pad:
        raise Refusal("no_claim")
    asked = request.args.copy()
    if view.setup.missed != "given":  # a hint would leave nothing to miss
        asked.pop("do", None)
    area = hand_screens.touch_area(view, asked)
    pad = (
        pads.touch_pad(view.game, area.touch) if area.touch.has_begun or is_a_first_game(view.stored) else ""
    )
    return render_template("table/touched.html", area=area, pad=pad)


@dialogs.get("/unrate")
@allow(Role.GUEST)
def ask_before_unrating() -> str:
    view, for_a_hint = _view_against_the_board(), "hint" in request.args
    if not is_rated(view.stored) or (for_a_hint and not dealt_game.own_position(view.stored)):
        raise Refusal(STALE)
    return _render("unrate", for_a_hint=for_a_hint, revision=view.now.revision)


@dialogs.get("/card-points")
@allow(Role.GUEST)
def ask_what_a_card_scores() -> str:
    """Asks a learner what a card scores.

    A right answer plays the card, and a wrong one opens this again with the reason.
    """
    view, card = _view_against_the_board(), read_card(request.args.get("card", ""))
    is_held = dealt_game.own_position(view.stored) and card in dealt_game.own_cards(view.stored).held
    if not (is_held and (kinds := {score.kind for score in lessons.scores_of(view.game, card)})):
        raise Refusal(STALE)
    answers = [
        (_(name), do.Play(PERSON, card) if kind in kinds else Open(f"card-points?card={card}&said={kind}"))
        for kind, name in lessons.SCORE_NAMES.items()
    ]
    pile = (*view.game.deal.pile, card)
    return _render(
        "card_points", pile=pile, total=count_of(pile), said=request.args.get("said"), answers=answers
    )


@dialogs.get("/cards")
@allow(Role.GUEST)
def last_deal() -> str:
    view = _view_against_the_board()
    game, number = view.game, view.history.match.number
    deals = games_of(view.history.played).get(number, [])
    ended = [deal for deal in deals if game.phase == "over" or deal.number < game.deal.number]
    if not (ended and (cards := thirteen(view.stored, number, ended[-1]))):
        raise Refusal(NO_GAME)
    return _render("cards", cards=cards, number=ended[-1].number, players=view.players)


@dialogs.get("/throw")
@allow(Role.GUEST)
def note_a_throw() -> str:
    """Asks for a player's throw. The dialog closes once the answer differs from the one that it was opened on."""
    view, seat = _view(), request.args.get("seat", 0, type=int)
    view.setup.check_seat(seat)
    if hand_screens.noted_throw(view) != request.args.get("had", ""):
        raise Refusal(STALE)
    deal = view.game.deal
    pairs = dict.fromkeys(combinations(sorted(deal.crib, key=lambda card: card.rank), 2))
    throws = [Throw(view.history.match.number, deal.number, seat, pair) for pair in pairs]
    return _render("throw", name=view.players[seat], match=view.stored.id, throws=throws)


@dialogs.get("/sheet")
@allow(Role.STRANGER)
def score_sheet() -> str:
    view = _view()
    games = {
        number: [(sheet.deal_title(deal), sheet.short_lines(deal, view.game.counted)) for deal in deals]
        for number, deals in games_of(view.history.played).items()
    }
    fixes = view.viewer.has_joined and view.now.mode.has_real_cards
    return _render("sheet", match=view.history.match, games=games, fixes=fixes)


@dialogs.get("/renege")
@allow(Role.GUEST)
def renege() -> str:
    view = _view()
    if not view.game.deal.reneges:
        raise Refusal("no_renege")
    reneges = view.game.deal.reneges
    entry = view.cards.hands[reneges[0].seat][reneges[0].place].entry
    return _render(
        "renege", reneges=reneges, players=view.players, entry=entry, rulings=rulings.on_a_renege(view)
    )


@dialogs.get("/deal")
@allow(Role.GUEST)
def open_editor() -> str:
    view, asked = _view(), request.args
    game, deal = drafts.latest_deal(view.history)
    if (entry := asked.get("entry", type=int)) is None:
        editing = edits.begin(
            view.history, asked.get("game", game, type=int), asked.get("deal", deal, type=int)
        )
    else:
        editing = edits.begin_at(view.history, entry)
    if "dead" in asked:
        editing = rulings.with_dead_cards(view, asked["dead"] == "penalty")
    return _render_editor(editor.Editor(view, editing))


@dialogs.post("/deal")
@allow(Role.GUEST)
def edit() -> str:
    view, body = _view(), read_json(EditRequest)
    return _render_editor(editor.carry_on(view, body.editing, body.edit))


def _view() -> View:
    now = guards.table_now()
    if not now.stored:
        raise Refusal(NO_GAME)
    return View(now, now.stored, guards.viewer(now, request.args.get("view", "")), site().colours(now))


def _view_against_the_board() -> View:
    view = _view()
    if not (isinstance(view.now.mode, DealtMode) and view.viewer.plays):
        raise Refusal(NO_GAME)
    return view


def _render(template: str, **model: Any) -> str:
    return render_template(f"dialogs/{template}.html", **model)


def _render_editor(deal_editor: editor.Editor) -> str:
    return _render("deal", editor=deal_editor, Edit=edits.Edit)


def _last_game(view: View) -> LastGame | None:
    with suppress(Problem):
        if match := view.now.match_to_go_back_to:
            game = site().archive.match(match).history.match.game
            return LastGame(match, standing(game.setup, game.scores), view.now.revision)
    return None


def _hand_asked_about(view: View) -> show.Due:
    """Returns the hand that a dialog is about.

    A dialog about one hand closes when that hand has been counted, rather than turning into one about the next.
    """
    view.game.expect("show")
    if request.args.get("step", view.step) != view.step:
        raise Refusal(STALE)
    return show.due(view.game)
