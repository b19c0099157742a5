"""The things of the deal in hand, with what people have said about them."""

from collections.abc import Iterable, Sequence
from math import inf

from msgspec.structs import replace

from cribpi.camera import costs
from cribpi.camera.boundary import Boundary
from cribpi.camera.things import Name, Thing, could_be
from cribpi.rules.cards import DECK, Card


class Belonging:
    def __init__(self, boundary: Boundary) -> None:
        self._boundary = boundary
        self._things: dict[int, Thing] = {}
        self._left_out: set[int] = set()
        self.pinned: dict[int, Card] = {}  # what people say that a thing is. The camera may supply its suit
        self._turned_again: Thing | None = None  # a thing of the last deal that may be this one's starter

    @property
    def things(self) -> list[Thing]:
        began = self._boundary.began
        return [
            each for each in self._things.values() if each.arrived > began and each.id not in self._left_out
        ]

    def update(self, reported: Sequence[Thing], has_starter: bool, now: float) -> None:
        if not has_starter:
            self._look_for_the_same_starter(reported, now)
        reported = [self._as_known(thing) for thing in reported]
        self.leave_out(thing.id for thing in self._boundary.leftovers(reported, has_starter, now))
        self._things |= {thing.id: thing for thing in reported}
        for unreported in self._things.keys() - {thing.id for thing in reported}:
            if (thing := self._things[unreported]).arrived <= self._boundary.began:
                del self._things[unreported]
                self._left_out.discard(unreported)
                self.pinned.pop(unreported, None)
            elif thing.left is None:  # the camera has stopped
                self._things[unreported] = replace(thing, left=now)

    def leave_out(self, ids: Iterable[int]) -> None:
        self._left_out.update(ids)

    def _look_for_the_same_starter(self, reported: Sequence[Thing], now: float) -> None:
        """Treats the last deal's card as a new starter if it reappears alone on a cleared table.

        The tracker takes it for one that was uncovered.
        """
        began = self._boundary.began
        for thing in reported:
            old = self._things.get(thing.id)
            if not old or old.arrived > began or old.left is None or thing.left is not None:
                continue
            if self._turned_again and self._turned_again.arrived > began:
                self._left_out.add(self._turned_again.id)
            elif self._boundary.is_bare(now):
                self._turned_again = self._things[old.id] = replace(old, arrived=now, found=False)
                self._left_out.discard(old.id)

    def _as_known(self, thing: Thing) -> Thing:
        """Returns the detection with its first time and place, and with its first candidates while it is beyond doubt, so that the search need not start again."""
        old = self._things.get(thing.id)
        if old and old.arrived != thing.arrived:
            thing = replace(thing, arrived=old.arrived, found=old.found)
        if thing.id in self.pinned:
            thing = replace(thing, names=_names_for(self.pinned[thing.id], thing), cardness=costs.FORGOTTEN)
        if old and old.card is thing.card and _is_beyond_doubt(old) and _is_beyond_doubt(thing):
            thing = replace(thing, names=old.names, cardness=old.cardness)
        return replace(thing, place=old.place) if old and old.names else thing


def _names_for(pinned: Card, thing: Thing) -> tuple[Name, ...]:
    read = [name for name in thing.names if could_be(name.card, pinned)]
    names = read or [Name(each, 0) for each in DECK if could_be(each, pinned)]
    return tuple(Name(name.card, name.cost - names[0].cost) for name in names)


def _is_beyond_doubt(thing: Thing) -> bool:
    return min(thing.cardness, *(name.cost for name in thing.names[1:]), inf) > costs.BEYOND_DOUBT
