"""Where a deal begins and ends on the table. A detection belongs to the deal in whose time it came."""

from collections.abc import Collection, Iterator, Sequence
from math import inf

from cribpi.camera.detections import Detection, Point, distance
from cribpi.camera.events import LAYOUT_WIDTH, ONE_LAYOUT
from cribpi.camera.hypotheses import Hypothesis
from cribpi.camera.seats import SeatPlan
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
        self.began = self._last_bare = self._last_deal_began = self._same_deal_until = (
            self._old_cards_at
        ) = -inf
        self._bare_since = self._cleared_at = inf  # the second is for a clearing that was not seen as one
        self._old_cards: set[Card] = set()  # while gathering
        self._sweeps: list[float] = []  # once cleared
        self._is_next_deal = False  # whatever came after the first sweep
        self._is_new_game = False
        self.unclaimed: list[
            Detection
        ] = []  # new cards that were already out when the deal was begun by hand

    @property
    def is_cleared(self) -> bool:
        return bool(self._sweeps)

    def is_bare(self, now: float) -> bool:
        return now - self._bare_since >= SWEPT

    def awaits_gathering(self, now: float) -> bool:
        """Returns whether no card should count yet. The cards that were still in hand at the win are often thrown in."""
        return self._is_new_game and bool(self._old_cards) and now - self._old_cards_at < GATHERING

    def begin_deal(
        self,
        old_cards: Collection[Card],
        lying: Sequence[Detection],
        layout: SeatPlan,
        is_new_game: bool,
        now: float,
    ) -> None:
        """Starts a new deal.

        If nobody has said whose the waiting cards are, only those since the last sweep are the new deal's.
        """
        began = self._sweeps[0 if self._is_next_deal else -1] if self._sweeps and not is_new_game else now
        earlier = [each for each in lying if each.arrived <= began]
        self.unclaimed = self._opening_among(earlier, old_cards, layout)
        still_out = {each.card for each in earlier if each.card and each not in self.unclaimed}
        self._last_deal_began, self.began, self._is_new_game = self.began, began, is_new_game
        self._old_cards = set() if self._last_bare > began else {*old_cards, *still_out}
        self._sweeps, self._cleared_at, self._is_next_deal = [], inf, False

    def _opening_among(
        self, lying: Sequence[Detection], old_cards: Collection[Card], layout: SeatPlan
    ) -> list[Detection]:
        """Returns the cards that came to a bare table, beginning in the middle, if they are mostly not the last deal's."""
        since = self._last_bare - SWEPT if self._last_bare > self.began + SWEPT else inf
        cards = [each for each in lying if each.sure and (each.found or each.arrived > since)]
        cards.sort(key=lambda each: (each.arrived, layout.owner(each.place) is not None))
        is_new = 2 * sum(each.card in old_cards for each in cards) <= len(cards)
        return cards if cards and is_new and layout.owner(cards[0].place) is None else []

    def claim(self, are_this_deals: bool) -> None:
        """Says whether the cards that were already out count."""
        if are_this_deals and self.unclaimed:
            self.began = self.unclaimed[0].arrived - 0.01
        self.unclaimed = []

    def reopen_deal(self) -> None:
        """Goes back to the deal whose crib count was undone. The next deal's cards wait until it is counted again."""
        self._cleared_at = self.began

    def settle(self, first: Detection, is_next_deal: bool) -> None:
        """Says whose cards came after the sweep, from `first` on."""
        self._is_next_deal = is_next_deal
        if not is_next_deal:
            self._same_deal_until, self._sweeps, self._cleared_at = first.arrived, [], inf

    def lose_sight(self, now: float) -> None:
        """Notes that the table cannot be seen, which does not make it bare."""
        self._bare_since = inf
        if not self._sweeps:
            self._same_deal_until = now

    def leftovers(self, reported: Sequence[Detection], has_starter: bool, now: float) -> list[Detection]:
        """Takes a look, and returns the last deal's cards that have been moved in the gathering."""
        # What has lain there for a whole deal is a pattern in the cloth, or a card that nobody will gather.
        recent = (each for each in reported if each.left is None and each.arrived > self._last_deal_began)
        in_view = [each for each in recent if each.is_a_card]
        self.unclaimed = [
            each for each in self.unclaimed if not has_starter and any(each.id == one.id for one in in_view)
        ]
        self._last_bare = now if self.is_bare(now) else self._last_bare
        if has_starter or self.is_bare(now):
            self._old_cards = set()
        self._bare_since = inf if in_view else min(self._bare_since, now)
        if sum(each.sure and each.card in self._old_cards for each in in_view) > 1:  # one may be the starter
            self._old_cards_at = now
        if self.awaits_gathering(now):
            return list(reported)
        return [
            each for each in reported if each.card in self._old_cards and now - self._old_cards_at < GATHERING
        ]

    def divide(
        self, detections: Sequence[Detection], best: Hypothesis | None, now: float
    ) -> tuple[list[Detection], list[Detection]]:
        """Returns this deal's detections, and the cards that wait because they came after the table was cleared."""
        if best and (opened_at := _opening_taken_for_the_crib(best)) > self._same_deal_until:
            self._cleared_at = min(self._cleared_at, opened_at - 0.01)
        self._sweeps = sorted(
            {*(self._find_sweeps(detections, best, now) if best else ()), self._cleared_at} - {inf}
        )
        if not self._sweeps:
            return list(detections), []
        later = [each for each in detections if each.candidates and each.arrived > self._sweeps[0]]
        if best and _is_the_show([each for each in later if each.arrived <= [*self._sweeps, inf][1]], best):
            self.settle(later[0], is_next_deal=False)
            return self.divide(detections, best, now)
        self._is_next_deal = bool(best and best.is_complete)
        return [each for each in detections if each.arrived <= self._sweeps[0]], later

    def _find_sweeps(self, detections: Sequence[Detection], best: Hypothesis, now: float) -> Iterator[float]:
        """Yields the times since the lead at which the table was cleared.

        A faint detection counts if the deal has a place for it.
        """
        placed = {each.detection: each.action for each in best.placed}
        played = [
            each.arrived for each in detections if isinstance(placed.get(each.id), do.Play | do.HandCard)
        ]
        last = max(min(played, default=inf), self._same_deal_until)
        cards = (each for each in detections if each.is_a_card or each.id in placed)
        for detection in sorted(cards, key=lambda each: each.arrived):
            if detection.arrived - last >= SWEPT and not detection.found:
                yield last
            last = max(last, now if detection.left is None else detection.left)
        if now - last >= SWEPT:
            yield last


