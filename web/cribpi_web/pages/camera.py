"""The camera over the table: setting it up, its picture, and answers to its questions."""

import tempfile
from base64 import b64encode
from contextlib import ExitStack

from flask import Blueprint, Response, abort, make_response, render_template, request, send_file
from msgspec import Struct

from cribpi.archive.exporter import export_match
from cribpi.camera.detections import Sighting
from cribpi.camera.moves import Answer
from cribpi.storage.database import StorageFailure
from cribpi.storage.error_codes import NOT_SAVED
from cribpi.words.language import _
from cribpi_web.api.answers import json_answer, state_answer
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.roles import Role, allow
from cribpi_web.site import Camera, site

camera_pages = Blueprint("camera_pages", __name__, url_prefix="/camera")
camera_requests = JsonBlueprint("camera_requests", __name__, url_prefix="/camera")


@camera_pages.get("")
def set_up() -> str:
    _camera()
    return render_template("camera.html", now=site().table.now)


@camera_requests.get("/view")
def view() -> Response:
    camera, now = _camera(), site().table.now
    if faults := [fault.text for fault in now.faults if fault.part == "camera"]:
        return json_answer(
            {
                "jpeg": "",
                "html": render_template("camera/view.html", faults=faults, cards=(), seats=(), complaints=()),
            }
        )
    jpeg, complaints = camera.still(to_set_up="set-up" in request.args)
    html = render_template(
        "camera/view.html",
        cards=[
            Sighting(each.card, each.sure, *each.place)
            for each in camera.detections
            if each.card and each.left is None
        ],
        seats=list(zip(now.names, camera.watcher.places, strict=False)),
        complaints=complaints,
        faults=(),
    )
    return json_answer({"jpeg": b64encode(jpeg).decode(), "html": html})


@camera_requests.post("/answer")
@allow(Role.GUEST)
def answer() -> Response:
    _camera().watcher.answer(read_json(Answer))
    return state_answer(site().table.now)


class Keeping(Struct, forbid_unknown_fields=True):
    keep: bool


@camera_requests.post("/keep")
def keep_pictures() -> Response:
    return state_answer(site().table.prefer(keep_pictures=read_json(Keeping).keep))


@camera_pages.get("/<any(this, last):deal>-deal.zip")
def pictures(deal: str) -> Response:
    camera, table = _camera(), site().table
    game = export_match(site().store, table.now.stored.id) if table.now.stored else ""
    with ExitStack() as on_failure:
        try:
            file = on_failure.enter_context(tempfile.TemporaryFile(dir=site().store.folder.path))
            if not camera.write_pictures(file, game, deal == "this"):
                return make_response(
                    render_template("error.html", message=_("No pictures have been kept of that deal.")), 404
                )
        except OSError as error:
            raise StorageFailure(NOT_SAVED, detail=error.strerror) from None
        on_failure.pop_all()
    file.seek(0)
    return send_file(file, "application/zip", as_attachment=True, download_name=f"{deal}-deal.zip")


def _camera() -> Camera:
    return site().camera or abort(404)
