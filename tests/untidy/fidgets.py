"""What people do at a table besides playing. None of it should change the score."""

from math import copysign

import cv2
import numpy as np

from cribpi.rules import actions as do
from cribpi.rules.cards import JACK
from cribpi_bridge.simulated_table import drawn_deck
from tests.untidy.acting import PACK, Acting
from tests.untidy.card_mishaps import InThePlay
from tests.untidy.stage import direction


class CountedByPushing(Acting):
    """Cards of a hand are pushed forward in twos and threes as it is counted, and drawn back."""

    @staticmethod
    def candidates(plan):
        return plan.of(do.ShowHand)

    def show_hand(self, step):
        super().show_hand(step)
        if step is not self.chosen:
            return
        seat = step.action.seat
        right, down = direction(seat, len(self.order))
        self.wait(0.5, 1.5)
        for _ in range(self.random.randint(2, 4)):
            cards = self.random.sample(self.on_table(seat), self.random.randint(2, 3))
            home = {each: self.stage.lying[each].spot for each in cards}
            push = self.random.uniform(50, 100)
            forward = {each: spot.moved(-right * push, -down * push) for each, spot in home.items()}
            self.stage.slide(seat, self.wait(0.6, 1), forward)
            back = {each: self.habits.astray(spot, 6) for each, spot in home.items()}
            self.stage.slide(seat, self.wait(1.2, 2.2), back)
        self.wait(0.5, 1)


class NextCardPeeked(Acting):
    """After the crib, somebody turns up the card that would have been the starter with another cut."""

    @staticmethod
    def candidates(plan):
        return plan.of(do.ShowCrib)

    def show_crib(self):
        super().show_crib()
        seat, pack = self.random.choice(self.order), self.stage.lying[PACK].spot
        self.stage.reach(seat, [(self.wait(2, 5), pack), (self.wait(0.3, 0.6), pack)])
        free = self.habits.beside_pack if self.habits.starter_on_pack else pack
        self.stage.bring(seat, self.wait(1.1, 1.4), {self.plan.pack[0]: self.habits.astray(free, 12)})


class PhonePutDown(InThePlay):
    """With its screen lit, and partly over cards that have been played. It is picked up a little later."""

    @staticmethod
    def candidates(plan):
        return plan.shown_plays

    def play(self, step):
        super().play(step)
        if step is self.chosen:
            seat = step.action.seat
            right, down = direction(seat, len(self.order))
            spot = self.habits.astray(self.habits.before(seat, -0.5).moved(-right * 30, -down * 30), 20)
            self.stage.bring(seat, self.wait(1.8, 3), {_phone: spot}, linger=0.3)

    def show(self):
        self.stage.take(self.chosen.action.seat, self.wait(1.5, 3), [_phone], 0.2)
        super().show()


def _phone():
    picture = drawn_deck.back()
    picture[..., :3] = 25
    picture[:, :35, 3] = picture[:, -35:, 3] = 0
    picture[20:-20, 45:-45, :3] = 235
    for row, text in enumerate(("9:41", "Mum", "See you", "at 7?")):
        cv2.putText(picture, text, (55, 70 + 65 * row), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (40, 40, 40, 255), 2)
    return picture


class Misdeal(Acting):
    """Once the starter is up, somebody finds a card too many. All is thrown in, and the same dealer deals again."""

    def turn_starter(self):
        # Not a jack, or people would argue about whether his heels stand.
        void = self.random.choice([each for each in self.plan.pack if each.rank != JACK])
        pack, due = self.stage.lying[PACK].spot, self.wait(1, 1.6)
        self.stage.reach(self.order[0], [(due, pack), (self.wait(0.2, 0.5), pack)])
        spot = self.habits.astray(pack if self.habits.starter_on_pack else self.habits.beside_pack, 9)
        self.stage.bring(self.dealer, self.wait(0.8, 1.2), {void: spot}, self.linger())
        self.wait(3, 8)
        self.sweep()
        self.wait(3, 6)
        self.deal_cards()
        super().turn_starter()
        self.deal.starter_due = due  # so that the void starter is not held against the deal before


class DealerShowsEarly(Acting):
    """The dealer's hand is spread before anybody else's, and lies there until its turn to be counted."""

    @staticmethod
    def candidates(plan):
        return [step for step in plan.of(do.ShowHand) if step.action.seat == plan.dealer]

    def gathers_together(self):
        return True

    def show_hand(self, step):
        if step is self.plan.of(do.ShowHand)[0]:
            cards = self.to_show(self.dealer)
            spots = {card: self.habits.before(self.dealer, at, len(cards)) for at, card in enumerate(cards)}
            self.lay_out(self.dealer, spots)
            self.wait(1, 4)
        if step is not self.chosen:
            super().show_hand(step)
            return
        for each in self.plan.of(do.HandCard | do.ShowHand):
            if each.action.seat == self.dealer:
                self.note(each.action)


class RoomForTea(Acting):
    """The pack and the starter are pushed aside in the play, and a mug is stood where they were."""

    @staticmethod
    def candidates(plan):
        return plan.shown_plays

    def play(self, step):
        super().play(step)
        if step is not self.chosen:
            return
        self.home = {key: self.stage.lying[key].spot for key in (PACK, self.plan.starter)}
        push = copysign(self.random.uniform(165, 200), self.habits.middle.x - self.habits.pack.x)
        aside = {key: self.habits.astray(spot.moved(push, 0), 8) for key, spot in self.home.items()}
        self.stage.slide(step.action.seat, self.wait(1.5, 2.5), aside, 0.7)
        freed = min(self.home.values(), key=lambda spot: spot.x * push)
        self.stage.bring(step.action.seat, self.wait(2, 3), {_mug: freed}, linger=0.4)

    def show_crib(self):
        if self.habits.crib_in_the_middle:  # where the pack now lies
            self.stage.take(self.chosen.action.seat, self.wait(0.5, 1), [_mug], 0.2)
            self.stage.slide(self.dealer, self.wait(1.2, 1.8), self.home, 0.7)
            self.wait(1.3, 1.8)
        super().show_crib()


def _mug():
    picture = np.zeros((400, 400, 4), np.uint8)
    china, tea = (238, 242, 244, 255), (70, 120, 170, 255)
    cv2.line(picture, (200, 200), (200, 370), china, 44, cv2.LINE_AA)
    for radius, colour in (145, china), (128, (195, 200, 205, 255)), (115, tea):
        cv2.circle(picture, (200, 200), radius, colour, cv2.FILLED, cv2.LINE_AA)
    return picture
