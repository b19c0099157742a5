"""Follows one table through its deals. It is given the detections and the time, and says what to enter or to ask."""

from collections.abc import Collection, Sequence
from math import inf

from msgspec import Struct

from cribpi.camera.deal_boundary import Boundary
from cribpi.camera.deal_detections import DealDetections
from cribpi.camera.decision import Decision, Evidence, command_to, deal_actions
from cribpi.camera.detections import Detection, could_be
from cribpi.camera.events import events_of
from cribpi.camera.hypotheses import Facts, Hypothesis, opening, without_the_last_tap
from cribpi.camera.moves import Answer, CameraMove, Question
from cribpi.camera.search import BeamSearch
from cribpi.camera.seats import SeatPlan, Seats
from cribpi.rules import actions as do
from cribpi.rules import play
from cribpi.rules.card_parser import read_card
from cribpi.rules.cards import Card, card
from cribpi.rules.draft import misdeal, open_draft
from cribpi.rules.game import CRIB_SIZE
from cribpi.rules.history import History

NEW_DEAL_SETTLES = 2.5  # seconds for more cards to show that a table which was bare is still at the same deal


class TableState(Struct, frozen=True):
    """The table, as far as the follower needs it."""

    match: str
    history: History
    own_count: Collection[int] = ()  # the seats that count their own hands
    play_by_number: bool = False
    confirmed: Collection[Card] = ()  # the camera's cards that somebody has tapped as well


