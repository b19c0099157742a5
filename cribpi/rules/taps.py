"""What a key means now. A phone sends the key, so a quick tap never rests on a screen that is out of date."""

from typing import TypeVar

from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.rules import play, show
from cribpi.rules.cards import Card
from cribpi.rules.game import Game
from cribpi.rules.pile import LIMIT
from cribpi.rules.refusals import Refusal

ActionT = TypeVar("ActionT", bound=do.Action)


def resolve(game: Game, tap: do.Tap) -> do.Command:
    if isinstance(tap, do.CardKey):
        return card_action(game, tap)
    if isinstance(tap, do.GoKey):
        game.expect("play")
        return do.Pass(play.waiting(game)[0], by_turn=True)
    if isinstance(tap, do.ThrowKey):
        raise Refusal("bad_throw")
    return tap


def reseated(game: Game, action: ActionT) -> ActionT | do.GameAction:
    """Returns the same card or go, from the seat that is due."""
    if game.phase == "play" and isinstance(action, do.Play):
        return card_action(game, do.CardKey(action.card))
    if game.phase == "play" and isinstance(action, do.Pass):
        return do.Pass(play.waiting(game)[0], by_turn=True)
    return action


def as_stated(action: ActionT) -> ActionT:
    """Returns the same action, with its seat no longer free to move."""
    return replace(action, by_turn=False) if isinstance(action, do.Play | do.Pass) else action


def card_action(game: Game, key: do.CardKey) -> do.GameAction:
    game.setup.check_seat(key.seat or 0)
    if game.phase == "play":
        by_turn = key.seat is None
        return do.Play(player_of(game, key.card) if key.seat is None else key.seat, key.card, by_turn=by_turn)
    if game.phase == "show":
        hand = show.due(game)
        if key.seat is not None and not hand.crib and game.holds_cards(key.seat):
            return do.HandCard(key.seat, key.card)
        if not hand.lacking:
            raise Refusal("crib_is_next" if hand.crib else "counting_order", seat=hand.seat)
        return do.CribCard(key.card) if hand.crib else do.HandCard(hand.seat, key.card)
    return do.Starter(key.card)


def player_of(game: Game, card: Card) -> int:
    """Returns whose turn it is to play this card: a card that does not fit leads the next count."""
    fits = game.deal.count + card.value <= LIMIT
    return play.waiting(game)[0] if fits else play.next_leader(game)


def seat_due(game: Game) -> int | None:
    if game.phase == "play":
        return play.waiting(game)[0]
    return show.due(game).seat if game.phase == "show" else None
