"""What a key means now. A phone sends the key, so a quick tap never rests on a screen that is out of date."""

from cribpi.rules import actions as do
from cribpi.rules import play, show
from cribpi.rules.game import Game
from cribpi.rules.pile import LIMIT
from cribpi.rules.refusals import Refusal


def resolve(game: Game, tap: do.Tap) -> do.Command:
    if isinstance(tap, do.CardKey):
        return _card(game, tap)
    if isinstance(tap, do.GoKey):
        game.expect("play")
        return do.Pass(play.waiting(game)[0])
    return tap


def reseated(game: Game, action: do.Action) -> do.Action:
    """The same card or go, from the seat that is due."""
    if game.phase == "play" and isinstance(action, do.Play):
        return _card(game, do.CardKey(action.card))
    return do.Pass(play.waiting(game)[0]) if game.phase == "play" and isinstance(action, do.Pass) else action


def _card(game: Game, key: do.CardKey) -> do.Action:
    game.setup.check_seat(key.seat or 0)
    if game.phase == "play":
        return do.Play(_player(game, key) if key.seat is None else key.seat, key.card)
    if game.phase == "show":
        hand = show.due(game)
        if key.seat is not None and not hand.crib and game.holds_cards(key.seat):
            return do.HandCard(key.seat, key.card)
        if not hand.lacking:
            raise Refusal("crib_is_next" if hand.crib else "counting_order", seat=hand.seat)
        return do.CribCard(key.card) if hand.crib else do.HandCard(hand.seat, key.card)
    return do.Starter(key.card)


def _player(game: Game, key: do.CardKey) -> int:
    fits = game.deal.count + key.card.value <= LIMIT
    return play.waiting(game)[0] if fits else play.next_leader(game)


def seat_due(game: Game) -> int | None:
    if game.phase == "play":
        return play.waiting(game)[0]
    return show.due(game).seat if game.phase == "show" else None
