"""The simulated camera's players: a random legal deal, as the movements of their hands."""

from collections.abc import Iterator
from math import cos, sin, tau
from random import Random
from typing import Literal, NamedTuple

from cribpi.rules import actions as do
from cribpi.rules import engine, play, show
from cribpi.rules.cards import DECK, Card
from cribpi.rules.game import CRIB_SIZE, Game, new_game
from cribpi.rules.pile import LIMIT
from cribpi.rules.setup import Setup

SIZE = WIDTH, HEIGHT = 1280, 720
CARD_HEIGHT = 150  # as from about 60 cm
CARRYING = 0.7  # seconds for a hand to reach the table, and as many to leave it


class CardSpot(NamedTuple):
    x: float
    y: float
    degrees: float = 0


class Gesture(NamedTuple):
    """At `at`, a hand from `seat` has reached the spots, and the cards lie there. A spot of None takes a card away."""

    at: float
    seat: int
    cards: dict[Card, CardSpot | None]
    kind: Literal["lay", "turn_down", "pass_over", "flash"] = "lay"
    action: do.GameAction | None = None  # what it means, for whoever checks the camera


def seat_direction(seat: int, seats: int) -> tuple[float, float]:
    return -sin(tau * seat / seats), cos(tau * seat / seats)


class ActedDeal:
    """`mishaps` are how often, from 0 to 1, each of the things that trouble a camera happens."""

    def __init__(self, setup: Setup, dealer: int, random: Random, mishaps: float = 0.15) -> None:
        self._random, self._mishaps, self._seats = random, mishaps, setup.seats
        self._game: Game = new_game(Setup(setup.players, dealer, variant=setup.variant), dealer)
        size = setup.rules.hand_size
        self._starter, *cards = random.sample(DECK, 1 + CRIB_SIZE + size * setup.seats)
        self._crib, self._hands = (
            cards[:CRIB_SIZE],
            [cards[CRIB_SIZE + size * seat :][:size] for seat in range(setup.seats)],
        )
        self._lying: dict[Card, CardSpot] = {}
        self.actions: list[do.GameAction] = []
        self.seconds = 1.0
        self.gestures = [*self._cut(), *self._play(), *self._show()]

    def _cut(self) -> Iterator[Gesture]:
        dealer = self._game.deal.dealer
        yield self._gesture(1.5, dealer, {self._random.choice(DECK): self._in_the_middle(0)}, "flash")
        yield self._laying(
            2.0, dealer, do.Starter(self._starter), self._in_the_middle(-1 if self._seats == 2 else 0)
        )

    def _play(self) -> Iterator[Gesture]:
        held, hurried = [list(hand) for hand in self._hands], False
        while self._game.phase == "play":
            seat, before = play.waiting(self._game)[0], self._game
            if fitting := [card for card in held[seat] if before.deal.count + card.value <= LIMIT]:
                held[seat].remove(card := self._random.choice(fitting))
                may_hurry = not hurried and before.deal.pile and seat != before.deal.last_player
                hurried = bool(may_hurry and self._happens(0.4))
                spot = self._before(seat, len(before.deal.hands[seat]))
                yield self._laying(
                    0 if hurried else self._random.uniform(1.8, 2.8), seat, do.Play(seat, card), spot
                )
            else:
                self._enter(do.Pass(seat))
            if self._game.phase == "play" and before.deal.pile and not self._game.deal.pile:
                played = {card: spot for card, spot in self._lying.items() if card is not self._starter}
                yield self._gesture(2.0, seat, {**played}, "turn_down")
            elif self._happens(0.5):
                yield self._gesture(1.8, seat, {self._starter: self._lying[self._starter]}, "pass_over")
                hurried = True
            elif self._happens(0.5) and (own := [card for card in self._hands[seat] if card in self._lying]):
                yield self._gesture(1.8, seat, {own[-1]: self._astray(self._lying[own[-1]], 10)})
                hurried = True

    def _show(self) -> Iterator[Gesture]:
        while self._game.deal.number == 1:
            hand = show.due(self._game)
            cards = self._crib if hand.crib else self._hands[hand.seat]
            if hand.crib:
                yield self._gesture(2.0, hand.seat, dict.fromkeys(self._hands[hand.seat]))
            else:
                yield self._gesture(2.0, hand.seat, dict.fromkeys(cards))
            yield self._gesture(
                2.0, hand.seat, {card: self._before(hand.seat, place) for place, card in enumerate(cards)}
            )
            for card in (card for card in cards if card not in hand.cards):
                self._enter(do.CribCard(card) if hand.crib else do.HandCard(hand.seat, card))
            self._enter(do.ShowCrib() if hand.crib else do.ShowHand(hand.seat))
        self.seconds += 2.0

    def _laying(self, wait: float, seat: int, action: do.Starter | do.Play, spot: CardSpot) -> Gesture:
        self._enter(action)
        return self._gesture(wait, seat, {action.card: spot})._replace(action=action)

    def _gesture(
        self,
        wait: float,
        seat: int,
        cards: dict[Card, CardSpot | None],
        kind: Literal["lay", "turn_down", "pass_over", "flash"] = "lay",
    ) -> Gesture:
        self.seconds += wait
        for card, spot in cards.items() if kind in ("lay", "turn_down") else ():
            self._lying.pop(card, None)
            if spot and kind == "lay":
                self._lying[card] = spot
        return Gesture(self.seconds, seat, cards, kind)

    def _enter(self, action: do.GameAction) -> None:
        self.actions.append(action)
        self._game = engine.apply(self._game, action)[0]

    def _before(self, seat: int, place: int) -> CardSpot:
        """Returns a spot in a row in front of the player, where each card lies over a part of the last."""
        right, down = seat_direction(seat, self._seats)
        along = (place - 1.5) * 0.45 * CARD_HEIGHT
        x, y = WIDTH / 2 + right * 430 + down * along, HEIGHT / 2 + down * 235 - right * along
        return self._astray(CardSpot(x, y, -360 * seat / self._seats), 6)

    def _in_the_middle(self, side: int) -> CardSpot:
        return self._astray(CardSpot(WIDTH / 2 + side * 330, HEIGHT / 2, self._random.uniform(0, 360)), 15)

    def _astray(self, spot: CardSpot, most: float) -> CardSpot:
        return CardSpot(*(part + self._random.uniform(-most, most) for part in spot))

    def _happens(self, share: float) -> bool:
        return self._random.random() < share * self._mishaps
