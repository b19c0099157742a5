"""Which player a phone belongs to, for their puzzle record and their next opponent."""

from flask import Response, request

from cribpi_web.http.cookies import remember
from cribpi_web.site import site


def own_player() -> int | None:
    """Returns the player that was chosen on this phone, or else the one whose seat it has at the table."""
    from_the_seat = request.cookies.get("seating", "").removeprefix("player")
    chosen = request.args.get("player", request.cookies.get("player", from_the_seat))
    return next((each for each in site().archive.names() if str(each) == chosen), None)


def keep_own_player(response: Response) -> Response:
    return (
        remember(response, "player", str(own_player() or "nobody")) if "player" in request.args else response
    )
