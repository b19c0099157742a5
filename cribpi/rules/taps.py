"""What a key means now. A phone sends the key, so a quick tap never rests on a screen that is out of date."""

from cribpi.rules import actions as do
from cribpi.rules import play, show
from cribpi.rules.game import Game
from cribpi.rules.pile import LIMIT
from cribpi.rules.refusals import Refusal


def resolve(game: Game, tap: do.Tap) -> do.Command:
    if isinstance(tap, do.CardKey):
        return card_action(game, tap)
    if isinstance(tap, do.GoKey):
        game.expect("play")
        return do.Pass(play.waiting(game)[0])
    return tap


def reseated(game: Game, action: do.Action) -> do.Action:
    """The same card or go, from the seat that is due."""
    if game.phase == "play" and isinstance(action, do.Play):
        return card_action(game, do.CardKey(action.card))
    if game.phase == "play" and isinstance(action, do.Pass):
        return do.Pass(play.waiting(game)[0])
    return action


def card_action(game: Game, key: do.CardKey) -> do.GameAction:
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


def unseen(game: Game, command: do.Command) -> do.Command | None:
    """What may be entered now of a seat's tap that was made without sight of the table.

    Such a card says nothing about the other players, so it waits for its turn (None). If it does not fit when its
    turn comes, its owner must have said go, and that is entered first.
    """
    if game.phase != "play" or not isinstance(command, do.Play | do.Pass):
        return command
    seat, deal = command.seat, game.deal
    game.setup.check_seat(seat)
    is_due = seat == play.waiting(game)[0]
    if not game.holds_cards(seat):
        return command
    if isinstance(command, do.Pass):
        return command if is_due or seat in deal.passed or deal.unasked_go else None
    check_not_passed_over(game, command)
    if not is_due:
        return None
    return command if deal.count + command.card.value <= LIMIT else do.Pass(seat)


def check_not_passed_over(game: Game, command: do.Command) -> None:
    """A card that another overtook on its way to the board would look like a renege, and would be laid out of order."""
    if game.phase == "play" and isinstance(command, do.Play):
        game.setup.check_seat(command.seat)
        if game.holds_cards(command.seat) and play.would_renege(game, command.seat, command.card):
            raise Refusal("passed_over", seat=command.seat)
