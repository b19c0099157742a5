"""What people do at a table besides playing. None of it should change the score."""

import cv2

from cribpi.rules import actions as do
from cribpi_bridge.vision import drawn_deck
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
