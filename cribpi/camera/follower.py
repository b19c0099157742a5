"""Follows one table through its deals. It is given what lies in view and the time, and says what to enter next."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from cribpi.camera.arrivals import Arrivals
from cribpi.camera.placing import TOGETHER, meanings, place
from cribpi.camera.seats import Seats
from cribpi.camera.sightings import Answer, Question, Sighting
from cribpi.rules import actions as do
from cribpi.rules import show
from cribpi.rules.cards import Card
from cribpi.rules.game import Game
from cribpi.rules.history import Change, History

SECOND_LOOK = 1.5  # seconds for an unsure reading to become sure before the table is asked
STARTER_GONE = 3.0  # seconds after which a lone card that has been taken away was not the starter
SECONDS_A_HAND, SECONDS_A_COMBINATION = 2.5, 0.7  # about as long as it takes to say
LEFT_OVER = 4  # so many cards in view are the last deal's, even if nobody remembers them


class Follower:
    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self._arrivals = Arrivals()
        self._deal: tuple[int, int] | None = None
        self._last_deal: set[Card] = set()  # cards that must leave the table before this deal can begin
        self._cleared = False
        self._scenery: list[
            Sighting
        ] = []  # patterns in the cloth and the like, which look a little like cards
        self._step: tuple[object, float] = (None, 0.0)  # where the game is, and since when
        self._own_starter: tuple[Card, float] | None = None  # and when it was last in view

    def next(
        self,
        history: History,
        in_view: Sequence[Sighting],
        now: float,
        own_count: Collection[int] = (),
        play_by_number: bool = False,
    ) -> do.Command | Question | None:
        """The caller enters a command, and asks again. `own_count` are the seats that count their own hands."""
        game = history.match.game
        self._arrivals.last_entered = None
        self._keep_up(history, now)
        if game.phase == "over" or not self._table_is_ready(game, in_view):
            return None
        in_view = [each for each in in_view if each.sure or not any(map(each.lies_at, self._scenery))]
        self._arrivals.update(in_view, game.deal.seen, now)
        if self._starter_was_taken_away(history, in_view, now):
            self._own_starter, self._arrivals = None, Arrivals()
            return do.Undo()
        if (game.counted and game.counted.open_to_muggins) or (play_by_number and game.phase == "play"):
            return None
        if game.phase == "show" and not show.due(game).lacking and not self._is_needed_elsewhere(game):
            return self._count_hand(history, now, own_count)
        return self._next_card(game, in_view, now)

    def not_entered(self) -> None:
        """The last command was refused, so its card waits again."""
        self._arrivals.put_back()

    def answer(self, answer: Answer) -> None:
        if not answer.card:
            waiting = (each.sighting for each in self._arrivals.waiting)
            self._scenery += [each for each in waiting if each.card is answer.about and not each.sure]
        self._arrivals.answer(answer)

    def best_account(self, game: Game) -> Iterator[do.GameAction]:
        """The cards that have been seen and not entered, for the deal editor."""
        for arrival in self._arrivals.waiting:
            card, owner = arrival.sighting.card, self.seats.owner(arrival.sighting)
            if game.phase == "play":
                yield do.Play(game.deal.last_player if owner is None else owner, card)
            else:
                yield next(iter(meanings(game, arrival, self.seats)), do.CribCard(card))

    def _keep_up(self, history: History, now: float) -> None:
        game = history.match.game
        if (step := (history.match.number, game.deal.number, game.phase, len(history.entries))) != self._step[
            0
        ]:
            self._step = step, now
        if (deal := step[:2]) != self._deal:
            before = (each.action for each in history.deal_steps(ago=1))
            self._last_deal = {each.card for each in before if isinstance(each, do.CardAction)}
            self._deal, self._cleared, self._own_starter = deal, False, None
            self._arrivals = Arrivals(_taken_back(history))

    def _table_is_ready(self, game: Game, in_view: Sequence[Sighting]) -> bool:
        if not self._cleared:
            cards = {each.card for each in in_view if each.sure}
            if game.phase == "starter":
                self._cleared = not cards & self._last_deal and len(cards) < LEFT_OVER
            else:  # somebody tapped the starter, or this is a restart in mid-deal
                self._cleared = len(cards & self._last_deal - set(game.deal.seen)) < LEFT_OVER
        return self._cleared

    def _starter_was_taken_away(self, history: History, in_view: Sequence[Sighting], now: float) -> bool:
        """A card that was exposed in the dealing, or cut for the deal, lay alone for a while too."""
        if (
            not self._own_starter
            or not history.last
            or history.last.action != do.Starter(self._own_starter[0])
        ):
            return False
        if in_view:
            self._own_starter = self._own_starter[0], now
        return now - self._own_starter[1] >= STARTER_GONE

    def _is_needed_elsewhere(self, game: Game) -> bool:
        """Whether a new card belongs to a later hand that is not complete, and so is not the crib turning up."""
        return bool(self._arrivals.waiting) and any(map(game.holds_cards, range(game.setup.seats)))

    def _count_hand(
        self, history: History, now: float, own_count: Collection[int]
    ) -> do.Show | Question | None:
        game, waiting = history.match.game, self._arrivals.waiting
        hand, sure = show.due(game), [each for each in waiting if each.sighting.sure]
        if hand.crib and sure:
            return Question("does_not_fit", sure[0].sighting, (Answer(sure[0].sighting.card),))
        if hand.seat in own_count or len(show.choices(game)) > 1 or history.undone:
            return None
        pace = SECONDS_A_HAND + SECONDS_A_COMBINATION * len(show.preview(game).scores)
        if sure or now - self._step[1] >= pace:
            return do.ShowCrib() if hand.crib else do.ShowHand(hand.seat)
        return None

    def _next_card(
        self, game: Game, in_view: Sequence[Sighting], now: float
    ) -> do.GameAction | Question | None:
        waiting = self._arrivals.waiting
        if game.phase == "starter":  # what has left the table again was never the starter
            waiting[:] = [each for each in waiting if in_view]
        if not waiting:
            return None
        for arrival in waiting:
            if not arrival.sighting.sure and arrival.at - waiting[0].at <= TOGETHER:
                return _which_card(game, arrival.sighting) if now - arrival.at >= SECOND_LOOK else None
        placed = place(game, list(takewhile(lambda each: each.sighting.sure, waiting)), self.seats)
        if isinstance(placed, Question):
            return placed
        arrival, action = placed
        self._arrivals.entered(arrival)
        self._arrivals.last_entered = arrival
        if isinstance(action, do.Play):
            self.seats.learn(arrival.sighting, action.seat)
        if isinstance(action, do.Starter):
            self._own_starter = action.card, now
        return action


def _which_card(game: Game, sighting: Sighting) -> Question:
    likeliest = [card for card in (sighting.card, *sighting.others) if card not in game.deal.seen][:3]
    return Question(
        "which_card", sighting, (*(Answer(sighting.card, card) for card in likeliest), Answer(sighting.card))
    )


def _taken_back(history: History) -> Iterator[Card]:
    """After a restart, the cards of this deal that were undone or corrected may still be lying there."""
    start = len(history.entries) - len(history.deal_steps())
    for change, is_undone in ((history.undone, True), (history.done, False)):
        for each in takewhile(lambda each: each.at >= start, _stack(change)):
            entries = each.added if is_undone else each.removed
            yield from (
                action.card for _, action in entries if isinstance(action, do.CardAction) and action.card.suit
            )


def _stack(change: Change | None) -> Iterator[Change]:
    while change:
        yield change
        change = change.below
