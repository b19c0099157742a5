"""Mishaps that people make with the cards, or with their phones."""

from itertools import pairwise

from cribpi.rules import actions as do
from cribpi.rules import engine
from cribpi.rules.cards import DECK, card
from tests.untidy.acting import Acting
from tests.untidy.script import Landing, Tap
from tests.untidy.stage import HEIGHT, WIDTH, direction


class InThePlay(Acting):
    @staticmethod
    def candidates(plan):
        return plan.plays


class Covered(Acting):
    """A hand stays on the card until its owner's next lands on top of it, or it is turned down."""

    hidden = None

    @staticmethod
    def candidates(plan):
        return plan.shown_plays

    def play(self, step):
        action = step.action
        if step is self.chosen:
            self.now += self.pause(step)
            self.hidden, self.hidden_at = self.spot_for(step), self.now
            self.stage.bring(action.seat, self.now, {action.card: self.hidden}, linger=0)
            self.deal.landings[action] = Landing(self.now, self.now)
            self.note(action)
            return
        super().play(step)
        if self.hidden and action.seat == self.chosen.action.seat:
            self._lift_hand(self.deal.landings[action].at)

    def spot_for(self, step):
        if self.hidden and step.action.seat == self.chosen.action.seat:
            return self.habits.astray(self.hidden, 1.5)
        return super().spot_for(step)

    def end_count(self):
        self._turn_it_down()
        super().end_count()

    def show(self):
        self._turn_it_down()
        super().show()

    def _turn_it_down(self):
        if self.hidden:
            self.stage.turn_down(self.chosen.action.seat, self.wait(0.3, 0.8), [self.chosen.action.card])
            self._lift_hand(self.now)

    def _lift_hand(self, at):
        path = [(self.hidden_at + self.random.uniform(0, 0.25), self.hidden), (at, self.hidden)]
        self.stage.reach(self.chosen.action.seat, path, is_flat=True)
        self.hidden = None


class TakenBack(Acting):
    @staticmethod
    def candidates(plan):
        return [step for step in plan.plays if _other_cards(plan, step)]

    def play(self, step):
        if step is self.chosen:
            seat, other = step.action.seat, self.random.choice(_other_cards(self.plan, step))
            self.now += self.pause(step)
            self.stage.bring(seat, self.now, {other: self.spot_for(step)})
            self.stage.take(seat, self.wait(1.3, 4), [other], 0.15)
        super().play(step)


def _other_cards(plan, step):
    """That could have been played instead. Nobody takes back a card that wins."""
    seat = step.action.seat
    return [
        each
        for each in plan.fitting(step.before, seat)
        if each is not step.action.card and engine.apply(step.before, do.Play(seat, each))[0].phase != "over"
    ]


class CutForDeal(Acting):
    """The lowest card deals, and here that is the dealer whom the set-up names."""

    opens_game = True

    def begin(self):
        super().begin()
        lowest, *others = sorted(self.random.sample(range(1, 14), len(self.order)))
        self.random.shuffle(others)
        ranks = dict(zip(self.order, [*others, lowest], strict=True))
        cuts = {seat: self.random.choice([c for c in DECK if c.rank == ranks[seat]]) for seat in self.order}
        for seat in self.random.sample(self.order, len(self.order)):
            spot = self.habits.astray(self.habits.before(seat, 1.5), 20)
            self.stage.bring(seat, self.wait(0.6, 2.5), {cuts[seat]: spot}, self.linger())
        for step in self.plan.of(do.SetDealer):
            self.note(step.action)
        self.wait(2, 4)
        self.sweep()
        self.wait(1, 3)


class CutLost(CutForDeal):
    @staticmethod
    def winner_of_cut(setup, random):
        return random.choice(setup.round_from(setup.dealer)[:-1])