class Follower:
    def __init__(self, seats: Seats, knows_the_dealer: bool = True) -> None:
        self.seats, self._knows_the_dealer, self._boundary = seats, knows_the_dealer, Boundary()
        self._belonging = DealDetections(self._boundary)
        self._deal: tuple[str, int, int] | None = None
        self._history: History | None = None  # as the search last knew it
        self._entered_at = 0.0
        self._search = BeamSearch(())
        self._best: Hypothesis | None = None
        self._waiting: list[Detection] = []  # cards that came after the table was cleared
        self._stood_by: frozenset[do.GameAction] = frozenset()
        self._confirmed: dict[Card, int] = {}  # the detections whose rank a tap has settled

    def next(
        self, table: TableState, detections: Sequence[Detection], now: float
    ) -> CameraMove | Question | None:
        """Returns what to enter or ask now. The caller enters a move, says so with `entered`, and asks again."""
        history, game = table.history, table.history.match.game
        self._keep_up(table, detections, now)
        if game.phase == "over" or (game.counted and game.counted.open_to_muggins):
            return None
        if table.play_by_number and game.phase == "play":
            return None
        if unclaimed := self._boundary.unclaimed:
            return _about_an_opening(history, unclaimed[0])
        if self._boundary.awaits_gathering(now):
            return Question("gathering", is_needed=False)
        own, self._waiting = self._boundary.divide(self._belonging.detections, self._best, now)
        hypotheses = self._search.hypotheses(events_of(own, now))
        self._best = best = hypotheses[0]
        quiet = now - max((detection.arrived for detection in own if detection.candidates), default=-inf)
        played = {each.detection for each in best.placed if isinstance(each.action, do.Play) and each.place}
        since_the_play = now - max(
            (detection.arrived for detection in own if detection.id in played), default=now
        )
        waited, is_swept = now - self._entered_at, self._boundary.is_cleared
        moment = Evidence(history, hypotheses, own, quiet, waited, since_the_play, is_swept, table.own_count)
        move = Decision(moment).made()
        has_gone_on = any(
            detection.sure and now - detection.arrived >= NEW_DEAL_SETTLES for detection in self._waiting
        )
        # A deal whose crib has been read lacks only a total or an answer, and the next one waits for that.
        if has_gone_on and not best.is_complete and not isinstance(move, CameraMove):
            return _about_a_new_deal(history, self._waiting[0])
        return move

    def entered(self, history: History, now: float) -> None:
        self._history, self._entered_at = history, now

    def lose_sight(self, now: float) -> None:
        self._belonging.update((), False, now)
        self._boundary.lose_sight(now)

    def seat(self, seats: Seats) -> None:
        self.seats, self._history, self._best = seats, None, None

    def ignore(self, detections: Sequence[Detection]) -> None:
        """Leaves these out of every game, as when the camera is being set up."""
        known = {detection.id for detection in self._belonging.detections}
        self._belonging.leave_out(detection.id for detection in detections if detection.id not in known)

    def answered(self, question: Question, answer: Answer, history: History) -> do.Command | None:
        """Returns what the caller should enter, as a person's."""
        if question.kind == "cleared" and self._waiting:
            self._boundary.settle(self._waiting[0], is_next_deal=answer.says is not None)
        if question.kind == "opening":
            self._boundary.claim(answer.says is not None)
        if question.kind == "slip" and answer.says and answer.says == question.about:
            self._stood_by |= {answer.says}
        for detection, name in answer.pinned:
            if name:
                self._belonging.pinned[detection] = read_card(name)
            else:
                self._belonging.leave_out([detection])
        self._history = self._best = None
        return command_to(history, answer.line)

    def _keep_up(self, table: TableState, detections: Sequence[Detection], now: float) -> None:
        history, game = table.history, table.history.match.game
        if (deal := (table.match, history.match.number, game.deal.number)) != self._deal:
            step = deal[2] - self._deal[2] if self._deal and deal[:2] == self._deal[:2] else None
            if step == -1 and len(game.deal.crib) == CRIB_SIZE:
                self._boundary.reopen_deal()
                self._best = None
            elif self._deal:
                self._end_deal(history, detections, step != 1, now)
            self._deal, self._history = deal, None
        self._belonging.update(detections, game.deal.starter is not None, now)
        if not self._history or history.entries != self._history.entries:
            self._take_as_facts(history, now)
            self.entered(history, now)
        self._confirm(table.confirmed)

    def _confirm(self, cards: Collection[Card]) -> None:
        """Settles the rank of cards that were also tapped.

        Such a tap entered nothing, so the card can still be taken back.
        """
        pinned = self._belonging.pinned
        for undone in self._confirmed.keys() - cards:
            pinned.pop(self._confirmed.pop(undone), None)
        for each in self._best.placed if self._best else ():
            if (
                each.card
                and each.card in cards
                and each.detection is not None
                and each.detection not in pinned
            ):
                self._confirmed[each.card], pinned[each.detection] = each.detection, card(each.card.rank)

    def _end_deal(
        self, history: History, detections: Sequence[Detection], is_new_game: bool, now: float
    ) -> None:
        old_cards = _cards_in([step.action for step in history.deal_steps(ago=1)])
        if best := self._best:
            plays = [
                (each.action.seat, each.place)
                for each in best.placed
                if isinstance(each.action, do.Play) and each.place
            ]
            if best.game.phase != "play" and plays:
                self.seats.learn(best.layout, plays)
            old_cards += [each.card for each in best.placed if each.card]
        lying = [each for each in detections if each.left is None]
        self._boundary.begin_deal(old_cards, lying, SeatPlan(self.seats.places), is_new_game, now)
        self._belonging.pinned.clear()
        self._best, self._stood_by, self._confirmed = None, frozenset(), {}

    def _take_as_facts(self, history: History, now: float) -> None:
        """Accepts what somebody else has entered. What they removed stays out, though it may go on lying there."""
        actions, steps = deal_actions(history), history.deal_steps()
        before = deal_actions(self._history) if self._history else None
        if self._best:
            kept, entered = _cards_in(actions), _cards_in(before or ())
            removed = [
                old for old in entered if not any(could_be(old, each) or could_be(each, old) for each in kept)
            ]
            strays = {each.detection for each in self._best.strays}
            self._belonging.leave_out(
                detection.id
                for detection in self._belonging.detections
                if (detection.id in strays and detection.left is not None)
                or (detection.card and any(could_be(detection.card, each) for each in removed))
            )
        start = steps[0].before.game if steps else history.match.game
        names_the_dealer = self._knows_the_dealer or start.deal.number > 1
        facts = Facts(start, tuple(actions), now, names_the_dealer, self._stood_by)
        openings = [opening(facts, layout, cost) for layout, cost in self.seats.layouts()]
        is_a_tap = actions[:-1] == before and _cards_in(actions[-1:])
        self._search = BeamSearch(
            [*openings, *filter(None, map(without_the_last_tap, openings if is_a_tap else ()))]
        )


def _about_an_opening(history: History, first: Detection) -> Question:
    line, starter = tuple(deal_actions(history)), do.Starter(first.candidates[0].card)
    return Question("opening", (Answer(starter, line), Answer(None, line)), starter)


def _about_a_new_deal(history: History, first: Detection) -> Question:
    """Asks whether a new deal has begun.

    It names the first card, so that the answer is about those cards even if they have been gathered since.
    """
    game, line = history.match.game, tuple(deal_actions(history))
    draft, _ = open_draft(history, history.match.number, game.deal.number)
    endings = [(do.Go(),) if play.go_would_win(game) else (do.NextDeal(),), misdeal(history, draft)]
    answers = (*(Answer(each[0], (*line, *each)) for each in endings), Answer(None, line))
    return Question("cleared", answers, do.Starter(first.candidates[0].card))


def _cards_in(actions: Sequence[do.Action]) -> list[Card]:
    return [action.card for action in actions if isinstance(action, do.CardAction)]
