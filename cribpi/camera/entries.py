"""From hypotheses to entries: what rivals agree on, and the counting of the hands, which no detection shows."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from cribpi.camera.detections import could_be
from cribpi.camera.hypotheses import Hypothesis
from cribpi.rules import actions as do
from cribpi.rules import engine, show, taps
from cribpi.rules.cards import Card, card
from cribpi.rules.game import Game
from cribpi.rules.suits import possible_extras

Entries = list[do.GameAction]


def seen_part(hypothesis: Hypothesis) -> Entries:
    """Returns its actions as far as the first card that it only supposes."""
    return [each.action for each in takewhile(lambda each: not each.is_unseen, hypothesis.placed)]


def agreed(hypotheses: Sequence[Hypothesis]) -> Entries:
    """Returns the entries for as far as the hypotheses agree. A card on whose suit they differ is given without one."""
    line: Entries = []
    for actions in zip(*map(seen_part, hypotheses), strict=False):
        if len(set(map(_without_suit, actions))) > 1:
            break
        line.append(actions[0] if len(set(actions)) == 1 else _without_suit(actions[0]))
    return line


def begins_with(line: Sequence[do.GameAction], entered: Sequence[do.GameAction]) -> bool:
    return len(entered) <= len(line) and all(map(is_entry_for, entered, line))


def is_entry_for(entry: do.GameAction, action: do.GameAction) -> bool:
    return entry == action or taps.as_stated(entry) in (taps.as_stated(action), _without_suit(action))


def counting(game: Game, hypothesis: Hypothesis) -> do.Show | None:
    """Returns the count of the hand that is due, with the flush and nobs that its cards were seen to have."""
    if game.phase != "show" or (hand := show.due(game)).lacking:
        return None
    choices, flush, nobs = show.choices(game), None, None
    if len(choices) > 1:
        kinds = (do.CribCard,) if hand.crib else (do.Play, do.HandCard, do.DeadCard)
        cards = [
            *_as_seen(hypothesis, kinds, None if hand.crib else hand.seat),
            *_as_seen(hypothesis, (do.Starter,), None),
        ]
        possible = (
            possible_extras(cards[:-1], cards[-1], hand.crib) if len(cards) == len(hand.cards) + 1 else ()
        )
        allowed = {(each.flush * game.setup.flush, each.nobs and game.setup.nobs) for each in possible}
        if len(allowed) != 1:
            return None
        flush, nobs = (each or None for each in allowed.pop())
    return (
        do.ShowCrib(flush, bool(nobs) or None)
        if hand.crib
        else do.ShowHand(hand.seat, flush, bool(nobs) or None)
    )


def with_counts(
    hypothesis: Hypothesis, cards: Sequence[do.GameAction], hands: int
) -> Iterator[tuple[do.GameAction, Game]]:
    """Yields these actions with up to so many more hands counted, and the game after each. The crib is the last hand."""
    game, waiting = hypothesis.facts.start, list(cards)
    while game.phase != "over" and game.deal.number == hypothesis.facts.start.deal.number:
        action: do.GameAction | None = next(
            (each for each in waiting if not isinstance(each, do.CribCard)), None
        )
        if waiting and engine.attempt(game, waiting[0]):
            action = waiting[0]
        if action:
            waiting.remove(action)
        elif hands > 0:
            action, hands = counting(game, hypothesis), hands - 1
        if not action or not (after := engine.attempt(game, action)):
            return
        game = after
        yield action, game


def scores(hypothesis: Hypothesis, hands: int) -> tuple[int, ...]:
    """Returns the scores with up to so many more hands counted than people have counted."""
    games = [
        hypothesis.facts.start,
        *(game for _, game in with_counts(hypothesis, hypothesis.actions, hands)),
    ]
    return games[-1].scores


def _as_seen(
    hypothesis: Hypothesis, kinds: tuple[type[do.CardAction], ...], seat: int | None
) -> Iterator[Card]:
    for each in hypothesis.placed:
        if isinstance(each.action, kinds) and getattr(each.action, "seat", None) == seat:
            yield each.card if each.card and could_be(each.card, each.action.card) else each.action.card


def _without_suit(action: do.GameAction) -> do.GameAction:
    action = taps.as_stated(action)
    return replace(action, card=card(action.card.rank)) if isinstance(action, do.CardAction) else action
