"""What truly happens in one deal: random legal cards, as far as the end of the deal or the game."""

from typing import NamedTuple

from cribpi.rules import actions as do
from cribpi.rules import engine, play, show
from cribpi.rules.cards import DECK
from cribpi.rules.game import CRIB_SIZE, Game
from cribpi.rules.pile import LIMIT


class Step(NamedTuple):
    action: do.GameAction
    before: Game
    after: Game

    @property
    def ends_count(self) -> bool:
        return not self.after.deal.pile


class Plan:
    def __init__(self, game, random, dealer=None):
        """`dealer` is whoever won a cut for the deal."""
        self.game, self.steps = game, []
        if dealer not in (None, game.deal.dealer):
            self._enter(do.SetDealer(dealer))
        self.dealer, size = self.game.deal.dealer, game.setup.rules.hand_size
        self.pack = random.sample(DECK, len(DECK))
        self.starter, self.crib = self.pack.pop(), [self.pack.pop() for _ in range(CRIB_SIZE)]
        self.hands = [[self.pack.pop() for _ in range(size)] for _ in range(game.setup.seats)]
        self._enter(do.Starter(self.starter))
        while self.game.phase == "play":
            self._play(random)
        while self.game.phase == "show":
            self._show()

    def of(self, kind) -> list[Step]:
        return [step for step in self.steps if isinstance(step.action, kind)]

    @property
    def plays(self) -> list[Step]:
        return self.of(do.Play)

    @property
    def shown_plays(self) -> list[Step]:
        """Those whose card turns up again in the show."""
        shown = {step.action.seat for step in self.of(do.ShowHand)}
        return [step for step in self.plays if step.action.seat in shown]

    def fitting(self, game, seat):
        held = (card for card in self.hands[seat] if card not in game.deal.hands[seat])
        return [card for card in held if game.deal.count + card.value <= LIMIT]

    def _play(self, random):
        seat = play.waiting(self.game)[0]
        fitting = self.fitting(self.game, seat)
        self._enter(do.Play(seat, random.choice(fitting)) if fitting else do.Pass(seat))

    def _show(self):
        hand = show.due(self.game)
        for card in self.crib if hand.crib else self.hands[hand.seat]:
            if card not in hand.cards:
                self._enter(do.CribCard(card) if hand.crib else do.HandCard(hand.seat, card))
        self._enter(do.ShowCrib() if hand.crib else do.ShowHand(hand.seat))

    def _enter(self, action):
        before, self.game = self.game, engine.apply(self.game, action)[0]
        self.steps.append(Step(action, before, self.game))
