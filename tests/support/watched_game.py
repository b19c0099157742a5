"""Simulated players, the follower and a truthful person with a phone, on a clock that never waits."""

import time
from dataclasses import dataclass, field
from math import dist
from random import Random

from cribpi.camera.follower import Follower
from cribpi.camera.seats import Seats
from cribpi.camera.sightings import Answer, Question
from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules.rescoring import command_for
from cribpi_bridge.vision.virtual_players import CARD_HEIGHT, HEIGHT, WIDTH, Deal

FRAME = 1 / 6
NOTICED_AFTER = 3.0  # seconds after which a player taps a card that has not been called
LAST_COUNT = 15.0  # seconds that they wait for the crib to be pegged
TAPS_TO_OPEN_AND_CLOSE, TAPS_A_WRONG_CARD = 3, 3  # in the deal editor


@dataclass
class Tally:
    deals: int = 0
    cards: int = 0
    questions: list[str] = field(default_factory=list)
    taps: int = 0
    wrong: int = 0  # entered without a question
    delays: list[float] = field(
        default_factory=list
    )  # from a card landing to its entry, with that frame's work


def cards_in(actions):
    return [each for each in actions if isinstance(each, do.CardAction)]


class WatchedGame:
    """`eye` has `begin(deal, seats, now)`, and `in_view(now)`, which gives sightings."""

    def __init__(self, setup, seed, eye, tally, mishaps=0.15):
        self.setup, self.random, self.eye, self.tally, self.mishaps = setup, Random(seed), eye, tally, mishaps
        self.history = self.truth = histories.replay(setup, ())
        self.scores_as_watched = []  # after each deal, before anything is put right
        self.follower, self.now = Follower(Seats(setup.seats)), 0.0

    def play(self, most_deals=99):
        while self.truth.match.game.phase != "over" and self.truth.match.game.deal.number <= most_deals:
            self._play_deal()
        return self

    def _play_deal(self):
        game = self.truth.match.game
        deal, self.start = (
            Deal(self.setup, game.deal.dealer, self.random, self.mishaps),
            len(self.history.entries),
        )
        self.actions = []
        for action in deal.actions:
            if self.truth.match.game.phase != "over":
                self.truth = histories.apply(self.truth, action)
                self.actions.append(action)
        self.landed = {
            each.action: self.now + each.at for each in deal.gestures if each.action in self.actions
        }
        self.gestures, self.began = deal.gestures, self.now
        self.eye.begin(deal, self.setup.seats, self.now)
        end = self.now + deal.seconds
        while self.now < end + LAST_COUNT and not (self._is_done(game) and self.now >= end):
            self.now += FRAME
            self._frame_began = time.perf_counter()
            in_view = self.eye.in_view(self.now)
            if not self._is_done(game):
                self._follow(in_view, game)
        self.scores_as_watched.append(self.history.match.game.scores)
        self._put_right()
        self.tally.deals += 1
        self.tally.cards += len(cards_in(self.actions))

    def _is_done(self, before):
        game = self.history.match.game
        return game.phase == "over" or game.deal.number > before.deal.number

    def _entered(self):
        return cards_in(entry.action for entry in self.history.entries[self.start :])

    def _lacking(self):
        entered = {each.card for each in self._entered()}
        return [each for each in cards_in(self.actions) if each.card not in entered]

    def _follow(self, in_view, before):
        while not self._is_done(before) and (move := self.follower.next(self.history, in_view, self.now)):
            if isinstance(move, Question):
                return self._answer(move)
            if isinstance(move, do.CardAction):
                in_order = not isinstance(move, do.Play) or [move] == self._lacking()[:1]
                self.tally.wrong += move not in self.actions or not in_order
                if move in self.landed:
                    working = time.perf_counter() - self._frame_began
                    self.tally.delays.append(self.now - self.landed[move] + working)
            self.history = histories.apply(self.history, move)
        late = [
            each for each in self._lacking()[:1] if self.now - self.landed.get(each, self.now) > NOTICED_AFTER
        ]
        return self._tap_through(late[0]) if late else None

    def _answer(self, question):
        self.tally.questions.append(question.kind)
        self.tally.taps += 1
        lacking = self._lacking()
        if question.kind == "new_deal":
            return self.follower.answer(question.answers[-1])
        if question.kind == "which_card" and not any(
            self._lies_near(each.card, question.about) for each in lacking
        ):
            return self.follower.answer(Answer(question.about.card))
        due = lacking[:1] if lacking and lacking[0] in self.landed else lacking
        if question.kind == "which_card":
            due = [each for each in lacking if self._lies_near(each.card, question.about)]
        for answer in question.answers:
            if any(
                answer.card is each.card and answer.seat in (None, getattr(each, "seat", None))
                for each in due
            ):
                return self.follower.answer(answer)
        real = [each for each in lacking if self.landed.get(each, self.now + 1) <= self.now]
        if real := real or (lacking if question.kind == "does_not_fit" else []):
            return self._tap_through(real[0], taps=0 if question.kind == "which_card" else 1)
        return self.follower.answer(Answer(question.about.card))

    def _lies_near(self, card, sighting):
        spots = [
            each.cards[card]
            for each in self.gestures
            if each.cards.get(card) and self.began + each.at <= self.now
        ]
        return any(
            dist(spot[:2], (sighting.x * WIDTH, sighting.y * HEIGHT)) < 0.7 * CARD_HEIGHT for spot in spots
        )

    def _tap_through(self, action, taps=1):
        """A card that is out of its place takes the deal editor."""
        wanted = self.actions[: self.actions.index(action) + 1]
        if self._entered() != cards_in(wanted)[:-1]:
            taps += TAPS_TO_OPEN_AND_CLOSE
            last = max(
                (self.actions.index(each) for each in self._entered() if each in self.actions), default=0
            )
            wanted = self.actions[: max(last + 1, len(wanted))]
        self.tally.taps += taps
        self._become(wanted)

    def _put_right(self):
        entered, true = self._entered(), cards_in(self.actions)
        wrong, lacking = [each for each in entered if each not in true], self._lacking()
        if wrong or self.history.match.game.scores != self.truth.match.game.scores or lacking:
            editing = TAPS_TO_OPEN_AND_CLOSE if wrong or not lacking else 0
            self.tally.taps += editing + TAPS_A_WRONG_CARD * len(wrong) + max(len(lacking) - len(wrong), 0)
            self._become(self.actions)

    def _become(self, actions):
        line = [*(entry.action for entry in self.history.entries[: self.start]), *actions]
        if command := command_for(self.history, line):
            self.history = histories.apply(self.history, command)
