"""One deal with no mishap, acted by hands. Each kind of mishap is a subclass that does one part differently."""

from math import dist

from cribpi.rules import actions as do
from cribpi.rules import show
from tests.untidy.script import Landing
from tests.untidy.stage import CARRYING, Effect

PATIENCE = 15.0  # seconds for which people wait for the board to agree that a game is over
PACK, CRIB = "pack", "crib"


class Acting:
    opens_game = False
    finds_cards_out = False
    idle_before = 0.0
    carrying = CARRYING

    def __init__(self, plan, deal, stage, habits, random):
        self.plan, self.deal, self.stage, self.habits, self.random = plan, deal, stage, habits, random
        self.now, self.dealer = deal.began, plan.dealer
        self.order = plan.game.setup.round_from(plan.dealer)
        self.chosen = random.choice(self.candidates(plan))

    @staticmethod
    def candidates(plan):
        """The steps at which the mishap could happen. With none, it does not suit the deal."""
        return plan.steps

    @staticmethod
    def winner_of_cut(_setup, _random):
        return None

    def act(self):
        self.begin()
        self.deal_cards()
        self.turn_starter()
        for step in self.plan.of(do.Play | do.Pass):
            if isinstance(step.action, do.Play):
                self.play(step)
            else:
                self.say_go(step)
            if step.ends_count and step.after.phase == "play":
                self.end_count()
        if self.plan.of(do.Show):
            self.show()

    def finish(self, leaves_cards_out):
        last, is_won = self.now, self.plan.game.phase == "over"
        if not leaves_cards_out:
            is_hasty = self.random.random() < 0.25
            self.wait(*((1, 2) if is_hasty else (3, 10)))
            self.sweep()
            self.after_sweep()
        self.now = self.deal.ended = max(self.now, last + PATIENCE * is_won)

    def begin(self):
        self.wait(1, 2)

    def deal_cards(self):
        stage, habits, seats = self.stage, self.habits, len(self.order)
        source = stage.away(self.dealer, habits.middle)
        each = self.plan.game.setup.rules.hand_size + (2 if seats == 2 else 1)
        dealt = {seat: [] for seat in self.order}
        for index, seat in enumerate(self.order * each):
            dealt[seat].append(key := f"dealt {index}")
            stage.toss(self.wait(0.22, 0.36), key, source, habits.astray(habits.before(seat, 1.5), 25))
            self.after_dealing_to(seat, index)
        stage.bring(self.dealer, self.wait(0.7, 1), {PACK: habits.astray(habits.pack, 8)}, face_up=False)
        for seat in self.order:
            stage.take(seat, self.now + self.random.uniform(0.2, 0.9), dealt[seat])
        self.wait(2, 3.5)
        for seat in self.order:
            spot = habits.astray(habits.crib_face_down(self.dealer), 10)
            stage.bring(seat, self.wait(0.4, 1.2), {(CRIB, seat): spot}, face_up=False)

    def after_dealing_to(self, seat, index):
        pass

    def turn_starter(self):
        pack, starter = self.stage.lying[PACK].spot, self.plan.starter
        self.stage.reach(self.order[0], [(self.wait(1, 1.6), pack), (self.wait(0.2, 0.5), pack)])
        self.deal.starter_due = self.now
        spot = pack if self.habits.starter_on_pack else self.habits.beside_pack
        self.starter_spot = self.habits.astray(spot, 9)
        self.stage.bring(self.dealer, self.wait(0.8, 1.2), {starter: self.starter_spot}, self.linger())
        self.note(do.Starter(starter))
        self.wait(0.5, 1.5)

    def play(self, step):
        action, linger = step.action, self.linger()
        self.now += self.pause(step)
        spots = {action.card: self.spot_for(step)}
        self.stage.bring(action.seat, self.now, spots, linger, carrying=self.carrying)
        self.deal.landings[action] = Landing(self.now, self.now + linger)
        self.note(action)
        self.now += max(linger - 0.3, 0)

    def pause(self, _step):
        return max(self.habits.pace * self.random.lognormvariate(-0.05, 0.3), 1.2)

    def linger(self):
        return self.random.uniform(*((0.6, 2.5) if self.random.random() < 0.08 else (0.05, 0.25)))

    def spot_for(self, step):
        seat = step.action.seat
        return self.habits.before(seat, len(step.before.deal.hands[seat]))

    def say_go(self, step):
        self.wait(0.7, 1.5)
        self.note(step.action)
        if step.after.phase == "over":
            self.deal.winning_go = self.wait(1.5, 2.5)

    def end_count(self):
        if self.habits.turns_down:
            self.wait(1.3, 2.5)
            for seat in self.order:
                face_up = [card for card in self.on_table(seat) if self.stage.lying[card].face]
                self.stage.turn_down(seat, self.now + self.random.uniform(0, 0.5), face_up)
            self.wait(0.8, 1.2)

    def show(self):
        self.wait(1.5, 3)
        if self.gathers_together():
            for seat in self.order:
                self.stage.take(seat, self.now + self.random.uniform(0, 0.8), self.on_table(seat))
            self.wait(1.3, 2)
        for step in self.plan.of(do.HandCard | do.CribCard | do.Show):
            if isinstance(step.action, do.ShowHand):
                self.show_hand(step)
            elif isinstance(step.action, do.ShowCrib):
                self.show_crib()
            if isinstance(step.action, do.Show) and step is not self.plan.steps[-1]:
                self.now += self.random.uniform(1.5, 3) + 0.6 * len(show.preview(step.before).scores)

    def gathers_together(self):
        return self.random.random() < 0.6

    def show_hand(self, step):
        seat = step.action.seat
        if lying := self.on_table(seat):
            self.stage.take(seat, self.wait(0.3, 0.8), lying)
            self.wait(1, 1.5)
        cards = self.to_show(seat)
        self.lay_out(seat, {card: self.habits.before(seat, at, len(cards)) for at, card in enumerate(cards)})
        for each in self.plan.of(do.HandCard):
            if each.action.seat == seat:
                self.note(each.action)
        self.note(step.action)

    def to_show(self, seat):
        return self.random.sample(self.plan.hands[seat], len(self.plan.hands[seat]))

    def show_crib(self):
        if not self.habits.crib_in_the_middle:
            self.stage.take(self.dealer, self.wait(0.2, 0.5), self.on_table(self.dealer))
            self.wait(0.8, 1.2)
        self.stage.take(self.dealer, self.wait(0.3, 0.6), [(CRIB, seat) for seat in self.order], 0.2)
        self.wait(0.8, 1.5)
        spots = {card: self.habits.crib_face_up(self.dealer, at) for at, card in enumerate(self.plan.crib)}
        for card, at in self.lay_out(self.dealer, spots).items():
            self.deal.truth.append((at, do.CribCard(card)))
        self.note(do.ShowCrib())

    def lay_out(self, seat, spots):
        """At once, or card by card. It gives the time at which each landed."""
        if self.random.random() < 0.55:
            self.stage.bring(seat, self.wait(0.6, 1), spots, linger := self.linger())
            landed = dict.fromkeys(spots, self.now)
            self.now += linger
            return landed
        landed = {}
        for card, spot in spots.items():
            landed[card] = self.wait(0.7, 1.3)
            self.stage.bring(seat, self.now, {card: spot}, carrying=0.33)
        return landed

    def sweep(self):
        """The next dealer gathers everything, in a few armfuls."""
        self.wait(0.5, 0.6)
        while lying := self.stage.lying:
            spot = lying[self.random.choice(list(lying))].spot
            near = [key for key, piece in lying.items() if dist(piece.spot[:2], spot[:2]) < 420]
            self.stage.take(self.order[0], self.now, near)
            self.wait(0.5, 1)
        self.wait(1, 2)

    def after_sweep(self):
        pass

    def on_table(self, seat):
        return [key for key in self.stage.lying if key in self.plan.hands[seat]]

    def wait(self, least, most):
        self.now += self.random.uniform(least, most)
        return self.now

    def note(self, action):
        self.deal.truth.append((self.now, action))

    def affect(self, since, until, change):
        self.stage.effects.append(Effect(since, until, change))
