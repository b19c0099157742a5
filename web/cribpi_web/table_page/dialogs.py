"""The sheets that slide over the table. They are fetched when opened, and again when the game moves."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, abort, render_template, request
from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.rules import show
from cribpi.rules.deals import games_of
from cribpi.rules.history import Step
from cribpi.rules.refusals import Refusal
from cribpi.rules.taps import seat_due
from cribpi.words import sheet
from cribpi.words.names import describe
from cribpi_web.access import guards
from cribpi_web.site import site
from cribpi_web.table_page.keys import Stages, number_key, number_stages, pad_html, rank_stages, sends
from cribpi_web.table_page.screen import Screen

dialogs = Blueprint("dialogs", __name__, url_prefix="/dialogs")

_PLAIN = ("menu", "cards", "slips", "scoring", "seating", "scores")


@dialogs.errorhandler(Refusal)
def overtaken(_refusal: Refusal) -> Response:
    """The game has moved on and the sheet has nothing left to show, which is no error."""
    return Response(status=204)


@dialogs.get("/<name>")
def plain(name: str) -> str:
    return _render(name, _screen()) if name in _PLAIN else abort(404)


@dialogs.get("/peg")
def peg() -> str:
    screen = _screen()
    game, seat = screen.game, request.args.get("seat", _likely_seat(screen), type=int)
    game.setup.check_seat(seat)
    return _render("peg", screen, seat=seat, side=game.setup.side_of(seat))


@dialogs.get("/count")
def count_by_number() -> str:
    screen = _screen()
    game = screen.game
    game.expect("show")
    due = show.due(game)
    return _render(
        "count", screen, show={"type": "show_crib"} if due.crib else {"type": "show_hand", "seat": due.seat}
    )


@dialogs.get("/sheet")
def score_sheet() -> str:
    screen = _screen()
    history = screen.history
    deals = games_of(history.game_steps()).get(history.match.number, [])
    counted = history.match.game.counted
    return _render(
        "sheet",
        screen,
        deals=[(sheet.deal_title(deal), list(sheet.sheet_lines(deal, counted))) for deal in deals],
    )


@dialogs.get("/renege")
def renege() -> str:
    screen = _screen()
    if not screen.game.deal.reneges:
        raise Refusal("no_renege")
    slip = screen.game.deal.reneges[0]
    passed = next(
        step
        for step in screen.history.deal_steps()
        if step.after.game.deal.passed_at[slip.seat] == slip.count
    )
    return _render(
        "renege",
        screen,
        card_entry=screen.cards.hands[slip.seat][slip.place].entry,
        passed_entry=passed.entry,
    )


@dialogs.get("/fix/<int:entry>")
def fix(entry: int) -> str:
    screen = _screen()
    history = screen.history
    step, players = history.find(entry), history.match.setup.players
    others = [(describe(action, players), action) for action in _alternatives(step)]
    return _render(
        "fix",
        screen,
        step=step,
        what=describe(step.action, players),
        pad=_fixing_pad(step),
        others=others,
        removal=do.Amend(entry, actions=(), reseat=_by_scorekeeper()),
    )


@dialogs.get("/insert/<int:entry>")
def insert(entry: int) -> str:
    """A missed tap, before this entry."""
    screen = _screen()
    history = screen.history
    step = history.find(entry)
    game = step.before.game
    seat = request.args.get("seat", seat_due(game) or 0, type=int)
    game.setup.check_seat(seat)

    def with_before(missed: str) -> str:
        return sends(do.Amend(entry, reseat=_by_scorekeeper()), actions=f"[{missed},{sends(step.action)}]")

    missed = _missed_card(step, seat)
    stages = rank_stages(lambda card: with_before(missed(card)), _wants_suits()) if missed else {}
    what = describe(step.action, game.setup.players)
    return _render(
        "insert", screen, step=step, what=what, seat=seat, pad=pad_html("fix", stages), before=game
    )


def _screen() -> Screen:
    now = site().table.now
    if not now.stored:
        raise Refusal("no_game")
    view = request.args.get("view", "")
    seated = view in [f"seat{seat}" for seat in range(len(now.names))]
    return Screen(site(), now, now.stored, view if seated else "keeper", guards.joined())


def _render(name: str, screen: Screen, **context: Any) -> str:
    return render_template(f"dialogs/{name}.html", s=screen, now=site().table.now, **context)


def _likely_seat(screen: Screen) -> int:
    """Whoever is holding the phone, or is facing it to count."""
    return screen.seat if screen.seat is not None else screen.due.seat if screen.due else 0


def _by_scorekeeper() -> bool:
    """A scorekeeper never chose who played each card, so removing or adding one moves the rest along."""
    return request.args.get("view") == "keeper"


def _wants_suits() -> bool:
    return site().table.now.preferences.scoring == "suits"


def _fixing_pad(step: Step) -> str:
    action: Any = step.action
    stages: Stages = {}
    if isinstance(action, do.CardAction):
        # The card is the last field of each of these actions.
        opening = sends(do.Amend(step.entry, action)).rpartition(f'"{action.card}"')[0]
        stages = rank_stages(
            lambda card: f'{opening}"{card}"}}}}',
            _wants_suits() or bool(action.card.suit),
            style=lambda card: "over" if card.rank == action.card.rank else "live",
        )
    elif field := next(
        (name for name in ("points", "claim") if getattr(action, name, None) is not None), None
    ):
        numbers = range(isinstance(action, do.Peg), show.BEST_HAND + 1)
        amended = {n: sends(do.Amend(step.entry, replace(action, **{field: n}))) for n in numbers}
        stages = number_stages(numbers, lambda n: number_key(n)._replace(action=amended[n]), ())
    return pad_html("fix", stages)


def _alternatives(step: Step) -> list[do.Action]:
    """The same entry for another player, or with another flush or nobs."""
    action, game = step.action, step.before.game
    found: list[do.Action] = []
    if isinstance(action, do.Play | do.Peg | do.Pass):
        found = [replace(action, seat=seat) for seat in range(game.setup.seats)]
    elif isinstance(action, do.Show) and action.points is None:
        found = [
            replace(action, flush=each.flush or None, nobs=each.nobs or None)
            for each in show.choices(game)[1:]
        ]
        found += [replace(action, flush=None, nobs=None)] * bool(action.flush or action.nobs)
    return [each for each in found if each != action]


def _missed_card(step: Step, seat: int) -> Callable[[str], str] | None:
    game = step.before.game
    if game.phase == "starter":
        return lambda card: f'{{"type":"starter","card":"{card}"}}'
    if game.phase == "play":
        return lambda card: f'{{"type":"play","seat":{seat},"card":"{card}"}}'
    if game.phase == "show" and (due := show.due(game)).lacking:
        kind = '"crib_card"' if due.crib else f'"hand_card","seat":{due.seat}'
        return lambda card: f'{{"type":{kind},"card":"{card}"}}'
    return None
