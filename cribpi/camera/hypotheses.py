"""A hypothesis: one legal deal that could have put these detections on the table, and what it has had to suppose."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from cribpi.camera import costs
from cribpi.camera.detections import Point
from cribpi.camera.seats import SeatPlan
from cribpi.rules import actions as do
from cribpi.rules import engine
from cribpi.rules.cards import Card
from cribpi.rules.game import CRIB_SIZE, Game


class Facts(Struct, frozen=True):
    """What people have entered in this deal, or left standing. No hypothesis may drop any of it."""

    start: Game
    actions: do.GameActions
    since: float  # when the last of it was entered
    names_the_dealer: bool
    stood_by: frozenset[do.GameAction]  # taps that the table was asked about, and kept


class SupposedAction(Struct, frozen=True, cache_hash=True):
    action: do.GameAction
    is_fact: bool = False
    card: Card | None = None  # as it was seen, where an entry may have no suit
    detection: int | None = None
    place: Point | None = None
    shown: bool = False  # it has been seen a second time
    at: float | None = None  # when it was laid

    @property
    def is_unseen(self) -> bool:
        """Returns whether the card is only supposed, with a rank that is one guess among thirteen."""
        return not self.is_fact and self.card is None and isinstance(self.action, do.CardAction)


class Stray(Struct, frozen=True):
    """A detection that is no part of the deal. Once it has left, nothing more is owed either way."""

    detection: int
    refund: float = 0  # if it leaves as a stray would
    surcharge: float = 0  # if it still lies there when the starter is turned


class Slip(Struct, frozen=True):
    """A tap that a hypothesis takes for a mistake. Only the table can take it back."""

    at: int  # among the facts
    was_meant_for_a_card: bool


class Hypothesis(Struct, frozen=True):
    facts: Facts
    layout: SeatPlan
    game: Game  # without the crib's cards, until the hands are counted
    placed: tuple[SupposedAction, ...]
    cost: float
    strays: tuple[Stray, ...] = ()
    cut: tuple[tuple[int, int], ...] = ()  # for the deal: seats and their ranks
    slip: Slip | None = None

    @property
    def actions(self) -> list[do.GameAction]:
        return [each.action for each in self.placed]

    @property
    def crib(self) -> list[SupposedAction]:
        return [each for each in self.placed if isinstance(each.action, do.CribCard)]

    @property
    def crib_size(self) -> int:
        return len(self.crib)

    @property
    def is_complete(self) -> bool:
        return self.game.phase == "over" or self.crib_size == CRIB_SIZE

    @property
    def last_played(self) -> Point | None:
        return next(
            (each.place for each in reversed(self.placed) if isinstance(each.action, do.Play) and each.place),
            None,
        )

    def index_of(self, card: Card) -> int | None:
        return next((at for at, each in enumerate(self.placed) if each.card is card), None)

    def plus_cost(self, cost: float) -> "Hypothesis":
        return replace(self, cost=self.cost + cost)

    def with_action(self, placed: SupposedAction, cost: float) -> "Hypothesis | None":
        """Returns this hypothesis with one more action, if the rules allow it."""
        if not (game := _after(self.game, placed.action)):
            return None
        cost += costs.RENEGE * max(_renegers(game) - _renegers(self.game), 0)
        cost += costs.GO * (
            self.game.phase == "play"
            and game.deal.passed_at != self.game.deal.passed_at
            and game.deal.count > self.game.deal.count
        )
        return replace(self, game=game, placed=(*self.placed, placed), cost=self.cost + cost)

    def with_actions(self, placed: Sequence[SupposedAction], cost: float) -> "Hypothesis | None":
        """Returns this hypothesis with other actions altogether, if the rules allow them."""
        if not (game := played(self.facts.start, (each.action for each in placed))):
            return None
        cost += costs.RENEGE * (_renegers(game) - _renegers(self.game))
        return replace(self, game=game, placed=tuple(placed), cost=self.cost + cost)


def opening(facts: Facts, layout: SeatPlan, cost: float) -> Hypothesis:
    game = played(facts.start, facts.actions)
    assert game, "they were entered"
    placed = (SupposedAction(action, True, _suited(action)) for action in facts.actions)
    return Hypothesis(facts, layout, game, tuple(placed), cost)


def without_the_last_tap(hypothesis: Hypothesis) -> Hypothesis | None:
    other = hypothesis.with_actions(hypothesis.placed[:-1], costs.IDLE_TAP)
    return other and replace(other, slip=Slip(len(other.placed), was_meant_for_a_card=False))


def played(start: Game, actions: Iterable[do.GameAction]) -> Game | None:
    game: Game | None = start
    for action in actions:
        game = game and _after(game, action)
    return game


def _after(game: Game, action: do.GameAction) -> Game | None:
    if isinstance(action, do.CribCard) and game.deal.hands_shown < game.setup.seats:
        return game if game.phase == "show" else None
    return engine.attempt(game, action)


def _renegers(game: Game) -> int:
    return len({each.seat for each in game.deal.reneges})


def _suited(action: do.GameAction) -> Card | None:
    return action.card if isinstance(action, do.CardAction) and action.card.suit else None
