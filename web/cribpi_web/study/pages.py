"""The routes of the Study tab."""

import secrets
from typing import get_args
from urllib.parse import parse_qsl

from flask import Blueprint, Response, abort, redirect, render_template, request
from msgspec import Struct
from werkzeug import Response as Redirect
from werkzeug.datastructures import MultiDict

from cribpi.archive.puzzles import Series
from cribpi.player.play_out import completed, play_out
from cribpi.player.puzzles import PuzzleKind
from cribpi.rules.cards import Cards
from cribpi.rules.deals import PlayedDeal
from cribpi.rules.refusals import Refusal, Unreadable
from cribpi.storage.results import this_evening
from cribpi.words import sheet
from cribpi.words.language import N_
from cribpi.words.names import NAMELESS
from cribpi.words.news import result
from cribpi.words.problems import explain
from cribpi_web.access import guards
from cribpi_web.access.own_player import keep_own_player, own_player
from cribpi_web.api.answers import json_answer
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.position_addresses import address, cards_field, cards_in, position_in, study_address
from cribpi_web.http.request_bodies import read_json
from cribpi_web.roles import Role, allow
from cribpi_web.site import site
from cribpi_web.study.position_view import answer, situation
from cribpi_web.table_page.dealt_screen import DealCards

study_pages = Blueprint("study_pages", __name__, url_prefix="/study")
study_requests = JsonBlueprint("study_requests", __name__, url_prefix="/study")

SERIES_NAMES: dict[Series, str] = {
    "daily": N_("Hand of the day"),
    "throw": N_("Throws"),
    "play": N_("Plays"),
    "ending": N_("Endings"),
}
_WAYS_BACK = ("/history/", "/study/")


class PuzzleAnswer(Struct, forbid_unknown_fields=True):
    address: str
    series: Series
    cards: Cards


@study_pages.get("")
@allow(Role.STRANGER)
def index() -> Response:
    names = site().archive.names() if guards.joined() else {}
    solver = own_player() if names else None
    records = site().puzzles.records_of(solver) if solver else {}
    response = Response(
        render_template("study/index.html", names=names, solver=solver, records=records, series=SERIES_NAMES)
    )
    return keep_own_player(response)


@study_pages.get("/position")
@allow(Role.STRANGER)  # the Counter opens it for six cards
def position_page() -> str:
    """Draws a position.

    With `ask`, the player chooses before the answer is shown. With `compare`, `chosen` is no choice of theirs.
    `back` is the page to return to: a review, a list of mistakes, or a deal that is being played out.
    """
    asked = request.args
    try:
        if "edit" in asked or not asked.get("cards"):
            return _editor("")
        position, chosen = position_in(asked), cards_in(asked, "chosen")
        explained = None if "ask" in asked else site().adviser.explain(position, chosen)
    except (Refusal, Unreadable) as problem:
        return _editor(explain(problem))
    series = next((each for each in SERIES_NAMES if each == asked.get("puzzle")), None)
    back = asked.get("back", "")
    back = back if back.startswith(_WAYS_BACK) else ""
    return render_template(
        "study/position.html",
        back=back,
        situation=situation(position, explained.choices[0].cards if explained else ()),
        answer=explained
        and answer(position, explained, () if "compare" in asked else chosen, puzzle=series, back=back),
        series=series,
        series_name=SERIES_NAMES[series] if series else "",
        is_recorded=bool(series and own_player()),
        answered=study_address(position, puzzle=series, back=back),
        edit=study_address(position, edit=True),
        play_out=address("/study/play", position),
    )


@study_pages.get("/puzzle")
@allow(Role.GUEST)
def puzzle() -> Redirect:
    series, puzzles = request.args.get("kind", "daily"), site().puzzles
    if kind := next((each for each in get_args(PuzzleKind) if each == series), None):
        return redirect(study_address(puzzles.next_of(kind), ask=True, puzzle=kind), 303)
    return redirect(study_address(puzzles.of_the_day(this_evening()), ask=True, puzzle="daily"), 303)


@study_requests.post("/answers")
@allow(Role.GUEST)
def note_answer() -> Response:
    body = read_json(PuzzleAnswer)
    position = position_in(MultiDict(parse_qsl(body.address.partition("?")[2])))
    if solver := own_player():
        site().puzzles.note_answer(solver, body.series, position, body.cards)
    return json_answer({})


@study_pages.get("/mistakes/<int:player>")
@allow(Role.GUEST)
def mistakes(player: int) -> str:
    if player not in (names := site().archive.names()):
        abort(404)
    found, is_grading = site().coach.mistakes(player)
    return render_template("study/mistakes.html", name=names[player], mistakes=found, is_grading=is_grading)


@study_pages.get("/play")
@allow(Role.GUEST)
def play() -> str | Redirect:
    """Draws a deal that is being played out.

    The address holds the whole deal, so nothing is stored and the table is not disturbed.
    """
    if not request.args.get("cards"):
        return redirect("/study/position", 303)
    asked, seed, moves = (
        position_in(request.args),
        request.args.get("seed", "")[:32],
        cards_in(request.args, "moves"),
    )
    origin = completed(asked, seed := seed or secrets.token_hex(4))
    if origin != asked or "seed" not in request.args:
        return redirect(address("/study/play", origin, seed=seed), 303)
    name = site().archive.names().get(own_player() or 0, NAMELESS[0])
    played = play_out(site().adviser, origin, seed, moves, name)
    starter = PlayedDeal(list(played.history.played)).cards.starter
    game, new_steps = played.history.match.game, played.history.played[played.news_from :]
    return render_template(
        "study/play.html",
        game=game,
        result=result(game),
        cards=played.dealt and starter and DealCards(played.dealt, played.thrown, starter),
        lines=sheet.short_lines(PlayedDeal(list(new_steps)), None),
        situation=played.to_choose and situation(played.to_choose),
        hint=played.to_choose and study_address(played.to_choose, back=request.full_path),
        onward=address("/study/play", origin, seed=seed) + f"&moves={cards_field(moves)}-",
        next_deal=played.next_deal and address("/study/play", played.next_deal),
        again=address("/study/play", origin),
    )


def _editor(problem: str) -> str:
    return render_template("study/editor.html", problem=problem, asked=request.args)
