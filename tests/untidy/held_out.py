"""Kinds of mishap that are kept out of all tuning. Whoever tunes the camera should not read on."""

from itertools import takewhile
from math import cos, exp, sin, tau

import numpy as np

from cribpi.rules import actions as do
from tests.untidy.acting import CRIB, Acting
from tests.untidy.camera_mishaps import swell
from tests.untidy.card_mishaps import InThePlay
from tests.untidy.lens import ACROSS, DOWN
from tests.untidy.script import Landing


class RowPickedUp(Acting):
    """Somebody picks up the cards they have played, to see their whole hand, and lays them back."""

    @staticmethod
    def candidates(plan):
        # Within the first count, so that none of them has been turned down.
        steps = takewhile(
            lambda step: not step.ends_count and step.after.phase == "play", plan.of(do.Play | do.Pass)
        )
        return [step for step in steps if step in plan.plays and step.before.deal.hands[step.action.seat]]

    def play(self, step):
        super().play(step)
        if step is not self.chosen:
            return
        seat = step.action.seat
        cards = self.on_table(seat)
        self.stage.take(seat, self.wait(1.8, 3), cards)
        self.wait(2, 5)
        self.random.shuffle(cards)
        self.lay_out(seat, {card: self.habits.before(seat, at) for at, card in enumerate(cards)})
        self.wait(0.5, 1)


class Skimmed(InThePlay):
    """A card is flicked, and spins to the middle of the table. Its owner fetches it once it has been answered."""

    stray = None

    def play(self, step):
        if step is not self.chosen:
            super().play(step)
            self._fetch()
            return
        action, end = step.action, self.habits.astray(self.habits.middle, 30)
        self.now += self.pause(step)
        start, end = self.stage.away(action.seat, end), end.moved(0, 0, self.random.uniform(-150, 150))
        self.stage.toss(self.now, action.card, start, end, face=action.card)
        self.deal.landings[action] = Landing(self.now, self.now)
        self.note(action)
        self.stray = action

    def end_count(self):
        self._fetch()
        super().end_count()

    def show(self):
        self._fetch()
        super().show()

    def _fetch(self):
        if self.stray:
            home = {self.stray.card: self.spot_for(self.chosen)}
            self.stage.slide(self.stray.seat, self.wait(1.5, 2.5), home, 0.7)
            self.wait(1, 1.4)
            self.stray = None


class DiscardFaceUp(Acting):
    """The last card for the crib is put on it face up, and turned over when somebody says so."""

    @staticmethod
    def candidates(plan):
        return plan.steps if plan.game.setup.seats == 2 else []  # with more, the crib may be out of view

    def deal_cards(self):
        super().deal_cards()
        key, seat = (CRIB, self.dealer), self.random.choice(self.order)
        under = self.stage.lying.pop(key)
        spot = self.habits.astray(under.spot, 10)
        self.stage.toss(self.wait(1.2, 2), key, self.stage.away(seat, spot), spot, face=self.plan.crib[0])
        self.stage.reach(seat, [(self.now, spot), (self.now + 0.1, spot)], 0.3)
        self.stage.turn_down(seat, self.wait(2, 5), [key])
        under.until = self.now  # squared up with it, so that the two leave as one


class SunComesOut(InThePlay):
    """The panes of a window fall across the cards. The camera is dazzled, and then darkens all the rest."""

    def finish(self, leaves_cards_out):
        super().finish(leaves_cards_out)
        random = self.random
        since = self.deal.landings[self.chosen.action].at - random.uniform(0, 3)
        until = min(since + random.uniform(20, 50), self.deal.ended)
        spot, angle = self.habits.before(self.chosen.action.seat, 1.5), random.uniform(0, tau)
        right, down, panes = ACROSS - spot.x, DOWN - spot.y, 1
        for turn in angle, angle + 1.2:  # not square, since the sun is to one side
            from_bar = abs(right * cos(turn) + down * sin(turn) + random.uniform(-70, 70))
            panes = panes * np.clip(np.minimum(from_bar - 12, 300 - from_bar) / 12, 0, 1)
        sun = panes * random.uniform(0.9, 1.3) * np.array([0.8, 0.95, 1], np.float32)

        def change(look, now):
            share = swell(now, since, until, 1.5)
            exposure = 1 - 0.42 * share * (1 - exp(-(now - since) / 2))
            return look._replace(light=look.light * (1 + share * sun) * exposure)

        self.affect(since, until, change)


KINDS = (RowPickedUp, Skimmed, DiscardFaceUp, SunComesOut)
