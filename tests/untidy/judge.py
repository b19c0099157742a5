"""Shows a sitting to a scorer, beside a truthful person with a phone, on a clock that never waits."""

import time
from collections import deque
from contextlib import suppress
from typing import Protocol

from cribpi.rules import actions as do
from cribpi.rules.history import History
from cribpi.rules.refusals import Refusal
from tests.untidy.corrections import closing, correction, is_right, taps_to_correct
from tests.untidy.tally import Verdict

ANSWERING = 2.0  # seconds


class Scorer(Protocol):
    history: History
    is_asking: bool

    def start(self, setup) -> None:
        """A new match at the same table. The scorer keeps running."""

    def count_own(self, is_on) -> None:
        """Whether everybody gives the total of their own hand."""

    def see(self, frame, now) -> None:
        """The frame is None while the camera is down. The scorer enters what it likes."""

    def tap(self, card, seat) -> bool:
        """A rank on that seat's pad, or with no seat for the starter or crib. Whether it was taken."""

    def enter(self, command) -> None:
        """A person's Go or correction. It may raise a `Refusal`."""

    def answer(self, true_actions) -> bool:
        """Picks the answer that agrees with this deal so far, if there is one."""


def judge(sitting, scorer: Scorer, most_deals=None) -> list[Verdict]:
    return _Judge(sitting, scorer).run(sitting.deals[:most_deals])


class _Judge:
    def __init__(self, sitting, scorer):
        self._sitting, self._scorer = sitting, scorer
        self._taps = deque(sorted((tap for deal in sitting.deals for tap in deal.taps), key=lambda t: t.at))
        self._answer_at = None

    def run(self, deals):
        frames, verdicts, now = iter(self._sitting.film), [], 0.0
        for deal in deals:
            self._begin(deal)
            # What happens in the next dealing is the next deal's affair, once this one has closed rightly.
            while now < deal.checked and not (now >= deal.ended and self._is_right()):
                frame, now = next(frames)
                self._see(frame, now)
                self._use_phone(now)
                self._note_closing()
            verdicts.append(self._end())
        return verdicts

    def _begin(self, deal):
        if deal.new_match:
            self._scorer.start(deal.new_match)
            self._start, self._earlier, self._answer_at = 0, [], None
        self._totals = deque(deal.totals)
        self._scorer.count_own(bool(deal.totals))
        self._deal, self._verdict = deal, Verdict(self._sitting.seed, deal.number, deal.kind)
        self._awaited, self._go_at, self._noted = dict(deal.landings), deal.winning_go, None

    def _see(self, frame, now):
        film, before = self._sitting.film, self._scorer.history.entries
        began = time.process_time() - film.drawing_seconds
        self._scorer.see(frame, now)
        work = time.process_time() - film.drawing_seconds - began
        entries = self._scorer.history.entries
        if entries is before:
            return
        self._verdict.revisions += entries[: len(before)] != before
        for _, action in entries[self._start :]:
            landing = self._awaited.get(action)
            if landing and landing.at <= now:
                del self._awaited[action]
                self._verdict.delays.append(now + work - landing.at)
                self._verdict.delays_from_letting_go.append(now + work - landing.let_go)

    def _use_phone(self, now):
        scorer, verdict = self._scorer, self._verdict
        while self._taps and self._taps[0].at <= now:
            tap = self._taps.popleft()
            scorer.tap(tap.card, tap.seat)
            # The camera's delay means nothing for a card that may have been entered by hand.
            for action in [each for each in self._awaited if each.card.rank == tap.card.rank]:
                if action.seat == tap.seat and self._awaited[action].at <= now:
                    del self._awaited[action]
        if self._totals and self._totals[0][0] <= now:
            with suppress(Refusal):  # the hand is not on the phone yet
                scorer.enter(self._totals[0][1])
                self._totals.popleft()
        if self._go_at is not None and self._go_at <= now:
            self._go_at = None
            if scorer.history.match.game.phase != "over":
                verdict.taps += 1
                verdict.winning_gos += 1
                with suppress(Refusal):
                    scorer.enter(do.Go())
        if not scorer.is_asking:
            self._answer_at = None
        elif self._answer_at is None:
            verdict.questions += 1
            self._answer_at = now + ANSWERING
        elif self._answer_at <= now:
            was_answered = bool(scorer.answer(self._deal.actions(by=now)))
            verdict.taps += was_answered
            self._answer_at = None if was_answered else now + ANSWERING

    def _note_closing(self):
        """A wrong close counts even if it is mended later, since people have seen it and gathered the cards."""
        history = self._scorer.history
        if history is not self._noted and not self._verdict.questions:
            self._noted = history
            if closing(history, self._start) is not None and not self._is_right():
                self._verdict.wrong_unasked = True

    def _is_right(self):
        return is_right(self._scorer.history, self._start, self._deal.outcome)

    def _end(self):
        scorer, verdict, true = self._scorer, self._verdict, self._deal.actions()
        verdict.ended_right = self._is_right()
        if not verdict.ended_right:
            verdict.entered = [entry.action for entry in scorer.history.entries[self._start :]]
            verdict.true = true
            verdict.taps += taps_to_correct(verdict.entered, true)
            scorer.enter(correction(scorer.history, self._start, self._earlier, true, self._deal.outcome))
            assert scorer.history.match.game.scores == self._deal.outcome.scores, (
                "the correction was not made"
            )
        self._earlier += true
        self._start = closing(scorer.history, 0) + 1
        return verdict
