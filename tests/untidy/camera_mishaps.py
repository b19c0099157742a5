"""Mishaps of the camera and the light. Each is over before the next deal, though a knocked camera stays so."""

from math import cos, dist, inf, sin, tau
from random import Random

import numpy as np

from cribpi.rules import actions as do
from cribpi.rules.cards import card
from tests.untidy.acting import Acting
from tests.untidy.card_mishaps import InThePlay
from tests.untidy.film import FRAMES_A_SECOND, camera_down
from tests.untidy.lens import ACROSS, DOWN, Tear
from tests.untidy.script import Tap
from tests.untidy.stage import HEIGHT, WIDTH, Spot, along


def swell(now, since, until, seconds):
    """From 0 to 1 in so many seconds after `since`, and back in as many before `until`."""
    return max(min((now - since) / seconds, (until - now) / seconds, 1), 0)


class Outage(Acting):
    """From the starter or a card of the play, for a few cards, each of which is tapped."""

    @staticmethod
    def candidates(plan):
        return plan.of(do.Starter | do.Play)

    def begin(self):
        super().begin()
        steps = self.candidates(self.plan)
        self.unseen = steps[steps.index(self.chosen) :][: self.random.randint(2, 5)]

    def turn_starter(self):
        super().turn_starter()
        self._tap(self.plan.of(do.Starter)[0], None)

    def play(self, step):
        super().play(step)
        self._tap(step, step.action.seat)

    def pause(self, step):
        return super().pause(step) + (step is self.chosen)  # so that the card before it was in view

    def _tap(self, step, seat):
        if step is self.chosen:
            self.since = self.deal.truth[-1][0] - 0.8
        if step in self.unseen:
            self.deal.taps.append(Tap(self.wait(0.6, 1.5), card(step.action.card.rank), seat))
        if step is self.unseen[-1]:
            self.affect(self.since, self.wait(0.3, 2), camera_down)


class WholeDeal(Acting):
    """The picture is changed from before the dealing until the table is bare again."""

    def finish(self, leaves_cards_out):
        super().finish(leaves_cards_out)
        self.affect(self.deal.began + 0.5, self.deal.ended - 0.5, self.change)


class Mirrored(WholeDeal):
    """The camera starts afresh so, and is put right while it runs."""

    def finish(self, leaves_cards_out):
        super().finish(leaves_cards_out)
        self.affect(self.deal.began + 0.3, self.deal.began + 0.8, camera_down)

    def change(self, look, _now):
        return look._replace(is_mirrored=True)


class Torn(WholeDeal):
    def change(self, look, now):
        number = round(now * FRAMES_A_SECOND)
        if number % 4:
            return look
        random = Random(number)
        how = random.choice(("grey", "smeared", "slipped", "slipped"))
        return look._replace(tear=Tear(16 * random.randint(4, 40), how, 16 * random.randint(2, 78)))


class OutOfFocus(Acting):
    @staticmethod
    def candidates(plan):
        return plan.shown_plays

    def play(self, step):
        super().play(step)
        if step is self.chosen:
            since, until = self.deal.landings[step.action].at - 0.7, self.wait(2, 5)
            blur = self.random.uniform(2.5, 5)

            def change(look, now):
                return look._replace(blur=look.blur + blur * swell(now, since, until, 0.5))

            self.affect(since, until, change)


class LostFocus(InThePlay):
    """It hunts to and fro for a while, and is nearly sharp every few seconds."""

    def finish(self, leaves_cards_out):
        super().finish(leaves_cards_out)
        since = self.deal.landings[self.chosen.action].at - self.random.uniform(0, 2)
        until = min(since + self.random.uniform(10, 30), self.deal.ended)
        blur, period = self.random.uniform(1.5, 3), self.random.uniform(3, 6)

        def change(look, now):
            astray = 0.55 - 0.45 * cos(tau * (now - since) / period)
            return look._replace(blur=look.blur + blur * astray * swell(now, since, until, 0.7))

        self.affect(since, until, change)


class Bumped(InThePlay):
    def play(self, step):
        super().play(step)
        if step is not self.chosen:
            return
        old = new = self.stage.view
        while dist(old[:2], new[:2]) < 20:
            new = Spot(*(self.random.uniform(-most, most) for most in (45, 26, 1.5)))
        self.stage.view, at = new, self.now + self.random.uniform(0, 2)

        def change(look, now):
            shaking = max(1 - (now - at) / 0.9, 0)
            swing = shaking * sin((now - at) * 14)
            view = along([(at, old), (at + 0.25, new)], now).moved(12 * swing, 7 * swing)
            return look._replace(view=view, blur=look.blur + 2.5 * shaking)

        self.affect(at, inf, change)


class Lamplight(InThePlay):
    """The edge of a shadow crosses the table, and leaves it dim, orange and unevenly lit."""

    def finish(self, leaves_cards_out):
        super().finish(leaves_cards_out)
        random = self.random
        since, until = self.deal.landings[self.chosen.action].at - random.uniform(0, 3), self.deal.ended
        seconds, angle = random.choice((0.3, 2, 4, 6)), random.uniform(0, tau)
        distance = np.hypot(ACROSS - random.choice((0, WIDTH)), DOWN - random.uniform(0, HEIGHT)) / WIDTH
        colour = np.array([random.uniform(0.25, 0.5), random.uniform(0.62, 0.75), 1], np.float32)
        lamp = random.uniform(0.75, 1) * (1 - 0.4 * distance) * colour
        across = (ACROSS - WIDTH / 2) * cos(angle) + (DOWN - HEIGHT / 2) * sin(angle)

        def change(look, now):
            share = min((now - since) / seconds, (until - now) / 1.0, 1)
            lit = np.clip((1700 * (share - 0.5) - across) / 80 + 0.5, 0, 1)
            light = lamp if share == 1 else look.light + (lamp - look.light) * lit
            return look._replace(light=light, noise=look.noise + 3 * share, blur=look.blur + 0.4 * share)

        self.affect(since, until, change)


class Onlooker(InThePlay):
    """Somebody's shadow sways over a player's cards."""

    def finish(self, leaves_cards_out):
        super().finish(leaves_cards_out)
        since = self.deal.landings[self.chosen.action].at - self.random.uniform(0, 3)
        until = min(since + self.random.uniform(8, 20), self.deal.ended)
        spot, depth = self.habits.before(self.chosen.action.seat, 1.5), self.random.uniform(0.3, 0.5)

        def change(look, now):
            x, y = spot.x + 110 * sin(tau * now / 7), spot.y + 50 * cos(tau * now / 4.3)
            shade = np.clip((260 - np.hypot(ACROSS - x, DOWN - y)) / 70, 0, 1)
            return look._replace(light=look.light * (1 - depth * swell(now, since, until, 1) * shade))

        self.affect(since, until, change)


class DimmedBulb(InThePlay):
    """A dimmed lamp beats against the shutter, so that dark bands roll down the picture until it is turned up."""

    def finish(self, leaves_cards_out):
        super().finish(leaves_cards_out)
        random = self.random
        since = self.deal.landings[self.chosen.action].at - random.uniform(0, 3)
        until = min(since + random.uniform(15, 45), self.deal.ended)
        depth, rows, bands_a_second = (
            random.uniform(0.2, 0.4),
            random.uniform(170, 260),
            random.uniform(0.2, 1.2),
        )

        def change(look, now):
            bands = 0.5 + 0.5 * np.sin(tau * (DOWN / rows - bands_a_second * (now - since)))
            return look._replace(light=look.light * (1 - depth * swell(now, since, until, 0.7) * bands))

        self.affect(since, until, change)
