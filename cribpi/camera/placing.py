"""What the next new card means in the game. It never guesses: what the rules and the places leave open is asked."""

from collections.abc import Sequence
from itertools import permutations

from cribpi.camera.arrivals import Arrival
from cribpi.camera.seats import Seats
from cribpi.camera.sightings import Answer, Question
from cribpi.rules import actions as do
from cribpi.rules import engine, play, show
from cribpi.rules import history as histories
from cribpi.rules.game import Game
from cribpi.rules.history import History
from cribpi.rules.pile import LIMIT
from cribpi.rules.refusals import Refusal

TOGETHER = 0.3  # seconds within which two cards came to rest in no clear order
MOST_ORDERED = 4  # of more than that at once, only the table can say what happened

Placed = tuple[Arrival, do.GameAction]


def place(game: Game, waiting: Sequence[Arrival], seats: Seats) -> Placed | Question:
    """`waiting` are sure of their cards, oldest first."""
    together = [each for each in waiting if each.at - waiting[0].at <= TOGETHER]
    chosen = [each for each in together if each.first]
    if len(together) > 1 and not chosen and game.phase in ("starter", "play"):
        chosen = _possible_firsts(game, together, seats)
        if len(chosen) != 1:
            answers = (
                Answer(each.sighting.card, each.sighting.card, first=True) for each in chosen or together
            )
            return Question("which_first", together[0].sighting, tuple(answers)[:MOST_ORDERED])
    arrival = (chosen or together)[0]
    card, actions = arrival.sighting.card, meanings(game, arrival, seats)
    if arrival.seat is None and _outnumber_the_hands(game, together):
        actions = []
    if len(actions) == 1:
        return arrival, actions[0]
    if actions:
        answers = (
            Answer(card, card, each.seat) for each in actions if isinstance(each, do.Play | do.HandCard)
        )
        return Question("whose", arrival.sighting, tuple(answers))
    by_the_rules = [each for each in _by_the_rules(game, arrival) if isinstance(each, do.Play | do.HandCard)]
    return Question(
        "does_not_fit",
        arrival.sighting,
        (*(Answer(card, card, each.seat) for each in by_the_rules), Answer(card)),
    )


def meanings(game: Game, arrival: Arrival, seats: Seats) -> list[do.GameAction]:
    """Those that agree with both the rules and where the card lies."""
    actions = _by_the_rules(game, arrival)
    owner = seats.owner(arrival.sighting) if arrival.seat is None else arrival.seat
    if owner is None:
        return actions
    return [each for each in actions if getattr(each, "seat", owner) == owner]


def correction(history: History, entry: int, action: do.GameAction) -> do.Amend | None:
    """None if a later entry would then not fit."""
    try:
        histories.apply(history, amend := do.Amend(entry, action))
    except Refusal:
        return None
    return amend


def _by_the_rules(game: Game, arrival: Arrival) -> list[do.GameAction]:
    card, every_seat = arrival.sighting.card, range(game.setup.seats)
    if game.phase == "starter":
        return [do.Starter(card)]
    is_over = game.setup.rules.one_count and game.deal.count + card.value > LIMIT
    actions: list[do.GameAction]
    if game.phase == "play" and not is_over:
        actions = [do.Play(seat, card) for seat in every_seat]
    elif game.phase == "show" and show.due(game).crib:
        actions = [do.CribCard(card)]
    else:
        actions = [do.HandCard(seat, card) for seat in every_seat]
    allowed = {action: after for action in actions if (after := _after(game, action))}
    without_a_renege = [
        action for action, after in allowed.items() if len(after.deal.reneges) <= len(game.deal.reneges)
    ]
    return without_a_renege or list(allowed)


def _outnumber_the_hands(game: Game, together: Sequence[Arrival]) -> bool:
    """Then the crib has been turned up, and a card of a hand was never seen."""
    held = sum(game.hand_size(seat) - len(hand) for seat, hand in enumerate(game.deal.hands))
    return game.phase == "show" and 0 < held < len(together)


def _possible_firsts(game: Game, together: Sequence[Arrival], seats: Seats) -> list[Arrival]:
    """Those that could have come first, with each card played by the one before whom it lies, and no renege."""
    if len(together) > MOST_ORDERED or game.phase == "starter":
        return []
    if game.setup.rules.one_count and game.deal.count >= play.FIRST_PASS:
        fitting = [each for each in together if game.deal.count + each.sighting.card.value <= LIMIT]
        if not fitting:
            return [together[0]]  # the play is over, and these are hands, in which order is nothing
    firsts = [order[0] for order in permutations(together) if _can_be_played(game, order, seats)]
    return [each for each in together if any(each is first for first in firsts)]


def _can_be_played(game: Game, order: Sequence[Arrival], seats: Seats) -> bool:
    if not order or game.phase == "over":
        return True
    games = (_after(game, action) for action in meanings(game, order[0], seats))
    return any(
        after
        and len(after.deal.reneges) <= len(game.deal.reneges)
        and _can_be_played(after, order[1:], seats)
        for after in games
    )


def _after(game: Game, action: do.GameAction) -> Game | None:
    try:
        return engine.apply(game, action)[0]
    except Refusal:
        return None
