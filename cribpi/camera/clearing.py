"""Whether the cards have been gathered up, which is how a table marks the end of a deal."""

from collections.abc import Collection

from cribpi.camera.sightings import could_be
from cribpi.rules.cards import Card
from cribpi.rules.game import Deal

BARE_SECONDS = 3.0  # longer than a hand covers a card
MANY = 4  # so many cards in view before a starter are left over, even if nobody remembers them


class Clearing:
    """For one deal. `left` are the cards that were in view when the last deal ended."""

    def __init__(self, last_deal: Collection[Card] = (), left: Collection[Card] = ()) -> None:
        self._last_deal, self._left = set(last_deal), set(left)
        self.is_ready = False  # the last deal's cards have gone
        self.was_swept = False  # this deal's have gone too, though it is not over
        self._last_card_at: float | None = None

    def carry_on(self) -> None:
        """The players say that it is still the same deal."""
        self.was_swept, self._last_card_at = False, None

    def update(self, deal: Deal, cards: set[Card], saw_the_starter: bool, now: float) -> None:
        self._left &= cards
        if not self.is_ready:
            old = cards & self._last_deal - set(deal.seen)
            # One old card may be the new starter. After a tapped starter or a restart, a few may be this deal's.
            self.is_ready = (
                len(old) < MANY if deal.starter else not self._left and len(old) < 2 and len(cards) < MANY
            )
        if not saw_the_starter or any(could_be(card, deal.starter) for card in cards if deal.starter):
            self.was_swept, self._last_card_at = False, now
        elif cards:
            self._last_card_at = now
        elif self._last_card_at is not None and now - self._last_card_at >= BARE_SECONDS:
            self.was_swept = True
