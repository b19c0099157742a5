"""The dialogs that slide over the table. They are fetched when opened, and again when the game moves."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, render_template, request
from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules import draft as drafts
from cribpi.rules import history as histories
from cribpi.rules import show
from cribpi.rules.deals import games_of
from cribpi.rules.refusals import Refusal
from cribpi.rules.rescoring import rescore
from cribpi.rules.suits import Extras
from cribpi.words import sheet
from cribpi.words.hints import what_is_missing
from cribpi.words.language import _
from cribpi.words.news import outcome_text
from cribpi_web.access import guards
from cribpi_web.http.reading import read_json
from cribpi_web.site import site
from cribpi_web.table_page import editor, edits, pads
from cribpi_web.table_page.keys import Key, Open, number_key, pad_html
from cribpi_web.table_page.screen import Screen
from cribpi_web.table_page.seating import view_for
from cribpi_web.table_page.solo import thirteen

dialogs = Blueprint("dialogs", __name__, url_prefix="/dialogs")

_PLAIN = ("menu", "counting", "seating", "scores")


class EditRequest(Struct, forbid_unknown_fields=True):
    editing: edits.Editing
    edit: edits.Edit | None = None


class Ruling(NamedTuple):
    label: str
    note: str  # with what it would do to the scores
    action: Struct


@dialogs.errorhandler(Refusal)
def overtaken(_refusal: Refusal) -> Response:
    """The game has moved on and the dialog has nothing left to show, which is no error."""
    return Response(status=204)


@dialogs.get("/<name>")
def plain(name: str) -> str:
    return _render(name, _screen()) if name in _PLAIN else abort(404)


@dialogs.get("/peg")
def peg() -> str:
    screen, seat = _screen(), request.args.get("seat", 0, type=int)
    screen.setup.check_seat(seat)
    return _render("peg", screen, seat=seat, side=screen.setup.side_of(seat))


@dialogs.get("/count")
def count_by_number() -> str:
    screen = _screen()
    hand = _hand_asked_about(screen)
    return _render(
        "count", screen, pad=pads.hand_number_grid(lambda points: pads.show_action(hand, points=points))
    )


@dialogs.get("/hint")
def second_try() -> str:
    screen, asked = _screen(), request.args
    hand, claim = _hand_asked_about(screen), asked.get("claim", 0, type=int)
    extras = Extras(asked.get("flush", 0, type=int), asked.get("nobs") == "1")
    if hand.lacking or screen.setup.missed != "given" or extras not in show.choices(screen.game):
        raise Refusal("no_claim")
    counted = show.preview(screen.game, extras)
    stages = pads.hand_number_stages(
        lambda number: number_key(number, pads.show_action(hand, extras, claim=number)),
        [Key(_("Show me"), pads.show_action(hand, extras, claim=claim), "quiet", once=True)],
    )
    hint = what_is_missing(counted.scores, counted.total - claim)
    return _render("hint", screen, hint=hint, counted=counted, pad=pad_html("hint", stages))


@dialogs.get("/touch")
def count_by_touch() -> str:
    screen = _screen()
    _hand_asked_about(screen)
    if screen.template != "claim" or not screen.has_pad:
        raise Refusal("no_claim")
    asked = request.args.copy()
    if screen.setup.missed != "given":  # a hint would leave nothing to miss
        asked.pop("do", None)
    touch = screen.touch(asked)
    pad = pads.touch_pad(screen.game, touch) if touch.has_begun else ""
    return render_template("table/touched.html", s=screen, touch=touch, pad=pad)


@dialogs.get("/unrate")
def ask_before_unrating() -> str:
    screen, for_a_hint = _screen(), "hint" in request.args
    if not screen.solo or not screen.solo.is_rated or (for_a_hint and not screen.solo.is_to_choose):
        raise Refusal("stale")
    return _render("unrate", screen, for_a_hint=for_a_hint)


@dialogs.get("/cards")
def last_deal() -> str:
    screen = _screen()
    game, deals = screen.game, games_of(screen.history.played).get(screen.match.number, [])
    ended = [deal for deal in deals if game.phase == "over" or deal.number < game.deal.number]
    if not (screen.solo and ended and (cards := thirteen(screen.stored, screen.match.number, ended[-1]))):
        raise Refusal("no_game")
    return _render("cards", screen, cards=cards, number=ended[-1].number)


@dialogs.get("/throw")
def note_a_throw() -> str:
    """It closes once the answer is another than the one that it was opened on."""
    screen, seat = _screen(), request.args.get("seat", 0, type=int)
    screen.setup.check_seat(seat)
    answer = "".join(map(str, screen.throw.cards)) if screen.throw else ""
    if not screen.notes_a_throw or answer != request.args.get("had", ""):
        raise Refusal("stale")
    pairs = dict.fromkeys(combinations(sorted(screen.game.deal.crib, key=lambda card: card.rank), 2))
    return _render("throw", screen, seat=seat, pairs=pairs)


@dialogs.get("/sheet")
def score_sheet() -> str:
    screen = _screen()
    games = {
        number: [(sheet.deal_title(deal), sheet.short_lines(deal, screen.game.counted)) for deal in deals]
        for number, deals in games_of(screen.history.played).items()
    }
    return _render("sheet", screen, games=games)


@dialogs.get("/renege")
def renege() -> str:
    screen = _screen()
    if not screen.game.deal.reneges:
        raise Refusal("no_renege")
    slip, steps = screen.game.deal.reneges[0], screen.history.deal_steps()
    passed = next(step for step in steps if step.after.game.deal.passed_at[slip.seat] == slip.count)
    entry = screen.cards.hands[slip.seat][slip.place].entry
    rulings = [
        _ruling(screen, _("Go back"), _("Play on from the go."), do.Rewind(passed.entry)),
        _ruling(screen, _("Peg the penalty"), _("The card stands."), do.SettleRenege(penalty=True)),
        *_dead_card_rulings(screen, entry),
        _ruling(screen, _("Let it stand"), "", do.SettleRenege(penalty=False)),
    ]
    return _render("renege", screen, entry=entry, rulings=rulings)


@dialogs.get("/deal")
def open_editor() -> str:
    screen, asked = _screen(), request.args
    game, deal = drafts.latest_deal(screen.history)
    if (entry := asked.get("entry", type=int)) is None:
        editing = edits.begin(
            screen.history, asked.get("game", game, type=int), asked.get("deal", deal, type=int)
        )
    else:
        editing = edits.begin_at(screen.history, entry)
    if "dead" in asked:
        editing = _with_dead_card(screen, editing, asked["dead"] == "penalty")
    return _render_editor(screen, editor.Editor(screen, editing))


@dialogs.post("/deal")
def edit() -> str:
    screen, body = _screen(), read_json(EditRequest)
    return _render_editor(screen, editor.carry_on(screen, body.editing, body.edit))


def _screen() -> Screen:
    now, joined = site().table.now, guards.joined()
    if not now.stored:
        raise Refusal("no_game")
    return Screen(site(), now, now.stored, view_for(now, request.args.get("view", ""), joined), joined)


def _render(name: str, screen: Screen, **context: Any) -> str:
    return render_template(f"dialogs/{name}.html", s=screen, now=screen.now, **context)


def _render_editor(screen: Screen, deal_editor: editor.Editor) -> str:
    return _render("deal", screen, editor=deal_editor, Edit=edits.Edit)


def _hand_asked_about(screen: Screen) -> show.Due:
    """A dialog about one hand closes when that hand has been counted, rather than turning into one about the next."""
    screen.game.expect("show")
    if request.args.get("step", screen.step) != screen.step:
        raise Refusal("stale")
    return show.due(screen.game)


def _ruling(screen: Screen, label: str, note: str, command: do.Command) -> Ruling:
    after = histories.apply(screen.history, command).match.game
    return Ruling(label, f"{note} {outcome_text(screen.game, after)}", command)


def _dead_card_rulings(screen: Screen, entry: int) -> Iterator[Ruling]:
    """If later entries would not fit or would be lost, the editor is opened on the change."""
    editing, note = edits.begin_at(screen.history, entry), _("It counts only in the hand.")
    if not isinstance(screen.history.played[screen.history.index_of(entry)].action, do.Play):
        return
    for ruling, label in (("penalty", _("The card is dead")), ("plain", _("Dead, with no penalty"))):
        rescored = rescore(screen.history, _with_dead_card(screen, editing, ruling == "penalty").draft)
        if rescored.command and not rescored.lost:
            yield _ruling(screen, label, note, rescored.command)
        else:
            yield Ruling(label, note, Open(f"deal?entry={entry}&dead={ruling}"))


def _with_dead_card(screen: Screen, editing: edits.Editing, penalty: bool) -> edits.Editing:
    edit = edits.Edit(editing.selected or 0, added=(do.SettleRenege(penalty),), rule="dead")
    return edits.edited(screen.history, editing, edit)
