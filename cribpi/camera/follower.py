"""Follows one table through its deals. It is given the things and the time, and says what to enter or to ask."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from msgspec import Struct

from cribpi.camera.accounts import Account, Facts, opening, without_the_last_tap
from cribpi.camera.belonging import Belonging
from cribpi.camera.deciding import Decision, Moment, command_to, deal_actions
from cribpi.camera.events import events_of
from cribpi.camera.moves import Answer, Move, Question
from cribpi.camera.pauses import is_another_deal
from cribpi.camera.search import Search
from cribpi.camera.seats import Seats
from cribpi.camera.things import Thing, could_be
from cribpi.rules import actions as do
from cribpi.rules import play
from cribpi.rules.cards import Card, card
from cribpi.rules.draft import misdeal, open_draft
from cribpi.rules.game import CRIB_SIZE
from cribpi.rules.history import History
from cribpi.rules.spelling import read_card

NEW_DEAL_SETTLES = 2.5  # seconds for more cards to show that a table which was bare is still at the same deal
A_CRIB = 3  # new cards within that time


class Standing(Struct, frozen=True):
    """The table, as far as the follower needs it."""

    match: str
    history: History
    revision: int
    own_count: Collection[int] = ()  # the seats that count their own hands
    play_by_number: bool = False
    repeated: Card | None = None  # by the last tap, after the camera had entered it


class Follower:
    def __init__(self, seats: Seats, knows_the_dealer: bool = True) -> None:
        self.seats, self._knows_the_dealer, self._belonging = seats, knows_the_dealer, Belonging()
        self._deal: tuple[str, int, int] | None = None
        self._revision: int | None = None
        self._history: History | None = None
        self._entered_at = self._began = 0.0
        self._entered: list[do.GameAction] = []
        self._search = Search(())
        self._best: Account | None = None
        self._sweeps: list[float] = []
        self._stood_by: frozenset[do.GameAction] = frozenset()
        self._confirmed: dict[int, int] = {}  # the thing whose rank a tap settled, by that tap's revision

    def next(self, table: Standing, things: Sequence[Thing], now: float) -> Move | Question | None:
        """The caller enters a move, says so with `entered`, and asks again."""
        history, game = table.history, table.history.match.game
        self._keep_up(table, things, now)
        if game.phase == "over" or (game.counted and game.counted.open_to_muggins):
            return None
        if table.play_by_number and game.phase == "play":
            return None
        own, later = self._this_deals(now)
        accounts = self._search.accounts(events_of(own, now))
        self._best = accounts[0]
        quiet = now - max((thing.arrived for thing in own if thing.names), default=self._began)
        played = {each.thing for each in self._best.placed if isinstance(each.action, do.Play) and each.place}
        since_the_play = now - max((thing.arrived for thing in own if thing.id in played), default=now)
        waited, is_swept = now - self._entered_at, bool(self._sweeps)
        moment = Moment(history, accounts, own, quiet, waited, since_the_play, is_swept, table.own_count)
        move = Decision(moment).made()
        has_gone_on = any(thing.sure and now - thing.arrived >= NEW_DEAL_SETTLES for thing in later)
        return self._about_a_new_deal(history) if has_gone_on and not isinstance(move, Move) else move

    def entered(self, table: Standing, now: float) -> None:
        self._revision, self._history = table.revision, table.history
        self._entered, self._entered_at = deal_actions(table.history), now

    def lose_sight(self, now: float) -> None:
        """What was in view is out of view, and the table is not bare for that."""
        self._belonging.lose_sight(now)
        if not self._sweeps:
            self._belonging.carry_on(now)

    def seat(self, seats: Seats) -> None:
        self.seats, self._revision, self._best = seats, None, None

    def ignore(self, things: Sequence[Thing]) -> None:
        """These are no part of any game, as when the camera is being set up."""
        known = {thing.id for thing in self._belonging.things}
        self._belonging.leave_out(thing.id for thing in things if thing.id not in known)

    def answered(self, question: Question, answer: Answer, history: History, now: float) -> do.Command | None:
        """Returns what the caller should enter, as a person's."""
        if question.kind == "cleared" and answer.says is None:
            self._belonging.carry_on(now)
        if question.kind == "slip" and answer.says and answer.says == question.about:
            self._stood_by |= {answer.says}
        for thing, name in answer.pinned:
            if name:
                self._belonging.pin(thing, read_card(name))
            else:
                self._belonging.leave_out([thing])
        self._revision, self._entered, self._best = None, [], None
        return command_to(history, answer.line)

    def _keep_up(self, table: Standing, things: Sequence[Thing], now: float) -> None:
        history, game = table.history, table.history.match.game
        deal = table.match, history.match.number, game.deal.number
        if deal != self._deal:
            self._begin_deal(history, things, now)
            self._deal, self._revision = deal, None
        self._belonging.update(things, game.deal.starter is not None, now)
        if self._revision is None or (table.revision != self._revision and history is not self._history):
            self._take_as_facts(history, now)
            self.entered(table, now)
        elif table.revision != self._revision and table.repeated:
            self._confirm(table.repeated, table.revision)
        elif table.revision != self._revision and table.revision - 1 in self._confirmed:
            # After such a tap, only its Undo leaves the history as it was.
            self._belonging.unpin(self._confirmed.pop(table.revision - 1))
        self._revision, self._history = table.revision, history

    def _confirm(self, repeated: Card, revision: int) -> None:
        """The tap entered nothing, so the card can still be taken back. But its rank is settled."""
        for each in self._best.placed if self._best else ():
            if each.card is repeated and each.thing is not None and not self._belonging.is_pinned(each.thing):
                self._confirmed[revision] = each.thing
                self._belonging.pin(each.thing, card(repeated.rank))

    def _begin_deal(self, history: History, things: Sequence[Thing], now: float) -> None:
        old_cards = _cards_in([step.action for step in history.deal_steps(ago=1)])
        setup = history.match.setup
        lacking = setup.seats * setup.rules.hand_size + 1 + CRIB_SIZE - len(old_cards)
        if best := self._best:
            plays = [
                (each.action.seat, each.place)
                for each in best.placed
                if isinstance(each.action, do.Play) and each.place
            ]
            if best.game.phase != "play" and plays:
                self.seats.learn(best.layout, plays)
            old_cards += [each.card for each in best.placed if each.card]
        if self._deal:
            self._belonging.update(things, True, now)
        self._belonging.begin_deal(old_cards, self._last_sweep_of_the_deal(old_cards, lacking, now))
        self._best, self._sweeps, self._entered, self._began = None, [], [], now
        self._stood_by, self._confirmed = frozenset(), {}

    def _last_sweep_of_the_deal(self, its_cards: Sequence[Card], lacking: int, now: float) -> float:
        sure = sorted((each for each in self._belonging.things if each.sure), key=lambda each: each.arrived)
        for swept, swept_again in pairwise(self._sweeps):
            before = [each for each in sure if each.arrived <= swept]
            between = [each for each in sure if swept < each.arrived <= swept_again]
            if is_another_deal(between, before, its_cards, lacking):
                return swept
        return self._sweeps[-1] if self._sweeps else now

    def _take_as_facts(self, history: History, now: float) -> None:
        """Somebody else has moved. What they removed stays out, though it may go on lying there."""
        actions, steps = deal_actions(history), history.deal_steps()
        if self._best:
            kept, entered = _cards_in(actions), _cards_in(self._entered)
            removed = [
                old for old in entered if not any(could_be(old, each) or could_be(each, old) for each in kept)
            ]
            strays = {each.thing for each in self._best.strays}
            self._belonging.leave_out(
                thing.id
                for thing in self._belonging.things
                if (thing.id in strays and thing.left is not None)
                or (thing.card and any(could_be(thing.card, each) for each in removed))
            )
        start = steps[0].before.game if steps else history.match.game
        names_the_dealer = self._knows_the_dealer or start.deal.number > 1
        facts = Facts(start, tuple(actions), now, names_the_dealer, self._stood_by)
        openings = [opening(facts, layout, cost) for layout, cost in self.seats.layouts()]
        is_a_tap = self._revision is not None and actions[:-1] == self._entered and _cards_in(actions[-1:])
        self._search = Search(
            [*openings, *filter(None, map(without_the_last_tap, openings if is_a_tap else ()))]
        )

    def _this_deals(self, now: float) -> tuple[list[Thing], list[Thing]]:
        """This deal's things, and any that came after the table was cleared and may be the next deal's."""
        things, best = self._belonging.things, self._best
        placed = {each.thing: each.action for each in best.placed} if best else {}
        played = (thing for thing in things if isinstance(placed.get(thing.id), do.Play | do.HandCard))
        since = min((thing.arrived for thing in played), default=None)
        self._sweeps = [] if since is None else list(self._belonging.sweeps(since, placed, now))
        if not best or not self._sweeps:
            return things, []
        later = [thing for thing in things if thing.names and thing.arrived > self._sweeps[0]]
        known = sum(thing.card is not None and best.index_of(thing.card) is not None for thing in later)
        is_the_crib = len(later) >= A_CRIB and later[A_CRIB - 1].arrived - later[0].arrived < NEW_DEAL_SETTLES
        if known >= max(2, len(later) - 1) or (is_the_crib and not best.is_complete):
            self._belonging.carry_on(now)
            self._sweeps = []
            return things, []
        return [thing for thing in things if thing.arrived <= self._sweeps[0]], later

    def _about_a_new_deal(self, history: History) -> Question:
        game, line = history.match.game, tuple(deal_actions(history))
        draft, _ = open_draft(history, history.match.number, game.deal.number)
        endings: list[do.GameActions] = [(do.NextDeal(),), misdeal(history, draft)]
        if play.go_would_win(game):
            endings[0] = (do.Go(),)
        return Question(
            "cleared", (*(Answer(each[0], (*line, *each)) for each in endings), Answer(None, line))
        )


def _cards_in(actions: Sequence[do.Action]) -> list[Card]:
    return [action.card for action in actions if isinstance(action, do.CardAction)]
