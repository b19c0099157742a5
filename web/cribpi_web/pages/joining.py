"""The pages for joining the table and inviting others."""

from flask import Blueprint, Response, make_response, render_template, request

from cribpi_web.access import guards
from cribpi_web.access.invitation import invitation
from cribpi_web.site import site
from cribpi_web.viewer import by_player, is_seating, keep_seating

joining_pages = Blueprint("joining_pages", __name__)


@joining_pages.get("/join")
def join_page() -> Response:
    admission, key = site().admission, request.args.get("key")
    by_link = key is not None and admission.opens(key)
    if not (by_link or guards.joined()):
        return make_response(
            render_template("join.html", admission=admission, old_link=key is not None), 403 if key else 200
        )
    response = Response(status=303, headers={"Location": "/"})  # the key leaves the address bar at once
    if is_seating(seating := request.args.get("seating", "")):
        keep_seating(response, site().table.now, seating)
    return guards.give_secret(response) if by_link and not admission.open_to_all else response


@joining_pages.get("/invite")
def invite() -> str:
    guards.require_joined()
    players, seat = site().table.now.names, request.args.get("seat", type=int)
    seat = seat if seat in range(len(players)) else None
    offered = invitation(site().admission, site().address.for_phones())
    seating = by_player(site().table.now, f"seat{seat}")
    link = offered.link + ("" if seat is None else f"{'&' if offered.code else '?'}seating={seating}")
    return render_template("invite.html", invitation=offered, link=link, players=players, seat=seat)