def _opening_taken_for_the_crib(best: Hypothesis) -> float:
    """Returns when the supposed crib's first card came, if its cards were laid in front of different players as a play is."""
    laid = [(each.at, each.place) for each in best.crib if each.at is not None and each.place]
    owners = {best.layout.owner(place) for _, place in laid} - {None}
    return laid[0][0] if len(owners) > 1 and not _lie_together([place for _, place in laid]) else -inf


def _lie_together(places: Sequence[Point]) -> bool:
    """Returns whether they make one row or heap."""
    row, rest = list(places[:1]), list(places[1:])
    while near := [one for one in rest if any(distance(one, other) < LAYOUT_WIDTH for other in row)]:
        row, rest = row + near, [one for one in rest if one not in near]
    return not rest


def _is_the_show(cards: Sequence[Detection], best: Hypothesis) -> bool:
    """Returns whether they are this deal's hands or crib, laid out.

    A new starter and lead may both have been in it too.
    """
    seen_as = {each.card: each.detection for each in best.placed}
    known = [each for each in cards if seen_as.get(each.card, each.id) != each.id]
    is_at_once = len(cards) >= A_HAND and cards[A_HAND - 1].arrived - cards[0].arrived < LAYING_OUT
    if best.is_complete:
        return is_at_once and len(known) == len(cards)
    is_at_once = is_at_once and _lie_together([each.place for each in cards[:A_HAND]])
    is_a_pair = len(known) >= 2 and known[1].arrived - known[0].arrived <= ONE_LAYOUT
    return is_at_once or (len(known) >= len(cards) - 1 and (is_a_pair or len(known) >= A_HAND))
