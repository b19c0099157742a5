"""The table's routes: see docs/api.md."""

from flask import Response, abort, request
from msgspec.structs import asdict

from cribpi.board.colours import are_distinct, with_colour
from cribpi.board.readout import Readout
from cribpi.rules.actions import to_json
from cribpi.rules.refusals import Conflict, Refusal, Unreadable
from cribpi.rules.setup import checked
from cribpi.table.submissions import Seen, Submission
from cribpi_web.access import guards
from cribpi_web.api import bodies
from cribpi_web.api.answers import encoder, json_answer, state_answer
from cribpi_web.api.error_codes import GAME_ON_TABLE, REVISION_OR_AFTER, SAME_COLOUR
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.http.streams import stream
from cribpi_web.roles import Role, allow
from cribpi_web.site import site
from cribpi_web.viewer import seating_for

api = JsonBlueprint("api", __name__, url_prefix="/api")


@api.get("/state")
@allow(Role.STRANGER)
def state() -> Response:
    return state_answer(site().table.now)


@api.get("/events")
@allow(Role.STRANGER)
def events() -> Response:
    return stream(site().table.latest, encoder(), site().slots, guards.joined())


@api.post("/games")
@allow(Role.GUEST)
def start_game() -> Response:
    body, table = read_json(bodies.NewGame), site().table
    setup = checked(body.setup())
    with table.writing():
        tally = () if body.earlier_wins is None else tuple(site().archive.rivalry(setup).earlier)
        if any(tally) and tally != body.earlier_wins:
            guards.require_an_owner()
        ask_before_replacing(body)
        before, now = table.now, table.start(setup, body.id, body.revision, body.earlier_wins)
        # The same players with the same answer keep their finer choices, such as who counts their own hand.
        if body.counts and (body.counts, set(now.names)) != (before.counts, set(before.names)):
            now = table.prefer(**now.with_counts(body.counts))
        if body.skunks_double is not None:
            doubling = now.with_skunks_double(body.skunks_double)
            now = (
                now if doubling == now.preferences.doubling_skunks else table.prefer(doubling_skunks=doubling)
            )
    return state_answer(now)


def ask_before_replacing(body: bodies.NewGame | bodies.Resume) -> None:
    """Refuses to replace a live game unasked.

    A page adds `?ask`, and repeats the request with the `revision` of this refusal once the player agrees.
    """
    table = site().table
    if "ask" in request.args and body.revision is None and table.now.is_live and not table.was_taken(body.id):
        raise Conflict(GAME_ON_TABLE, scores=table.now.standing, revision=table.now.revision)


@api.post("/actions")
@allow(Role.GUEST)
def act() -> Response:
    body, table = read_json(bodies.Submission), site().table
    if sum(each is not None for each in (body.revision, body.after, body.seen)) != 1:
        raise Unreadable(REVISION_OR_AFTER)
    if body.seen is None:
        return state_answer(
            table.submit(Submission(body.action, "api", Seen(body.revision, body.after), body.id))
        )
    own_seat = seating_for(table.now, request.args.get("view", "")).seat
    return state_answer(table.submit(Submission(body.action, "phone", body.seen, body.id, own_seat)))


@api.post("/preferences")
@allow(Role.GUEST)
def prefer() -> Response:
    body, table = read_json(bodies.PreferenceChanges), site().table
    changes = {
        name: value
        for name, value in asdict(body).items()
        if value is not None and name not in ("colour", "counts", "skunks_double")
    }
    if not are_distinct(body.colours or ()):
        raise Refusal(SAME_COLOUR)
    if body.camera and not table.now.preferences.camera:
        guards.require_an_owner()
    with table.writing():
        if body.counts:
            changes = table.now.with_counts(body.counts) | changes
        if body.own_count is not None:
            changes["own_count"] = table.now.with_own_count(body.own_count)
        if body.skunks_double is not None:
            changes["doubling_skunks"] = table.now.with_skunks_double(body.skunks_double)
        if body.colour:
            colours = body.colours or site().colours(table.now)
            changes["colours"] = with_colour(colours, body.colour.side, body.colour.colour)
        now = table.prefer(**changes)
    return state_answer(now)


@api.get("/leds")
@allow(Role.STRANGER)
def leds() -> Response:
    return json_answer({"pixels": _colours(site().board.readout.value)})


@api.get("/leds/events")
@allow(Role.STRANGER)
def led_events() -> Response:
    return stream(site().board.readout, _encode_readout, site().slots, guards.joined())


@api.post("/simulator")
@allow(Role.GUEST)
def simulate() -> Response:
    body, simulator = read_json(bodies.Simulate), site().board.simulator
    if not simulator or body.button not in (None, *range(len(simulator.buttons))):
        abort(404)
    if body.dial not in (None, *range(simulator.dials)):
        abort(404)
    if body.dial is not None:
        simulator.turn_dial(body.dial, body.turn)
    if body.button is not None:
        simulator.hold_button(body.button, body.down)
    if body.plugged_in is not None:
        simulator.plug(body.plugged_in)
    return json_answer({})


@api.post("/power-off")
def power_off() -> Response:
    read_json(bodies.Nothing)
    switch_off = site().switch_off or abort(404)
    switch_off()
    return json_answer({})


def _colours(readout: Readout) -> list[str]:
    return ["#" + colour for colour in readout.pixels.hex(" ", 3).split()]


def _encode_readout(readout: Readout) -> bytes:
    return to_json({**asdict(readout), "pixels": _colours(readout), "segments": list(readout.segments)})
