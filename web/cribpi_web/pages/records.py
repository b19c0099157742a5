"""Changes to the records that only the pages make: importing with a summary, tallies, and putting things back."""

from flask import Blueprint, Response, render_template
from msgspec import Struct

from cribpi.archive import import_summary, restorables
from cribpi.notation.files import LARGEST_FILE
from cribpi.storage import backup_restore, format_4_upgrade
from cribpi_web.api.answers import json_answer
from cribpi_web.api.bodies import Nothing
from cribpi_web.api.transfers import import_upload, restore_from
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json, takes_up_to
from cribpi_web.site import site

record_pages = Blueprint("record_pages", __name__)
record_requests = JsonBlueprint("record_requests", __name__, url_prefix="/records")


class WinsOnWood(Struct, forbid_unknown_fields=True):
    players: tuple[int, ...]
    wins: tuple[int, ...]


@record_pages.get("/history/put-back")
def things_to_put_back() -> str:
    site().store.require_open()
    return render_template("history/put_back.html", items=restorables.items(site().store))


@record_requests.post("/import")
@takes_up_to(LARGEST_FILE)
def import_with_a_summary() -> Response:
    html = render_template("history/imported.html", done=import_upload(), summary=import_summary)
    return json_answer({"html": html})


@record_requests.post("/tally")
def set_tally() -> Response:
    body = read_json(WinsOnWood)
    site().archive.set_tally(body.players, body.wins)
    return json_answer({})


@record_requests.post("/upgrade-news/seen")
def dismiss_upgrade_news() -> Response:
    read_json(Nothing)
    with site().store.changing_records():
        format_4_upgrade.mark_told(site().store.database)
    return json_answer({})


@record_requests.post("/put-back/match/<uid>")
def put_back_match(uid: str) -> Response:
    read_json(Nothing)
    restorables.put_back_match(site().store, uid)
    return json_answer({})


@record_requests.post("/put-back/tally/<uid>")
def put_back_tally(uid: str) -> Response:
    read_json(Nothing)
    restorables.put_back_tally(site().store, uid)
    return json_answer({})


@record_requests.post("/put-back/games/<int:number>")
def put_back_games(number: int) -> Response:
    read_json(Nothing)
    folder = site().store.folder
    notice = restore_from(lambda copy: backup_restore.copy_set_aside(folder, number, copy))
    backup_restore.forget_set_aside(folder, number)  # what it replaces has been set aside in its turn
    return json_answer({"say": notice.text})
