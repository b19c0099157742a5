"""Routes for past games, players and backups: see docs/api.md."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO

from flask import Blueprint, Response, g, request, send_file

from cribpi.archive import exporting
from cribpi.archive.importing import import_matches
from cribpi.rules.deals import Throw
from cribpi.rules.notation.files import LARGEST_FILE, read_file
from cribpi.storage.database import CannotCopy, StorageFailure
from cribpi.words.language import _
from cribpi_web.access import guards
from cribpi_web.api import bodies
from cribpi_web.api.answers import json_answer, state_answer
from cribpi_web.api.spreadsheet import results_csv
from cribpi_web.api.table import ask_before_replacing
from cribpi_web.http.reading import FILE_TYPE, WrongType, read_json, read_upload
from cribpi_web.site import site

archive_api = Blueprint("archive_api", __name__, url_prefix="/api")

PIECES_A_TURN = 20


@archive_api.post("/matches/<int:match>/resume")
def resume(match: int) -> Response:
    body, table = read_json(bodies.Resume), site().table
    with table.writing():
        if not table.now.stored or table.now.stored.id != match:
            ask_before_replacing(body)
        now = table.resume(match, body.id, body.revision)
    return state_answer(now)


@archive_api.post("/matches/<int:match>/delete")
def delete_match(match: int) -> Response:
    read_json(bodies.Nothing)
    site().archive.delete_match(match)
    return json_answer({})


@archive_api.post("/players/<int:player>/delete")
def delete_player(player: int) -> Response:
    read_json(bodies.Nothing)
    site().archive.delete_player(player)
    return json_answer({})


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
    return _download(Response(exporting.export_match(site().table, match)), f"match-{match}.crib")


@archive_api.get("/matches.crib")
def export_all() -> Response:
    return _download(Response(_in_turns(exporting.export_all(site().table))), "matches.crib")


@archive_api.get("/results.csv")
def export_results() -> Response:
    rows = results_csv(site().archive.everything(), g.language)
    return _download(Response(_in_turns(rows)), "results.csv", "text/csv")


@archive_api.post("/import")
def import_file() -> Response:
    found = read_file(read_upload(LARGEST_FILE), request.args.get("encoding"))
    done = import_matches(site().table, found)
    if "say" not in request.args:  # which a page asks for
        return json_answer(done)
    said = _(
        "Added: %(added)s. Brought up to date: %(updated)s. Already here: %(here)s. Players: %(players)s.",
        added=done.added, updated=done.updated, here=done.already_here, players=", ".join(done.players),
    )  # fmt: skip
    if done.differing:
        said += " " + _("Left as they are here, though the file differs: %(number)s.", number=done.differing)
    return json_answer({"say": said})


@archive_api.post("/restore")
def restore() -> Response:
    if request.mimetype != FILE_TYPE:
        raise WrongType("not_crib")
    try:
        with tempfile.TemporaryDirectory(dir=site().table.folder.path, ignore_cleanup_errors=True) as scratch:
            with (Path(scratch) / "backup").open("wb") as file:
                shutil.copyfileobj(request.stream, file)
            site().table.restore(Path(file.name))
    except CannotCopy as error:
        raise StorageFailure("not_saved", detail=str(error)) from None
    return state_answer(site().table.now)


@archive_api.get("/backup")
def backup() -> Response:
    guards.require_joined()
    try:
        copy = _copy_on_disk()
    except CannotCopy:
        return _download(
            Response(site().table.backup_in_memory()), "cribpi-backup.db", "application/vnd.sqlite3"
        )
    return _download(
        send_file(copy, "application/vnd.sqlite3"), "cribpi-backup.db", "application/vnd.sqlite3"
    )


def _copy_on_disk() -> IO[bytes]:
    with tempfile.TemporaryDirectory(dir=site().table.folder.path, ignore_cleanup_errors=True) as scratch:
        path = Path(scratch) / "backup"
        site().table.back_up_to(path)
        return path.open("rb")


def _download(response: Response, name: str, mimetype: str = "text/plain") -> Response:
    response.mimetype = mimetype
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    response.headers["Cache-Control"] = "no-store"
    return response


def _in_turns(pieces: Iterable[str]) -> Iterator[str]:
    """A long download is made a few pieces at a time, and sent between its turns."""
    turns, rest = site().turns, iter(pieces)

    def batches() -> Iterator[str]:
        while True:
            with turns.lock:
                batch = list(islice(rest, PIECES_A_TURN))
            if not batch:
                return
            yield "".join(batch)

    return batches()
