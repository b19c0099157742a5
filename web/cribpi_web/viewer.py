"""Who is looking at a page: their role, their seating and their language."""

import re
from dataclasses import replace
from typing import Literal, NamedTuple

from flask import Response

from cribpi.table.snapshot import Snapshot
from cribpi_web.http.cookies import remember
from cribpi_web.roles import Role

_CHOICE = re.compile("across|keeper|desk|watch|seat[0-3]|player[0-9]{1,9}")


class Seating(NamedTuple):
    kind: Literal["across", "keeper", "desk", "seat", "watch", "board"]
    seat: int | None = None  # with a phone each

    def __str__(self) -> str:
        return self.kind if self.seat is None else f"seat{self.seat}"


class Viewer(NamedTuple):
    role: Role
    seating: Seating
    language: str

    @property
    def has_joined(self) -> bool:
        return self.role > Role.STRANGER

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def plays(self) -> bool:
        return self.seating.kind not in ("watch", "board")


def viewer_of(snapshot: Snapshot, role: Role, choice: str, language: str) -> Viewer:
    """Returns the viewer. `choice` is the seating that the phone asked for, which may not suit this game or this role."""
    if role == Role.STRANGER and choice != "board":
        choice = "watch"
    return Viewer(role, seating_for(snapshot, choice), language)


def visible_to(role: Role, snapshot: Snapshot) -> Snapshot:
    """Returns the snapshot as this role may see it.

    A stranger is not told what a repair has lost, since that names past games.
    """
    if role > Role.STRANGER or not any(fault.losses for fault in snapshot.faults):
        return snapshot
    return replace(snapshot, faults=tuple(fault for fault in snapshot.faults if not fault.losses))


def player_in(choice: str) -> int | None:
    return int(choice.removeprefix("player")) if choice.startswith("player") else None


def seating_for(snapshot: Snapshot, choice: str) -> Seating:
    for kind in ("watch", "board", "keeper", "desk"):
        if choice == kind:
            return Seating(kind)
    if not snapshot.mode.has_real_cards:
        return Seating("keeper")
    players = _players(snapshot)
    for seat, player in enumerate(players):
        if choice in (f"seat{seat}", f"player{player}"):
            return Seating("seat", seat)
    return Seating("across" if len(players) == 2 else "keeper")


def is_seating(choice: str | None) -> bool:
    return bool(choice and _CHOICE.fullmatch(choice))


def by_player(snapshot: Snapshot, choice: str) -> str:
    """Turns a seat into its player, since a phone belongs to a person who may sit elsewhere in the next game."""
    players = {f"seat{seat}": f"player{player}" for seat, player in enumerate(_players(snapshot))}
    return players.get(choice, choice)


def keep_seating(response: Response, snapshot: Snapshot, choice: str) -> Response:
    return remember(response, "seating", by_player(snapshot, choice))


def _players(snapshot: Snapshot) -> tuple[int, ...]:
    return snapshot.stored.players if snapshot.stored else ()
