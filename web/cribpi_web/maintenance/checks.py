"""The board's checks in plain words, and the report for whoever helps."""

from datetime import timedelta
from typing import NamedTuple, get_args

from flask import Blueprint, Response, render_template

from cribpi.board.condition import Check, Topic
from cribpi.words.language import N_, _, spoken
from cribpi_web.site import site

check_pages = Blueprint("check_pages", __name__, url_prefix="/maintenance")

# fmt: off
_WELL_OR_NOT: dict[Topic, tuple[str, str]] = {
    "lights": (N_("The computer is set up to drive the lights."), N_("The computer is not set up to drive the lights. Switch it off and on again, and check what is chosen under Parts.")),
    "display": (N_("The computer is set up for the score display."), N_("The port for the score display is switched off.")),
    "controls": (N_("The pins for buttons, dials and the buzzer are ready."), N_("The pins for buttons, dials and the buzzer cannot be used.")),
    "wifi": (N_("The Wi-Fi is set up well."), N_("The Wi-Fi may be slow, or the board’s own hotspot may not work.")),
    "camera": (N_("The camera is connected."), N_("The camera cannot be used. Switch the board off, and check the camera’s cable.")),
    "permissions": ("", N_("cribpi is not allowed to use some of its parts.")),
    "power": (N_("The power supply is strong enough."), N_("The power supply has been too weak. Use a stronger one or a shorter lead, or dim the lights.")),
    "heat": (N_("The board is cool enough, at %(figure)s."), N_("The board is too hot, at %(figure)s. Move it out of the sun, and uncover it.")),
    "space": (N_("There is room for more games: %(figure)s."), N_("The disk is nearly full, with %(figure)s left. Download a backup now.")),
}
# fmt: on


class Finding(NamedTuple):
    words: str
    failed: list[Check]


@check_pages.get("/checks")
def checks() -> str:
    from babel.dates import format_timedelta  # kept off the start-up path

    here, findings = site(), []
    found, age = (
        here.maintenance.checks(bool(here.board.simulator)),
        here.maintenance.seconds_since_a_backup(),
    )
    for topic in get_args(Topic):
        if own := [check for check in found if check.topic == topic]:
            failed = [check for check in own if check.fix]
            if not (failed or _WELL_OR_NOT[topic][0]):
                continue
            findings.append(Finding(_(_WELL_OR_NOT[topic][bool(failed)], figure=own[0].found), failed))
    ago = None if age is None else timedelta(seconds=-max(age, 1))
    return render_template(
        "maintenance/checks.html",
        failing=here.table.now.faults,
        findings=sorted(findings, key=lambda each: not each.failed),
        backed_up=ago and format_timedelta(ago, add_direction=True, locale=spoken()),
    )


@check_pages.get("/report.txt")
def report() -> Response:
    headers = {"Content-Disposition": 'attachment; filename="cribpi-report.txt"', "Cache-Control": "no-store"}
    return Response(
        site().maintenance.report(bool(site().board.simulator)), mimetype="text/plain", headers=headers
    )
