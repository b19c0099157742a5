"""Routes for past games, players and backups: see docs/api.md."""

import tempfile
from pathlib import Path
from typing import IO

from flask import Blueprint, Response, g, request, send_file

from cribpi.archive import records
from cribpi.rules.deals import Throw
from cribpi.rules.notation.files import LARGEST_FILE, read_file
from cribpi.storage.database import CannotCopy, serialise
from cribpi_web.access import guards
from cribpi_web.api import bodies
from cribpi_web.api.answers import json_answer, state_answer
from cribpi_web.api.bodies import read_json
from cribpi_web.api.spreadsheet import results_csv
from cribpi_web.site import site

archive_api = Blueprint("archive_api", __name__, url_prefix="/api")

CRIB_TYPE = "application/octet-stream"  # not text/plain, which another site's form could send


@archive_api.post("/matches/<int:match>/resume")
def resume(match: int) -> Response:
    return state_answer(site().table.resume(match, read_json(bodies.Resume).id))


@archive_api.post("/matches/<int:match>/throws")
def note_throw(match: int) -> Response:
    site().archive.note_throw(match, read_json(Throw))
    return json_answer({})


@archive_api.post("/matches/<int:match>/left-out")
def leave_out(match: int) -> Response:
    body = read_json(bodies.LeaveOut)
    site().archive.leave_out(match, body.game, body.left_out)
    return json_answer({})


@archive_api.post("/players/<int:player>/rename")
def rename(player: int) -> Response:
    site().archive.rename(player, read_json(bodies.Rename).name)
    return json_answer({})


@archive_api.post("/players/<int:player>/merge")
def merge(player: int) -> Response:
    site().archive.merge(player, read_json(bodies.Merge).into)
    return json_answer({})


@archive_api.get("/matches/<int:match>.crib")
def export_match(match: int) -> Response:
    return _download(Response(records.export_match(site().table, match)), f"match-{match}.crib")


@archive_api.get("/matches.crib")
def export_all() -> Response:
    return _download(Response(records.export_all(site().table)), "matches.crib")


@archive_api.get("/results.csv")
def export_results() -> Response:
    return _download(
        Response(results_csv(site().archive.everything(), g.language)), "results.csv", "text/csv"
    )


@archive_api.post("/import")
def import_file() -> Response:
    if request.mimetype != CRIB_TYPE:
        raise bodies.WrongType("not_crib")
    found = read_file(bodies.read_bytes(LARGEST_FILE), request.args.get("encoding"))
    return json_answer(records.import_records(site().table, found)._asdict())


@archive_api.get("/backup")
def backup() -> Response:
    guards.require_joined()
    site().table.require_open()
    try:
        copy = _copy_on_disk()
    except CannotCopy:
        return _download(
            Response(serialise(site().table.database)), "cribpi-backup.db", "application/vnd.sqlite3"
        )
    return _download(
        send_file(copy, "application/vnd.sqlite3"), "cribpi-backup.db", "application/vnd.sqlite3"
    )


def _copy_on_disk() -> IO[bytes]:
    with tempfile.TemporaryDirectory(dir=site().table.folder.path, ignore_cleanup_errors=True) as scratch:
        path = Path(scratch) / "backup"
        site().table.database.copy_to(path)
        return path.open("rb")


def _download(response: Response, name: str, mimetype: str = "text/plain") -> Response:
    response.mimetype = mimetype
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    response.headers["Cache-Control"] = "no-store"
    return response
