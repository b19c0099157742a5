"""What a phone is to the table. Its seating is what it asked for, and its view is what that means in this game."""

import re

from flask import Response

from cribpi.table.snapshot import Snapshot
from cribpi_web.http.cookies import remember

_SEATING = re.compile("across|keeper|desk|watch|seat[0-3]|player[0-9]{1,9}")


def is_seating(name: str | None) -> bool:
    return bool(name and _SEATING.fullmatch(name))


def by_player(snapshot: Snapshot, seating: str) -> str:
    """A phone belongs to a person, who may sit elsewhere in the next game."""
    return {f"seat{seat}": f"player{player}" for seat, player in enumerate(_players(snapshot))}.get(
        seating, seating
    )


def keep_seating(response: Response, snapshot: Snapshot, seating: str) -> Response:
    return remember(response, "seating", by_player(snapshot, seating))


def view_for(snapshot: Snapshot, seating: str, joined: bool) -> str:
    if seating in ("watch", "board"):
        return seating
    if not joined:
        return "watch"
    if seating in ("keeper", "desk"):
        return seating
    if snapshot.is_against_the_board:
        return "keeper"
    players = _players(snapshot)
    for seat, player in enumerate(players):
        if seating in (f"seat{seat}", f"player{player}"):
            return f"seat{seat}"
    return "across" if len(players) == 2 else "keeper"


def _players(snapshot: Snapshot) -> tuple[int, ...]:
    return snapshot.stored.players if snapshot.stored else ()
