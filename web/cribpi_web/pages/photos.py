"""A photo's cards, laid out for correcting. The photo is not kept."""

from collections.abc import Sequence

from flask import Blueprint, render_template, request

from cribpi.camera.photographed import still_lacking
from cribpi.camera.things import Sighting
from cribpi.rules import actions as do
from cribpi.rules import show
from cribpi.rules.cards import DECK
from cribpi.rules.refusals import Failure, Refusal
from cribpi_web.http.reading import takes_up_to, upload
from cribpi_web.site import site

photos = Blueprint("photos", __name__, url_prefix="/camera")

LARGEST_UPLOAD = 8 * 1024 * 1024  # the page has scaled it down
COUNTER_CARDS = range(4, 7)


@photos.post("/photo")
@takes_up_to(LARGEST_UPLOAD)
def read_photo() -> str:
    if not (read := site().read_photo):
        raise Failure("no_reader")
    if not (found := read(upload().read())):
        raise Refusal("no_cards_seen")
    if "counter" in request.args:
        return _render(found, found, COUNTER_CARDS)
    if not (game := site().table.now.game):
        raise Refusal("no_game")
    game.expect("show")
    hand = show.due(game)
    action = do.CribCard(DECK[0]) if hand.crib else do.HandCard(hand.seat, DECK[0])
    return _render(found, still_lacking(game, found), range(hand.lacking, hand.lacking + 1), action)


def _render(
    found: Sequence[Sighting], offered: Sequence[Sighting], wanted: range, action: do.Action | None = None
) -> str:
    rows = [
        *offered,
        *[None] * max(wanted[0] - len(offered), 1 if action is None and len(offered) < 5 else 0),
    ]
    return render_template("camera/photo.html", found=found, rows=rows, wanted=wanted, action=action)
