"""Which of the cards in view are new to this deal, in the order in which they came.

Each card occurs once in a deal. So one that is moved, covered, turned down or shown again is not new, and nor is
one that somebody tapped.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from cribpi.camera.sightings import Answer, Sighting, could_be
from cribpi.rules.cards import Card

DOUBT_FADES = 1.0  # seconds out of view, after which an unsure reading was only a passing shape
TAKEN_BACK = 4.0  # seconds out of view, after which a card that was undone may be played again
SAME_AS_TAPPED = 8.0  # seconds after a tap, within which a card of that rank is the one that was meant


@dataclass
class Arrival:
    sighting: Sighting
    at: float
    asked: bool = False  # then it waits for its answer, even if it is turned down meanwhile
    like_tapped: Card | None = None  # an old entry that may be this card
    is_new: bool = False  # once the table has said so
    seat: int | None = None  # once the table has said whose it is
    first: bool = False  # once the table has said that it came before the others of its moment
    instead_of: Card | None = None  # once the table has said that this entry was a slip for it


class Arrivals:
    def __init__(self, dealt_with: Iterable[Card] = ()) -> None:
        self.waiting: list[Arrival] = []
        self.last_entered: Arrival | None = None
        self._dealt_with = set(dealt_with)
        self._last_seen: dict[Card, float] = {}
        self._entry_for: dict[Card, Card] = {}  # by real card, where its entry has no suit or another name
        self._unseen_since: dict[Card, float] = {}  # by entry
        self._laid: dict[Card, Sighting] = {}
        self._dismissed: dict[Card, Sighting] = {}

    def update(self, in_view: Sequence[Sighting], entered: Sequence[Card], now: float) -> None:
        for sighting in in_view:
            self._note(sighting, entered, now)
        self.waiting = [
            each
            for each in self.waiting
            if each.sighting.sure or each.asked or not self._gone(each.sighting.card, DOUBT_FADES, now)
        ]
        self._find_entries(entered, now)
        undone = (card for card in self._dealt_with if card not in entered and card not in self._entry_for)
        self._dealt_with -= {card for card in undone if self._gone(card, TAKEN_BACK, now)}

    def doubting(self, sighting: Sighting) -> Sighting:
        """In the play a card stays where it was laid, so an unsure reading of it elsewhere is of another."""
        laid = self._laid.get(sighting.card)
        if sighting.sure or not laid or not sighting.others or _near(laid, sighting):
            return sighting
        return replace(sighting, card=sighting.others[0], others=sighting.others[1:])

    def has_seen(self, entry: Card) -> bool:
        return entry in self._dealt_with or entry in self._entry_for.values()

    def entered(self, arrival: Arrival) -> None:
        self.waiting.remove(arrival)
        self._dealt_with.add(arrival.sighting.card)
        self._laid[arrival.sighting.card] = arrival.sighting

    def put_back(self) -> None:
        if self.last_entered:
            self._dealt_with.discard(self.last_entered.sighting.card)
            self.waiting.insert(0, self.last_entered)

    def answer(self, answer: Answer) -> None:
        arrival = next((each for each in self.waiting if each.sighting.card is answer.about), None)
        if not arrival:
            return
        if arrival.sighting.sure and arrival.like_tapped and not answer.card:
            self._pair(arrival, arrival.like_tapped)
            return
        if answer.card is not answer.about:
            self._dismissed[answer.about] = arrival.sighting
        if answer.card:
            arrival.is_new = arrival.sighting.sure
            arrival.sighting = replace(arrival.sighting, card=answer.card, sure=True)
            arrival.seat = arrival.seat if answer.seat is None else answer.seat
            arrival.first, arrival.instead_of = arrival.first or answer.first, answer.instead_of
        else:
            self.waiting.remove(arrival)

    def _note(self, sighting: Sighting, entered: Sequence[Card], now: float) -> None:
        card = sighting.card
        if (misread := self._dismissed.get(card)) and sighting.sure:
            is_elsewhere = not misread.sure and not sighting.lies_at(misread)
            if is_elsewhere or self._gone(card, TAKEN_BACK, now):  # so this is the card itself
                del self._dismissed[card]
        self._last_seen[card] = now
        if card in entered and all(each.sighting.card is not card for each in self.waiting):
            self._dealt_with.add(card)
        if card in self._dealt_with or card in self._dismissed:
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

    def _find_entries(self, entered: Sequence[Card], now: float) -> None:
        """Finds the waiting cards that somebody has tapped."""
        unseen = Counter(card for card in entered if card not in self._dealt_with)
        for card, entry in list(self._entry_for.items()):
            if unseen[entry]:
                unseen[entry] -= 1
            else:
                del self._entry_for[card]
        self._unseen_since = {entry: self._unseen_since.get(entry, now) for entry in +unseen}
        for arrival in self.waiting:
            arrival.like_tapped = None
        for entry in unseen.elements():
            old = [
                each
                for each in self.waiting
                if not each.is_new or each.sighting.card is entry or each.at < self._unseen_since[entry]
            ]
            same = [each for each in old if could_be(each.sighting.card, entry)]
            perhaps = [
                each
                for each in old
                if not each.sighting.sure and any(could_be(other, entry) for other in each.sighting.others)
            ]
            for arrival in [*same, *perhaps][:1]:
                if arrival.sighting.card is entry or arrival.at - self._unseen_since[entry] <= SAME_AS_TAPPED:
                    self._pair(arrival, entry)
                else:
                    arrival.like_tapped = entry

    def _pair(self, arrival: Arrival, entry: Card) -> None:
        self.entered(arrival)
        if arrival.sighting.card is not entry:
            self._entry_for[arrival.sighting.card] = entry

    def _gone(self, card: Card, seconds: float, now: float) -> bool:
        return now - self._last_seen.setdefault(card, now) >= seconds


def _near(one: Sighting, other: Sighting) -> bool:
    return abs(one.x - other.x) < 0.15 and abs(one.y - other.y) < 0.25
