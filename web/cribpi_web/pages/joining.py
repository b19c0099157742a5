"""The pages for joining the table and inviting others."""

from math import ceil
from urllib.parse import urlencode

from flask import Blueprint, Response, make_response, render_template, request

from cribpi_web.access import guards, phone_keys
from cribpi_web.access.label import hotspot_code
from cribpi_web.roles import Role, allow
from cribpi_web.site import site
from cribpi_web.viewer import by_player, is_seating, keep_seating

joining_pages = Blueprint("joining_pages", __name__)


@joining_pages.get("/join")
@allow(Role.STRANGER)
def join_page() -> Response:
    admission, asked = site().admission, request.args
    is_for_the_evening = "invitation" in asked and "seating" not in asked and site().evenings.is_under_way()
    # The key leaves the address bar at once.
    response = Response(status=303, headers={"Location": "/evening" if is_for_the_evening else "/"})
    if is_seating(seating := asked.get("seating", "")):
        keep_seating(response, site().table.now, seating)
    if admission.is_board_key(asked.get("key", "")):
        return phone_keys.let_in(response, Role.OWNER, "key")
    if admission.is_invited(asked.get("invitation", "")):
        return phone_keys.let_in(response, Role.GUEST, "invitation")
    # A guest who scans an old label is told so, rather than left to think that they are now an owner.
    if guards.role() >= (Role.OWNER if "key" in asked else Role.GUEST):
        return response
    is_old_link = "key" in asked or "invitation" in asked
    return make_response(phone_keys.how_to_join(is_old_link=is_old_link), 403 if is_old_link else 200)


@joining_pages.get("/invite")
@allow(Role.GUEST)
def invite() -> str:
    """Draws the invitation.

    A guest can offer a seat to a phone that has joined, but only an owner can let another phone in.
    """
    here, now, seat = site(), site().table.now, request.args.get("seat", type=int)
    players = now.names if now.mode.has_real_cards else ()
    seat, address = seat if seat in range(len(players)) else None, here.address.for_phones()
    is_owner = guards.role() == Role.OWNER
    invitation = here.admission.invite() if is_owner and not here.admission.open_to_all else None
    query = {"invitation": invitation.token} if invitation else {}
    if seat is not None:
        query["seating"] = by_player(now, f"seat{seat}")
    hotspot = here.wifi.hotspot if is_owner and here.wifi and here.wifi.status.state == "hotspot" else None
    return render_template(
        "invite.html",
        address=address,
        link=f"{address}/join?{urlencode(query)}".removesuffix("?"),
        invitation=invitation,
        news=_invitation_news(invitation.code) if invitation else "",
        lets_in=is_owner or here.admission.open_to_all,
        players=players,
        has_a_game=bool(now.game),
        seat=seat,
        hotspot=hotspot,
        hotspot_code=hotspot_code(hotspot),
    )


@joining_pages.get("/invite/news")
def invitation_news() -> str:
    """Reports on the invitation. It never makes one, so a page that is left open cannot keep the table open."""
    return _invitation_news(request.args.get("of", ""))


def _invitation_news(code: str) -> str:
    admission = site().admission
    invitation = admission.invitation
    if not invitation or invitation.code != code:
        return render_template("invitation_news.html", invitation=None)
    return render_template(
        "invitation_news.html",
        invitation=invitation,
        hours=ceil(invitation.seconds_left / 3600),
        phones=[
            each
            for each in admission.phones
            if each.way == "invitation" and each.number > invitation.phones_before
        ],
    )
