"""An evening's page, its changes, and its place on the big board."""

from collections.abc import Callable
from functools import partial
from typing import Annotated
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, render_template
from msgspec import Meta, Struct
from msgspec.structs import replace

from cribpi.evening.error_codes import NO_SUCH_PAIRING
from cribpi.evening.evening import FIELD_SIZES, MOST_ROUNDS, USUAL_ROUNDS, Evening, EveningKind
from cribpi.evening.progress import Progress
from cribpi.rules.refusals import Conflict
from cribpi.rules.setup import LONGEST_NAME, Setup
from cribpi.storage.results import this_evening
from cribpi.words.names import NAMELESS
from cribpi_web.access import guards
from cribpi_web.access.own_player import keep_own_player, own_player
from cribpi_web.api import bodies
from cribpi_web.api.answers import json_answer
from cribpi_web.api.table import ask_before_replacing
from cribpi_web.evening import wording
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.roles import Role, allow
from cribpi_web.site import site

evening_pages = Blueprint("evening_pages", __name__)
evening_requests = JsonBlueprint("evening_requests", __name__, url_prefix="/evening")


class NewEvening(Struct, forbid_unknown_fields=True):
    players: Annotated[tuple[str, ...], Meta(max_length=4 * FIELD_SIZES[-1])]
    kind: EveningKind = "rounds"
    rounds: int = USUAL_ROUNDS


class NextRound(Struct, forbid_unknown_fields=True):
    after: int  # the round that the phone was looking at, so that two taps begin one round


class PlayerArrives(Struct, forbid_unknown_fields=True):
    name: str


class PlayerLeaves(Struct, forbid_unknown_fields=True):
    player: int


class Switch(Struct, forbid_unknown_fields=True):
    on: bool


class LitGame(bodies.Resume, kw_only=True):
    round: int
    players: tuple[int, int]


@evening_pages.get("/evening")
@allow(Role.GUEST)
def tonight() -> Response:
    progress = site().evenings.newest()
    return _page(progress) if progress and not progress.evening.has_ended else Response(new_evening())


@evening_pages.get("/evening/<int:number>")
@allow(Role.GUEST)
def past_evening(number: int) -> Response:
    return _page(site().evenings.load(number) or abort(404))


@evening_pages.get("/board/evening")
@allow(Role.STRANGER)
def on_the_big_board() -> str:
    """Draws the evening for a TV. It is empty unless an owner has asked for it, since anybody on the network can open it."""
    here = site()
    progress = here.evenings.newest()
    if not progress or not progress.evening.is_on_tv or progress.evening.ended_on not in ("", this_evening()):
        return render_template("evening/big.html", progress=None)
    invitation = here.admission.invitation_on_show
    link = invitation and f"{here.address.for_phones()}/join?{urlencode({'invitation': invitation.token})}"
    return render_template("evening/big.html", **_model(progress), link=link)


@evening_requests.post("/start")
@allow(Role.GUEST)
def start() -> Response:
    body = read_json(NewEvening)
    site().evenings.start(body.kind, body.players, body.rounds)
    site().admission.show_invitation(False)
    return json_answer({})


@evening_requests.post("/<int:number>/next-round")
@allow(Role.GUEST)
def next_round(number: int) -> Response:
    after = read_json(NextRound).after
    return _change(
        number, lambda now: now.with_next_round() if len(now.evening.rounds) == after > 0 else now.evening
    )


@evening_requests.post("/<int:number>/last-round")
@allow(Role.GUEST)
def take_a_round_back(number: int) -> Response:
    after = read_json(NextRound).after
    return _change(
        number, lambda now: now.without_the_last_round() if len(now.rounds) == after else now.evening
    )


@evening_requests.post("/<int:number>/arrive")
@allow(Role.GUEST)
def arrive(number: int) -> Response:
    name = read_json(PlayerArrives).name
    return _change(number, lambda now: now.with_arrival(site().evenings.enrol(name)))


@evening_requests.post("/<int:number>/leave")
@allow(Role.GUEST)
def leave(number: int) -> Response:
    player = read_json(PlayerLeaves).player
    return _change(number, lambda now: now.with_departure(player))


@evening_requests.post("/<int:number>/end")
@allow(Role.GUEST)
def end(number: int) -> Response:
    has_ended = read_json(Switch).on

    def changed(now: Progress) -> Evening:
        if now.evening.ended_on in ("", this_evening()):
            return replace(now.evening, ended_on=this_evening() if has_ended else "")
        guards.require_an_owner()  # since guests may change the results of an evening that is under way
        return now.evening if has_ended else replace(now.evening, ended_on="", is_on_tv=False)

    return _change(number, changed)


@evening_requests.post("/<int:number>/tv")
def show_on_tv(number: int) -> Response:
    is_on = read_json(Switch).on
    return _change(number, lambda now: replace(now.evening, is_on_tv=is_on))


@evening_requests.post("/invitation")
def show_the_invitation() -> Response:
    site().admission.show_invitation(read_json(Switch).on)
    return json_answer({})


@evening_requests.post("/play")
@allow(Role.GUEST)
def play_on_the_lit_board() -> Response:
    body, here = read_json(LitGame), site()
    with here.table.writing():
        if not here.table.was_taken(body.id):
            known = here.archive.names()
            names = tuple(known.get(player, "") for player in body.players)
            pairing = here.evenings.pairing_of(names, body.round)
            if not pairing or pairing.outcome:
                raise Conflict(NO_SUCH_PAIRING)
            ask_before_replacing(body)
            if begun := here.evenings.match_of(pairing):
                here.table.resume(begun, body.id, body.revision)
            elif stored := here.table.start(Setup(names), body.id, body.revision).stored:
                here.evenings.link(stored.id, pairing)
    return json_answer({})


def new_evening() -> str:
    names, past = site().archive.names(), site().evenings.every_evening()
    return render_template(
        "evening/new.html",
        names=[name for name in names.values() if name not in NAMELESS],
        past=past,
        usual_rounds=USUAL_ROUNDS,
        most_rounds=MOST_ROUNDS,
        longest_name=LONGEST_NAME,
    )


def _change(number: int, changed: Callable[[Progress], Evening]) -> Response:
    site().evenings.change(number, changed)
    site().table.refresh()  # so that the big board looks again
    return json_answer({})


def _page(progress: Progress) -> Response:
    model, player, newest = _model(progress), own_player(), site().evenings.newest_number()
    names = site().archive.names()
    page = render_template(
        "evening/evening.html",
        **model,
        player=player,
        field={each: name for each, name in names.items() if each in progress.evening.players},
        others=[
            name
            for each, name in names.items()
            if each not in progress.evening.players and name not in NAMELESS
        ],
        next_for_you=wording.next_for(progress, player, names) if player else "",
        board_address=f"{site().address.for_phones()}/board",
        is_newest=progress.number == newest,
        is_tonights=progress.evening.ended_on in ("", this_evening()),
        shows_invitation=site().admission.invitation_on_show is not None,
        longest_name=LONGEST_NAME,
    )
    return keep_own_player(Response(page))


def _model(progress: Progress) -> dict[str, object]:
    names, stored = site().archive.names(), site().table.now.stored
    link = next((each for each in progress.evening.links if stored and each.uid == stored.uid), None)
    lit = (
        link
        and stored
        and {
            "round": link.round,
            "scores": dict(zip(stored.players, stored.history.match.game.scores, strict=False)),
        }
    )
    return {
        "progress": progress,
        "name_of": partial(wording.name_of, names),
        "winners": wording.winners_text(progress, names),
        "round_name": partial(wording.round_name, progress),
        "lit": lit,
    }