class Dropped(Acting):
    """It goes into its player's hand, or back into the pack."""

    def begin(self):
        super().begin()
        self.slips_at = self.random.randrange(4 * len(self.order))

    def after_dealing_to(self, seat, index):
        if index == self.slips_at:
            is_kept = self.random.random() < 0.5
            dropped = self.random.choice(self.plan.hands[seat] if is_kept else self.plan.pack)
            near = self.random.choice((self.habits.middle, self.habits.before(seat, 3)))
            start, end = self.stage.away(self.dealer, near), self.habits.astray(near, 45)
            self.stage.toss(self.wait(0.3, 0.4), dropped, start, end, face=dropped)
            self.stage.take(seat if is_kept else self.dealer, self.wait(1.2, 4), [dropped], 0.15)
            self.wait(0.7, 1.2)


class HabitTap(InThePlay):
    def finish(self, leaves_cards_out):
        super().finish(leaves_cards_out)
        action = self.chosen.action
        at = min(self.deal.landings[action].at + self.random.uniform(0, 15), self.deal.ended - 0.5)
        self.deal.taps.append(Tap(at, card(action.card.rank), action.seat))


class StarterPickedUp(Acting):
    """It is laid out with a hand, and put back once that is counted."""

    @staticmethod
    def candidates(plan):
        return plan.of(do.ShowHand)

    def to_show(self, seat):
        cards = super().to_show(seat)
        if seat == self.chosen.action.seat:
            self.stage.take(seat, self.wait(0.5, 1), [self.plan.starter], 0.15)
            self.wait(1, 4)
            cards.insert(self.random.randint(0, len(cards)), self.plan.starter)
        return cards

    def show_hand(self, step):
        super().show_hand(step)
        if step is self.chosen:
            self.stage.take(step.action.seat, self.wait(3, 6), [self.plan.starter], 0.15)
            spot = self.habits.astray(self.starter_spot, 12)
            self.stage.bring(step.action.seat, self.wait(1.3, 2), {self.plan.starter: spot})


class Rematch(Acting):
    opens_game = finds_cards_out = True

    def begin(self):
        self.wait(2, 10)
        self.sweep()
        super().begin()


class SharedPile(Acting):
    @staticmethod
    def candidates(plan):
        return plan.plays[1:]

    def spot_for(self, step):
        spot = self.habits.astray(self.habits.middle, 32 if len(self.order) == 2 else 18)
        return spot.moved(0, 0, -360 * step.action.seat / len(self.order))

    def gathers_together(self):
        return True


class FastPlay(InThePlay):
    carrying = 0.3

    def pause(self, _step):
        return self.random.uniform(0.55, 1)

    def linger(self):
        return self.random.uniform(0.02, 0.1)


class Together(Acting):
    """Whose turn it was shows which came first."""

    @staticmethod
    def candidates(plan):
        return [
            second
            for first, second in pairwise(plan.of(do.Play | do.Pass))
            if first in plan.plays and second in plan.plays
            if first.action.seat != second.action.seat and not first.ends_count
        ]

    def play(self, step):
        if step is self.chosen:
            self.now = self.deal.truth[-1][0]
        super().play(step)

    def pause(self, step):
        return self.random.uniform(0, 0.15) if step is self.chosen else super().pause(step)


class HalfOut(Acting):
    @staticmethod
    def candidates(plan):
        return plan.shown_plays

    def spot_for(self, step):
        spot, view = super().spot_for(step), self.stage.view
        if step is not self.chosen:
            return spot
        right, down = direction(step.action.seat, len(self.order))
        while 0 < spot.x + view.x < WIDTH and 0 < spot.y + view.y < HEIGHT:
            spot = spot.moved(right * 3, down * 3)
        return self.habits.astray(spot, 12)


class Nudged(Acting):
    def play(self, step):
        super().play(step)
        if step is self.chosen:
            face_up = [key for key, piece in self.stage.lying.items() if piece.face]
            nudged = self.random.choice(face_up)
            shove = (self.random.uniform(12, 45) * self.random.choice((-1, 1)) for _ in range(3))
            spot = self.stage.lying[nudged].spot.moved(*shove)
            self.stage.slide(step.action.seat, self.wait(1.5, 2.5), {nudged: spot})
            self.wait(0.4, 0.6)

    @staticmethod
    def candidates(plan):
        return [step for step in plan.plays if step.after.phase != "over"]
