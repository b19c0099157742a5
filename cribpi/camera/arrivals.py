"""Which of the cards in view are new to this deal, in the order in which they came.

Each card occurs once in a deal. So one that is moved, covered, turned down or shown again is not new, and nor is
one that somebody tapped.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from cribpi.camera.sightings import Answer, Sighting
from cribpi.rules.cards import Card

DOUBT_FADES = 1.0  # seconds out of view, after which an unsure reading was only a passing shape
TAKEN_BACK = 4.0  # seconds out of view, after which a card that was undone may be played again


@dataclass
class Arrival:
    sighting: Sighting
    at: float
    seat: int | None = None  # once the table has said whose it is
    first: bool = False  # once the table has said that it came before the others of its moment


class Arrivals:
    def __init__(self, dealt_with: Iterable[Card] = ()) -> None:
        self.waiting: list[Arrival] = []
        self.last_entered: Arrival | None = None
        self._dealt_with = set(dealt_with)
        self._last_seen: dict[Card, float] = {}
        self._tapped: Counter[Card] = (
            Counter()
        )  # entries without a suit, or misread, whose real card has been seen
        self._dismissed: set[Card] = set()

    def update(self, in_view: Sequence[Sighting], entered: Sequence[Card], now: float) -> None:
        for sighting in in_view:
            self._note(sighting, entered, now)
        self.waiting = [
            each
            for each in self.waiting
            if each.sighting.sure or not self._gone(each.sighting.card, DOUBT_FADES, now)
        ]
        self._tapped &= Counter(entered)
        for card in (Counter(entered) - self._tapped).elements():
            if card not in self._dealt_with:
                self._match(card)
        if len(self._dealt_with) > len(entered):  # some were undone
            self._dealt_with -= {
                card for card in self._dealt_with if card not in entered and self._gone(card, TAKEN_BACK, now)
            }

    def entered(self, arrival: Arrival) -> None:
        self.waiting.remove(arrival)
        self._dealt_with.add(arrival.sighting.card)

    def put_back(self) -> None:
        if self.last_entered:
            self._dealt_with.discard(self.last_entered.sighting.card)
            self.waiting.insert(0, self.last_entered)

    def answer(self, answer: Answer) -> None:
        for arrival in self.waiting:
            if arrival.sighting.card is answer.about:
                if answer.card is not answer.about:
                    self._dismissed.add(answer.about)
                if answer.card:
                    arrival.sighting = replace(arrival.sighting, card=answer.card, sure=True)
                    arrival.seat = arrival.seat if answer.seat is None else answer.seat
                    arrival.first = arrival.first or answer.first
                else:
                    self.waiting.remove(arrival)
                return

    def _note(self, sighting: Sighting, entered: Sequence[Card], now: float) -> None:
        card = sighting.card
        if card in self._dismissed and self._gone(card, TAKEN_BACK, now) and sighting.sure:
            self._dismissed.remove(card)  # that misreading has gone, and this is the card itself
        self._last_seen[card] = now
        if card in self._dealt_with or card in self._dismissed or card in entered:
            return
        for arrival in self.waiting:
            known = arrival.sighting
            is_a_better_look = (
                not known.sure
                and (card in known.others or known.card in sighting.others)
                and _near(known, sighting)
            )
            if known.card is card or (is_a_better_look and self._last_seen[known.card] < now):
                if not known.sure:
                    arrival.sighting = sighting
                return
        self.waiting.append(Arrival(sighting, now))

    def _match(self, entry: Card) -> None:
        """Finds the waiting card that somebody has tapped."""
        same = [each for each in self.waiting if _could_be(each.sighting.card, entry)]
        perhaps = [
            each
            for each in self.waiting
            if not each.sighting.sure and any(_could_be(other, entry) for other in each.sighting.others)
        ]
        for arrival in [*same, *perhaps][:1]:
            self.entered(arrival)
            if arrival.sighting.card is not entry:
                self._tapped[entry] += 1

    def _gone(self, card: Card, seconds: float, now: float) -> bool:
        return now - self._last_seen.setdefault(card, now) >= seconds


def _could_be(seen: Card, entry: Card) -> bool:
    return seen.rank == entry.rank and entry.suit in ("", seen.suit)


def _near(one: Sighting, other: Sighting) -> bool:
    return abs(one.x - other.x) < 0.15 and abs(one.y - other.y) < 0.25
