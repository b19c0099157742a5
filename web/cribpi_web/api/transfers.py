"""Routes that move games in and out: exports, imports, backups and restores. See docs/api.md."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO

from flask import Response, g, request, send_file
from msgspec.structs import replace

from cribpi.archive import exporter
from cribpi.archive.import_summary import Imported
from cribpi.archive.importer import import_matches
from cribpi.notation.files import LARGEST_FILE, read_file
from cribpi.storage.database import CannotCopy, StorageFailure, not_saved
from cribpi.storage.error_codes import NOT_READ
from cribpi.table.notices import Notice
from cribpi.words.problems import Warnings
from cribpi_web.api.answers import json_answer, state_answer
from cribpi_web.api.spreadsheet import results_csv
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import takes_up_to, upload
from cribpi_web.roles import Role, allow
from cribpi_web.site import site

moving_api = JsonBlueprint("moving_api", __name__)

PIECES_A_TURN = 20


@moving_api.get("/api/matches/<int:match>.crib")
@allow(Role.GUEST)
def export_match(match: int) -> Response:
    return _download(Response(exporter.export_match(site().store, match)), f"match-{match}.crib")


@moving_api.get("/api/matches.crib")
@allow(Role.GUEST)
def export_all() -> Response:
    return _download(Response(_in_turns(exporter.export_all(site().store))), "matches.crib")


@moving_api.get("/api/results.csv")
@allow(Role.GUEST)
def export_results() -> Response:
    rows = results_csv(site().archive.everything(), g.language)
    return _download(Response(_in_turns(rows)), "results.csv", "text/csv")


@moving_api.post("/api/import")
@takes_up_to(LARGEST_FILE)
def import_file() -> Response:
    return json_answer(import_upload())


def import_upload() -> Imported:
    warnings = Warnings()
    done = import_matches(site().store, read_file(upload(), request.args.get("encoding"), warnings.add))
    return replace(done, warnings=warnings.sentences)


@moving_api.post("/api/restore")
@takes_up_to(sys.maxsize)  # a board's own backup always restores, so only the disk limits it
def restore() -> Response:
    backup = upload()

    def save(copy: Path) -> None:
        with copy.open("wb") as file:
            shutil.copyfileobj(backup, file)
        backup.close()  # which frees its room

    notice = restore_from(save)
    return json_answer({"say": notice.text}) if "say" in request.args else state_answer(site().table.now)


def restore_from(make_copy: Callable[[Path], None]) -> Notice:
    try:
        with _scratch() as scratch:
            make_copy(copy := Path(scratch) / "backup")
            site().store.restore(copy)
    except CannotCopy as error:
        raise not_saved(error) from None
    site().table.tell(notice := Notice("restored"))
    return notice


def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(dir=site().store.folder.in_scratch(), ignore_cleanup_errors=True)


@moving_api.get("/api/backup")
def backup() -> Response:
    try:
        copy = _copy_on_disk()
    except CannotCopy:
        return _download(Response(_copy_in_memory()), "cribpi-backup.db", "application/vnd.sqlite3")
    return _download(
        send_file(copy, "application/vnd.sqlite3"), "cribpi-backup.db", "application/vnd.sqlite3"
    )


def _copy_on_disk() -> IO[bytes]:
    with _scratch() as scratch:
        path = Path(scratch) / "backup"
        site().store.back_up_to(path)
        return path.open("rb")


def _copy_in_memory() -> bytes:
    try:
        return site().store.backup_in_memory()
    except CannotCopy as error:
        raise StorageFailure(NOT_READ, detail=str(error)) from None


def _download(response: Response, name: str, mimetype: str = "text/plain") -> Response:
    response.mimetype = mimetype
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    response.headers["Cache-Control"] = "no-store"
    return response


def _in_turns(pieces: Iterable[str]) -> Iterator[str]:
    """Makes a long download a few pieces at a time, and sends them between its turns in the request queue."""
    turns, rest = site().turns, iter(pieces)

    def batches() -> Iterator[str]:
        while True:
            with turns.lock:
                batch = list(islice(rest, PIECES_A_TURN))
            if not batch:
                return
            yield "".join(batch)

    return batches()
