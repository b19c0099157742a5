"""A photo's cards, laid out for correcting. The photo is not kept."""

from collections.abc import Sequence

from flask import render_template, request

from cribpi.camera.detections import Sighting
from cribpi.camera.photo_cards import still_lacking
from cribpi.rules import actions as do
from cribpi.rules import show
from cribpi.rules.cards import DECK
from cribpi.rules.refusals import Failure, Refusal
from cribpi.table.error_codes import NO_GAME, NO_READER
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import takes_up_to, upload
from cribpi_web.pages.error_codes import NO_CARDS_SEEN
from cribpi_web.roles import Role, allow
from cribpi_web.site import site

photos = JsonBlueprint("photos", __name__, url_prefix="/camera")

LARGEST_UPLOAD = 8 * 1024 * 1024  # the page has scaled it down
COUNTER_CARDS = range(4, 7)


@photos.post("/photo")
@allow(Role.GUEST)
@takes_up_to(LARGEST_UPLOAD)
def read_photo() -> str:
    if not (read := site().read_photo):
        raise Failure(NO_READER)
    if not (found := read(upload().read())):
        raise Refusal(NO_CARDS_SEEN)
    if "counter" in request.args:
        return _render(found, found, COUNTER_CARDS)
    if (size := request.args.get("cards", 0, type=int)) in COUNTER_CARDS:
        return _render(found, found, range(size, size + 1))
    if not (game := site().table.now.game):
        raise Refusal(NO_GAME)
    game.expect("show")
    hand = show.due(game)
    action = do.CribCard(DECK[0]) if hand.crib else do.HandCard(hand.seat, DECK[0])
    return _render(found, still_lacking(game, found), range(hand.lacking, hand.lacking + 1), action)


def _render(
    found: Sequence[Sighting], offered: Sequence[Sighting], wanted: range, action: do.Action | None = None
) -> str:
    rows = [
        *offered,
        *[None] * max(wanted[0] - len(offered), 1 if len(wanted) > 1 and len(offered) < 5 else 0),
    ]
    return render_template("camera/photo.html", found=found, rows=rows, wanted=wanted, action=action)
