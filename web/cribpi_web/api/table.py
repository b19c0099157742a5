"""The table's routes: see docs/api.md."""

from flask import Blueprint, Response, abort
from msgspec.structs import asdict

from cribpi.board.colours import are_distinct
from cribpi.board.readout import Readout
from cribpi.rules.actions import to_json
from cribpi.rules.refusals import Refusal, Unreadable
from cribpi_web.access import guards
from cribpi_web.api import bodies
from cribpi_web.api.answers import encoder, json_answer, state_answer
from cribpi_web.api.bodies import read_json
from cribpi_web.http.streams import stream
from cribpi_web.site import site

api = Blueprint("api", __name__, url_prefix="/api")


@api.get("/state")
def state() -> Response:
    return state_answer(site().table.now)


@api.get("/events")
def events() -> Response:
    return stream(site().table.latest, encoder(), site().slots, guards.joined())


@api.post("/games")
def start_game() -> Response:
    body = read_json(bodies.NewGame)
    return state_answer(site().table.start(body.setup(), body.id))


@api.post("/actions")
def act() -> Response:
    body = read_json(bodies.Submission)
    if (body.revision is None) == (body.after is None):
        raise Unreadable("revision_or_after")
    return state_answer(site().table.submit(body.action, body.id, body.revision, body.after))


@api.post("/preferences")
def prefer() -> Response:
    changes = {
        key: value for key, value in asdict(read_json(bodies.PreferenceChanges)).items() if value is not None
    }
    if not are_distinct(changes.get("colours", ())):
        raise Refusal("same_colour")
    table = site().table
    with table.writing():
        if "own_count" in changes:
            changes["own_count"] = table.now.with_own_count(changes["own_count"])
        return state_answer(table.prefer(**changes))


@api.get("/leds")
def leds() -> Response:
    return json_answer({"pixels": _colours(site().board.readout.value)})


@api.get("/leds/events")
def led_events() -> Response:
    return stream(site().board.readout, _encode_readout, site().slots, guards.joined())


@api.post("/simulator")
def simulate() -> Response:
    body, simulator = read_json(bodies.Simulate), site().board.simulator
    if not simulator or body.button not in (None, *range(len(simulator.buttons))):
        abort(404)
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
