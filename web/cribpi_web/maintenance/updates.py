"""The page from which an owner updates an installed board."""

import re
from itertools import groupby

from flask import Blueprint, Response, abort, render_template
from msgspec import Struct

from cribpi import __version__
from cribpi.board.updates import UpdateRequest, Updates, is_newer
from cribpi_web.api.answers import json_answer
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.site import site

update_pages = Blueprint("update_pages", __name__, url_prefix="/maintenance")
update_requests = JsonBlueprint("update_requests", __name__, url_prefix="/maintenance")


class UpdateBody(Struct, forbid_unknown_fields=True):
    to: UpdateRequest


@update_pages.get("/update")
def update() -> str:
    updates = _updates()
    # In this order, so that an update that has just ended is not misread.
    stage, outcome = updates.stage, updates.outcome
    return render_template(
        "maintenance/update.html",
        version=__version__,
        source=updates.source,
        stage=stage,
        outcome=outcome,
        is_available=is_newer(outcome.version, __version__),
        changes=[
            (kind, [text for _, text in lines])
            for kind, lines in groupby(_plain_lines(outcome.changes), lambda line: line[0])
        ],
    )


@update_requests.post("/update")
def ask() -> Response:
    _updates().request(read_json(UpdateBody).to)
    return json_answer({})


def _updates() -> Updates:
    return site().updates or abort(404)


def _plain_lines(changelog: str) -> list[tuple[bool, str]]:
    """Returns each heading or item as text, with whether it is a heading. A table's first row only names its columns."""
    text = re.sub(r"(?m)^\|.*\n\|[-| ]+$", "", changelog)
    text = re.sub(
        r"\[([^]]*)\]\([^)]*\)", r"\1", re.sub(r"\n +|[*`]", lambda found: " " * found[0].isspace(), text)
    )
    return [
        (line[0] == "#", line.strip("#-| ").replace(" | ", ": "))
        for line in text.splitlines()
        if line.strip()
    ]
