"""Which things belong to the deal in hand, and which to the last one, the next one, or none."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from math import inf

from msgspec.structs import replace

from cribpi.camera import costs
from cribpi.camera.things import Name, Thing, could_be
from cribpi.rules.cards import DECK, Card

SWEPT = (
    6.0  # seconds with no card in view: longer than anybody holds the starter, and shorter than a deal takes
)
GATHERING = (
    3.0  # seconds after the last deal's cards were in view, in which one of them is still being gathered
)
FORGOTTEN_SECONDS = 60.0  # after a thing has left, by when the tracker no longer reports it


class Belonging:
    def __init__(self) -> None:
        self._things: dict[int, Thing] = {}
        self._left_out: set[int] = set()
        self._pinned: dict[int, Card] = {}
        self._old_cards: set[Card] = set()
        self._old_cards_at = self._same_deal_until = self._began = self._last_deal_began = -inf
        self._bare_since = inf
        self._turned_again: int | None = None  # a thing of the last deal that may be this one's starter

    @property
    def things(self) -> list[Thing]:
        return [thing for thing in self._things.values() if thing.id not in self._left_out]

    def update(self, reported: Sequence[Thing], has_starter: bool, now: float) -> None:
        if not has_starter:
            self._look_for_the_same_starter(reported, now)
        reported = [self._as_known(thing) for thing in reported]
        # What has lain there for a whole deal is a pattern in the cloth, or a card that nobody will gather.
        recent = (thing for thing in reported if thing.left is None and thing.arrived > self._last_deal_began)
        in_view = [thing for thing in recent if thing.is_a_card]
        if has_starter or now - self._bare_since >= SWEPT:
            self._old_cards = set()
        self._bare_since = inf if in_view else min(self._bare_since, now)
        still_out = sum(thing.sure and thing.card in self._old_cards for thing in in_view)
        if still_out > 1:  # one alone may be the new starter
            self._old_cards_at = now
        for thing in reported:
            if thing.card in self._old_cards and now - self._old_cards_at < GATHERING:
                self._left_out.add(thing.id)
            self._things[thing.id] = thing
        for unreported in self._things.keys() - {thing.id for thing in reported}:
            if self._things[unreported].left is None:  # the camera has stopped
                self._things[unreported] = replace(self._things[unreported], left=now)

    def leave_out(self, ids: Iterable[int]) -> None:
        self._left_out.update(ids)

    def pin(self, thing: int, card: Card) -> None:
        """If it has no suit, that is left to the camera."""
        self._pinned[thing] = card

    def is_pinned(self, thing: int) -> bool:
        return thing in self._pinned

    def unpin(self, thing: int) -> None:
        del self._pinned[thing]

    def begin_deal(self, old_cards: Collection[Card], after: float) -> None:
        """Only things that came `after` then can be the new deal's."""
        old = [thing for thing in self._things.values() if thing.arrived <= after]
        self._old_cards = {*old_cards, *(thing.card for thing in old if thing.card and thing.left is None)}
        self._left_out |= {thing.id for thing in old}
        forgotten = {
            thing.id for thing in old if thing.left is not None and thing.left < after - FORGOTTEN_SECONDS
        }
        self._left_out -= forgotten
        self._things = {id_: thing for id_, thing in self._things.items() if id_ not in forgotten}
        self._turned_again = None
        self._pinned, self._last_deal_began, self._began = {}, self._began, after if old else -inf

    def sweeps(self, since: float, placed: Collection[int | None], now: float) -> Iterator[float]:
        """The times after that at which the table was cleared. A faint thing counts if the deal has a place for it."""
        last = max(since, self._same_deal_until)
        cards = (each for each in self.things if each.is_a_card or each.id in placed)
        for thing in sorted(cards, key=lambda each: each.arrived):
            if thing.arrived - last >= SWEPT and not thing.found:
                yield last
            last = max(last, now if thing.left is None else thing.left)
        if now - last >= SWEPT:
            yield last

    def carry_on(self, now: float) -> None:
        """It is still the same deal, though the table was bare."""
        self._same_deal_until = now

    def lose_sight(self, now: float) -> None:
        self.update((), False, now)
        self._bare_since = inf

    def _look_for_the_same_starter(self, reported: Sequence[Thing], now: float) -> None:
        """To the tracker, the same card on the same spot has been uncovered. Alone on a cleared table, it is new."""
        for thing in reported:
            old = self._things.get(thing.id)
            if not old or old.arrived > self._began or old.left is None or thing.left is not None:
                continue
            if self._turned_again is not None:
                self._left_out.add(self._turned_again)
            elif now - self._bare_since >= SWEPT:
                self._turned_again, self._things[old.id] = old.id, replace(old, arrived=now, found=False)
                self._left_out.discard(old.id)

    def _as_known(self, thing: Thing) -> Thing:
        """Its time and first place stand, and so do its names while it is beyond doubt, so that the search need not start again."""
        old = self._things.get(thing.id)
        if old and old.arrived != thing.arrived:
            thing = replace(thing, arrived=old.arrived, found=old.found)
        if thing.id in self._pinned:
            thing = replace(thing, names=_names_for(self._pinned[thing.id], thing), cardness=costs.FORGOTTEN)
        if old and old.card is thing.card and _is_beyond_doubt(old) and _is_beyond_doubt(thing):
            thing = replace(thing, names=old.names, cardness=old.cardness)
        return replace(thing, place=old.place) if old and old.names else thing


def _names_for(pinned: Card, thing: Thing) -> tuple[Name, ...]:
    read = [name for name in thing.names if could_be(name.card, pinned)]
    names = read or [Name(each, 0) for each in DECK if could_be(each, pinned)]
    return tuple(Name(name.card, name.cost - names[0].cost) for name in names)


def _is_beyond_doubt(thing: Thing) -> bool:
    return min(thing.cardness, *(name.cost for name in thing.names[1:]), inf) > costs.BEYOND_DOUBT
