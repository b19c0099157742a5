"""The camera over the table: setting it up, its picture, and answers to its questions."""

from base64 import b64encode

from flask import Blueprint, Response, abort, render_template

from cribpi.camera.sightings import Answer
from cribpi_web.access import guards
from cribpi_web.api.answers import json_answer, state_answer
from cribpi_web.http.reading import read_json
from cribpi_web.site import Camera, site

camera_pages = Blueprint("camera_pages", __name__, url_prefix="/camera")


@camera_pages.get("")
def set_up() -> str:
    _camera()
    return render_template("camera.html", now=site().table.now)


@camera_pages.get("/view")
def view() -> Response:
    camera, now = _camera(), site().table.now
    if faults := [fault.text for fault in now.faults if fault.part == "camera"]:
        return json_answer(
            {
                "jpeg": "",
                "html": render_template("camera/view.html", faults=faults, cards=(), seats=(), complaints=()),
            }
        )
    jpeg, complaints = camera.still()
    html = render_template(
        "camera/view.html",
        cards=camera.in_view,
        seats=list(zip(now.names, camera.places, strict=False)),
        complaints=complaints,
        faults=(),
    )
    return json_answer({"jpeg": b64encode(jpeg).decode(), "html": html})


@camera_pages.get("/asked.jpg")
def card_asked_about() -> Response:
    camera, question = _camera(), site().table.now.question
    close_up = question and question.kind != "which_first"
    jpeg, _ = camera.still((question.about.x, question.about.y) if question and close_up else None)
    return Response(jpeg, mimetype="image/jpeg")


@camera_pages.post("/answer")
def answer() -> Response:
    """Of two phones that answer, the second changes nothing."""
    camera, given, question = _camera(), read_json(Answer), site().table.now.question
    if question and given in question.answers:
        camera.answer(given)
    return state_answer(site().table.now)


def _camera() -> Camera:
    """It may see more of the room than the table, so it is for joined phones only."""
    guards.require_joined()
    return site().camera or abort(404)
