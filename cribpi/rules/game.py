"""The state of one game. `engine.apply` makes the next one.

A deal by numbers is an ordinary deal with no starter. Plain points may run past the end of a deal unnoticed, so `Game`
judges by their total: strictly for the dealer's mark and the misdeal, which must not be wrong, and leniently for the
averages, which must not leave out large plays.
"""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from cribpi.rules.cards import Card, Cards, count_of
from cribpi.rules.pegs import Pegs
from cribpi.rules.refusals import Refusal
from cribpi.rules.scores import Move, Score, total
from cribpi.rules.setup import Setup

Phase = Literal["starter", "play", "show", "over"]
CRIB_SIZE = 4
_NO_WAY_OUT_OF_THE_STINKHOLE = ("heels", "go", "last_card")


class Renege(Struct, frozen=True):
    """The card at `place` in this seat's hand would have fitted when the seat passed at `count`."""

    seat: int
    card: Card
    place: int
    count: int


class Deal(Struct, frozen=True):
    number: int
    dealer: int
    pegs_before: tuple[Pegs, ...]
    hands: tuple[Cards, ...]
    passed_at: tuple[int, ...]  # by seat: the lowest count at which it passed, or 31
    last_player: int  # the dealer until a card is played, so that the lead is on the dealer's left
    starter: Card | None = None
    crib: Cards = ()
    pile: Cards = ()
    last_pile: Cards = ()
    passed: frozenset[int] = frozenset()  # in this count
    unasked_go: bool = False  # the last card pegged its go by itself
    reneges: tuple[Renege, ...] = ()
    short: frozenset[int] = frozenset()  # seats that have a card too few
    hands_shown: int = 0
    matched: frozenset[int] = frozenset()  # ranks shown to be held in the starter's suit
    may_span_deals: bool = False  # as `Game.may_span_deals` stood when the show began or the scores were set

    @property
    def count(self) -> int:
        return count_of(self.pile)

    @property
    def seen(self) -> list[Card]:
        held = [each for cards in (*self.hands, self.crib) for each in cards]
        return [self.starter, *held] if self.starter else held


class Counted(Struct, frozen=True):
    """A hand or crib that was counted from its cards."""

    seat: int
    crib: bool
    hand: Cards
    starter: Card
    scores: tuple[Score, ...]
    pegged: int
    claim: int | None = None
    open_to_muggins: bool = False  # while it is, nothing may reveal `scores`
    muggins_by: int | None = None

    @property
    def total(self) -> int:
        return total(self.scores)

    @property
    def missed(self) -> int:
        return 0 if self.claim is None else max(self.total - self.claim, 0)


class Game(Struct, frozen=True):
    setup: Setup
    first_dealer: int
    pegs: tuple[Pegs, ...]
    deal: Deal
    phase: Phase = "starter"
    winner: int | None = None
    counted: Counted | None = None  # until play moves on

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(pegs.front for pegs in self.pegs)

    @property
    def may_span_deals(self) -> bool:
        """Returns whether the points of this deal are probably those of several.

        A table that pegs its hands as plain points never says that the deal has passed.
        """
        return self.deal.may_span_deals or self._has_pegged_more_than(self.setup.rules.large_play)

    @property
    def may_have_passed_the_deal(self) -> bool:
        """Returns whether enough has been pegged as plain points that the deal may have ended unnoticed."""
        return self.deal.may_span_deals or self._has_pegged_more_than(self.setup.rules.usual_play)

    @property
    def knows_the_dealer(self) -> bool:
        """Returns whether the dealer is certain enough to be shown.

        By numbers, the table must have ended a deal before.
        """
        if self.deal.starter or self.phase == "show":
            return True
        return not self.may_have_passed_the_deal and (
            self.deal.number > 1 or self.pegs == self.deal.pegs_before
        )

    def _has_pegged_more_than(self, points_a_seat: int) -> bool:
        if self.deal.starter or self.phase == "show" or self.deal.hands_shown:
            return False
        return (
            sum(self.scores) - sum(pegs.front for pegs in self.deal.pegs_before)
            > points_a_seat * self.setup.seats
        )

    def hand_size(self, seat: int) -> int:
        usual = self.setup.rules.hand_size
        return usual - 1 if seat in self.deal.short else usual

    def holds_cards(self, seat: int) -> bool:
        return len(self.deal.hands[seat]) < self.hand_size(seat)

    def with_deal(self, **changes: Any) -> "Game":
        return replace(self, deal=replace(self.deal, **changes))

    def expect_a_starter(self) -> Card:
        if self.deal.starter:
            return self.deal.starter
        raise Refusal("show_by_numbers") if self.phase == "show" else Refusal("wrong_phase", why="starter")

    def expect(self, phase: Phase) -> None:
        if self.phase != phase:
            raise Refusal("wrong_phase", why=self.phase)


Outcome = tuple[Game, tuple[Move, ...]]


def new_game(setup: Setup, dealer: int) -> Game:
    pegs = opening_pegs(setup, dealer)
    return Game(setup, dealer, pegs, new_deal(setup, 1, dealer, pegs))


def opening_pegs(setup: Setup, dealer: int) -> tuple[Pegs, ...]:
    pegs = [Pegs(points) for points in setup.head_start or (0,) * setup.sides]
    side = setup.side_of(setup.round_from(dealer)[0])
    pegs[side] = pegs[side].leap(setup.rules.opening_points, setup.target)
    return tuple(pegs)


def new_deal(setup: Setup, number: int, dealer: int, pegs: tuple[Pegs, ...]) -> Deal:
    return Deal(number, dealer, pegs, ((),) * setup.seats, (31,) * setup.seats, last_player=dealer)


def deal_again(game: Game, dealer: int) -> Game:
    deal = new_deal(game.setup, game.deal.number + 1, dealer, game.pegs)
    return replace(game, deal=deal, phase="starter")


def pass_the_deal(game: Game) -> Game:
    return deal_again(game, game.setup.round_from(game.deal.dealer)[0])


def move_peg(game: Game, seat: int, *scores: Score) -> Outcome:
    """Moves a side's peg. The game ends the instant that a peg reaches the target."""
    side = game.setup.side_of(seat)
    move = Move(seat, _allowed(game.setup, game.scores[side], scores))
    if not move.points or game.phase == "over":
        return game, ()
    moved = game.pegs[side].leap(move.points, game.setup.target)
    return place_pegs(game, with_item(game.pegs, side, moved)), (move,)


def _allowed(setup: Setup, start: int, scores: tuple[Score, ...]) -> tuple[Score, ...]:
    allowed: list[Score] = []
    for score in scores:
        if not (setup.in_stinkhole(start + total(allowed)) and score.kind in _NO_WAY_OUT_OF_THE_STINKHOLE):
            allowed.append(score)
    return tuple(allowed)


def place_pegs(game: Game, pegs: tuple[Pegs, ...]) -> Game:
    for side, each in enumerate(pegs):
        if each.front == game.setup.target:
            return replace(close_claim(game), pegs=pegs, phase="over", winner=side)
    return replace(game, pegs=pegs)


def close_claim(game: Game) -> Game:
    return replace(game, counted=game.counted and replace(game.counted, open_to_muggins=False))


def with_item(items: tuple[Any, ...], index: int, item: Any) -> tuple[Any, ...]:
    return (*items[:index], item, *items[index + 1 :])
