"""Follows one table through its deals. It is given what lies in view and the time, and says what to enter next."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from cribpi.camera.arrivals import Arrivals
from cribpi.camera.clearing import Clearing
from cribpi.camera.placing import TOGETHER, correction, meanings, place
from cribpi.camera.seats import Seats
from cribpi.camera.sightings import Answer, Question, Sighting
from cribpi.rules import actions as do
from cribpi.rules import show
from cribpi.rules.cards import Card
from cribpi.rules.draft import misdeal, open_draft
from cribpi.rules.game import Game
from cribpi.rules.history import THE_END, Change, History

SECOND_LOOK = 1.5  # seconds for an unsure reading to become sure before the table is asked
SECONDS_A_HAND, SECONDS_A_COMBINATION = 2.5, 0.7  # about as long as it takes to say


class Follower:
    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self._arrivals = Arrivals()
        self._clearing = Clearing()
        self._deal: tuple[int, int] | None = None
        self._step: tuple[object, float] = (None, 0.0)  # where the game is, and since when
        self._new_deal: Answer | None = None
        self._scenery: list[Sighting] = []  # patterns in the cloth that look a little like cards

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
        cards = {each.card for each in in_view if each.sure}
        self._keep_up(history, cards, now)
        self._clearing.update(
            game.deal, cards, bool(game.deal.starter and self._arrivals.has_seen(game.deal.starter)), now
        )
        if game.phase == "over" or not self._clearing.is_ready:
            return None
        in_view = [each for each in in_view if each.sure or not any(map(each.lies_at, self._scenery))]
        if game.phase == "play":
            in_view = [self._arrivals.doubting(each) for each in in_view]
        self._arrivals.update(in_view, game.deal.seen, now)
        is_counted = game.phase == "show" and not show.due(game).lacking
        if (
            self._clearing.was_swept
            and self._arrivals.waiting
            and not (is_counted and self._may_count(history, own_count))
        ):
            return self._after_a_sweep(history)
        if (game.counted and game.counted.open_to_muggins) or (play_by_number and game.phase == "play"):
            return None
        if is_counted and not self._is_needed_elsewhere(game):
            return self._count_hand(history, now, own_count)
        move = self._next_card(game, in_view, now)
        if isinstance(move, Question) and move.kind == "does_not_fit":
            return self._after_a_wrong_tap(history, move) or move
        return move

    def not_entered(self) -> None:
        """The last command was refused, so its card waits again."""
        self._arrivals.put_back()

    def answer(self, answer: Answer) -> None:
        if answer.deal:
            self._new_deal = None if answer.deal == "same" else answer
            if answer.deal == "same":
                self._clearing.carry_on()
            return
        if not answer.card:
            waiting = (each.sighting for each in self._arrivals.waiting)
            self._scenery += [each for each in waiting if each.card is answer.about and not each.sure]
        self._arrivals.answer(answer)

    def best_account(self, game: Game) -> Iterator[do.GameAction]:
        """The cards that have been seen and not entered, for the deal editor."""
        room = [game.hand_size(seat) - len(hand) for seat, hand in enumerate(game.deal.hands)]
        for arrival in self._arrivals.waiting:
            card, owner = arrival.sighting.card, self.seats.owner(arrival.sighting)
            if game.phase == "play":
                seat = game.deal.last_player if owner is None else owner
                room[seat] -= 1
                if room[seat] >= 0:  # the rest may be the crib, and wait for the show
                    yield do.Play(seat, card)
            else:
                yield next(iter(meanings(game, arrival, self.seats)), do.CribCard(card))

    def _keep_up(self, history: History, cards: set[Card], now: float) -> None:
        game = history.match.game
        step = history.match.number, game.deal.number, game.phase, len(history.entries)
        if step != self._step[0]:
            self._step = step, now
        if (deal := step[:2]) != self._deal:
            before = (each.action for each in history.deal_steps(ago=1))
            last_deal = {each.card for each in before if isinstance(each, do.CardAction)}
            has_just_ended = self._deal is not None and not self._clearing.was_swept
            self._clearing = Clearing(last_deal, cards if has_just_ended else ())
            self._deal, self._arrivals, self._new_deal = deal, Arrivals(_taken_back(history)), None

    def _after_a_sweep(self, history: History) -> do.Command | Question:
        """It may have been a cut for the deal, a misdeal, a card that was missed, or only a hand over the starter."""
        if not self._new_deal:
            card = (sighting := self._arrivals.waiting[0].sighting).card
            return Question(
                "new_deal",
                sighting,
                tuple(Answer(card, card, deal=each) for each in ("again", "next", "same")),
            )
        if self._new_deal.deal == "next":
            return do.NextDeal()
        draft, _ = open_draft(history, history.match.number, history.match.game.deal.number)
        return do.Amend(THE_END, actions=misdeal(history, draft))

    def _after_a_wrong_tap(self, history: History, question: Question) -> do.Amend | Question | None:
        """A card that does not fit may be the true one, where its player tapped another that was never seen."""
        arrival = next(each for each in self._arrivals.waiting if each.sighting is question.about)
        card, owner = arrival.sighting.card, self.seats.owner(arrival.sighting)
        for step in reversed(history.deal_steps()):
            tapped = step.action
            if (
                not isinstance(tapped, do.Play)
                or tapped.seat != owner
                or self._arrivals.has_seen(tapped.card)
            ):
                continue
            amend = correction(history, step.entry, do.Play(tapped.seat, card))
            if amend and arrival.instead_of is tapped.card:
                self._arrivals.entered(arrival)
                self._arrivals.last_entered = arrival
                return amend
            if amend:
                answer = Answer(card, card, instead_of=tapped.card)
                return replace(question, answers=(answer, *question.answers))
        return None

    def _is_needed_elsewhere(self, game: Game) -> bool:
        """Whether a new card belongs to a later hand that is not complete, and so is not the crib turning up."""
        return bool(self._arrivals.waiting) and any(map(game.holds_cards, range(game.setup.seats)))

    def _may_count(self, history: History, own_count: Collection[int]) -> bool:
        game = history.match.game
        return show.due(game).seat not in own_count and len(show.choices(game)) == 1 and not history.undone

    def _count_hand(
        self, history: History, now: float, own_count: Collection[int]
    ) -> do.Show | Question | None:
        game, waiting = history.match.game, self._arrivals.waiting
        hand, sure = show.due(game), [each for each in waiting if each.sighting.sure]
        if hand.crib and sure and not self._clearing.was_swept:
            return Question("does_not_fit", sure[0].sighting, (Answer(sure[0].sighting.card),))
        if not self._may_count(history, own_count):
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
                arrival.asked = now - arrival.at >= SECOND_LOOK
                return _which_card(game, arrival.sighting) if arrival.asked else None
        if waiting[0].like_tapped:
            card = waiting[0].sighting.card
            return Question("tapped_already", waiting[0].sighting, (Answer(card, card), Answer(card)))
        placed = place(game, list(takewhile(lambda each: each.sighting.sure, waiting)), self.seats)
        if isinstance(placed, Question):
            return placed
        arrival, action = placed
        is_confirmed = not isinstance(action, do.Play) or self.seats.owner(arrival.sighting) == action.seat
        if not is_confirmed and now - arrival.at <= TOGETHER:
            return None  # a card that came before it may be just about to show
        self._arrivals.entered(arrival)
        self._arrivals.last_entered = arrival
        if isinstance(action, do.Play | do.HandCard):
            self.seats.learn(arrival.sighting, action.seat)
        return action


def _which_card(game: Game, sighting: Sighting) -> Question:
    likeliest = [
        card for card in dict.fromkeys((sighting.card, *sighting.others)) if card not in game.deal.seen
    ][:3]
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
