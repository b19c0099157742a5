"""Where a deal begins and ends on the table. A thing belongs to the deal in whose time it came."""

from collections.abc import Collection, Iterator, Sequence
from math import inf

from cribpi.camera.accounts import Account
from cribpi.camera.events import ONE_LAYOUT
from cribpi.camera.things import Thing
from cribpi.rules import actions as do
from cribpi.rules.cards import Card

SWEPT = 6.0  # seconds with no card in view: longer than anybody holds the starter, and shorter than dealing
GATHERING = 3.0  # seconds after the last deal's cards were in view, in which one is still being gathered
LAYING_OUT, A_HAND = 2.5, 3  # so many cards within so many seconds are being shown, and not played


class Boundary:
    """It is in one of three states, and only the events below move it on.

    Gathering: the last deal's cards are still out, until the table is bare or there is a starter.
    Playing: every card that comes is this deal's.
    Cleared: the table has been bare since the play began, so later cards wait until it is known whose they are.
    """

    def __init__(self) -> None:
        self.began = self._last_deal_began = self._same_deal_until = self._old_cards_at = -inf
        self._bare_since = inf
        self._old_cards: set[Card] = set()  # while gathering
        self._sweeps: list[float] = []  # once cleared
        self._is_next_deal = False  # whatever came after the first sweep

    @property
    def is_cleared(self) -> bool:
        return bool(self._sweeps)

    def is_bare(self, now: float) -> bool:
        return now - self._bare_since >= SWEPT

    def begin_game(self, old_cards: Collection[Card], now: float) -> None:
        """Nothing that came before a game was started is part of it."""
        self._sweeps = []
        self.begin_deal(old_cards, now)

    def begin_deal(self, old_cards: Collection[Card], now: float) -> None:
        """If nobody has said whose the waiting cards are, only those since the last sweep are the new deal's."""
        began = self._sweeps[0 if self._is_next_deal else -1] if self._sweeps else now
        self._last_deal_began, self.began = self.began, began
        self._old_cards = set() if self._sweeps else set(old_cards)
        self._sweeps, self._is_next_deal = [], False

    def settle(self, first: Thing, is_next_deal: bool) -> None:
        """Says whose cards came after the sweep, from `first` on."""
        self._is_next_deal = is_next_deal
        if not is_next_deal:
            self._same_deal_until, self._sweeps = first.arrived, []

    def lose_sight(self, now: float) -> None:
        """A table that cannot be seen is not bare for that."""
        self._bare_since = inf
        if not self._sweeps:
            self._same_deal_until = now

    def leftovers(self, reported: Sequence[Thing], has_starter: bool, now: float) -> list[Thing]:
        """Takes a look, and returns the last deal's cards that have been moved in the gathering."""
        # What has lain there for a whole deal is a pattern in the cloth, or a card that nobody will gather.
        recent = (each for each in reported if each.left is None and each.arrived > self._last_deal_began)
        in_view = [each for each in recent if each.is_a_card]
        if has_starter or self.is_bare(now):
            self._old_cards = set()
        self._bare_since = inf if in_view else min(self._bare_since, now)
        if sum(each.sure and each.card in self._old_cards for each in in_view) > 1:  # one may be the starter
            self._old_cards_at = now
        return [
            each for each in reported if each.card in self._old_cards and now - self._old_cards_at < GATHERING
        ]

    def divide(
        self, things: Sequence[Thing], best: Account | None, now: float
    ) -> tuple[list[Thing], list[Thing]]:
        """Returns this deal's things, and the cards that wait because they came after the table was cleared."""
        self._sweeps = list(self._find_sweeps(things, best, now)) if best else []
        if not best or not self._sweeps:
            return list(things), []
        later = [each for each in things if each.names and each.arrived > self._sweeps[0]]
        if _is_the_show([each for each in later if each.arrived <= [*self._sweeps, inf][1]], best):
            self.settle(later[0], is_next_deal=False)
            return self.divide(things, best, now)
        self._is_next_deal = best.is_complete
        return [each for each in things if each.arrived <= self._sweeps[0]], later

    def _find_sweeps(self, things: Sequence[Thing], best: Account, now: float) -> Iterator[float]:
        """The times since the lead at which the table was cleared. A faint thing counts if the deal has a place for it."""
        placed = {each.thing: each.action for each in best.placed}
        played = [each.arrived for each in things if isinstance(placed.get(each.id), do.Play | do.HandCard)]
        last = max(min(played, default=inf), self._same_deal_until)
        cards = (each for each in things if each.is_a_card or each.id in placed)
        for thing in sorted(cards, key=lambda each: each.arrived):
            if thing.arrived - last >= SWEPT and not thing.found:
                yield last
            last = max(last, now if thing.left is None else thing.left)
        if now - last >= SWEPT:
            yield last


def _is_the_show(cards: Sequence[Thing], best: Account) -> bool:
    """Whether they are this deal's hands or crib, laid out. A new starter and lead may both have been in it too."""
    known = [each for each in cards if each.card and best.index_of(each.card) is not None]
    is_at_once = len(cards) >= A_HAND and cards[A_HAND - 1].arrived - cards[0].arrived < LAYING_OUT
    if best.is_complete:
        return is_at_once and len(known) == len(cards)
    is_a_pair = len(known) >= 2 and known[1].arrived - known[0].arrived <= ONE_LAYOUT
    return is_at_once or (len(known) >= len(cards) - 1 and (is_a_pair or len(known) >= A_HAND))
