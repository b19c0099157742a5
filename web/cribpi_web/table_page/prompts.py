"""What the table page asks a player to do next."""

from cribpi.rules import play, show
from cribpi.rules.game import Game
from cribpi.words.language import _
from cribpi.words.names import hand_title, players_of


def for_a_watcher(game: Game) -> str:
    players = players_of(game.setup)
    if game.phase == "play":
        return _("%(name)s to play", name=players[play.waiting(game)[0]])
    if game.phase == "show":
        hand = show.due(game)
        return hand_title(game.setup, hand.seat, hand.crib)
    return _("%(name)s deals", name=players[game.deal.dealer])


def for_a_player(game: Game, seat: int | None, learning: bool) -> str:
    """Returns a player's prompt.

    `seat` is None for a scorekeeper, and `learning` is for the first deal that a board ever sees.
    """
    players = players_of(game.setup)
    if game.phase == "play":
        return _in_the_play(game, seat, learning)
    if game.phase == "show":
        hand = show.due(game)
        if hand.crib:
            return _("Tap the crib’s four cards, %(name)s.", name=players[hand.seat])
        return _("Tap the cards in %(name)s’s hand.", name=players[hand.seat])
    if learning:
        return _("Deal, throw and cut. Then tap the starter’s rank.")
    return _("%(name)s deals. Tap the starter.", name=players[game.deal.dealer])


def _in_the_play(game: Game, seat: int | None, learning: bool) -> str:
    turn = play.waiting(game)[0]
    name, may_pass = players_of(game.setup)[turn], game.deal.count >= play.FIRST_PASS
    if play.go_would_win(game):
        return _("A go wins the game. If nobody can play, tap Go.")
    if may_pass and (seat is None or (seat == turn and game.setup.rules.one_count)):
        return _("%(name)s’s card, or Go", name=name)
    if learning and may_pass and seat == turn:
        return _("Can’t play? Just say go. The next card shows it.")
    if learning and len(game.deal.seen) <= 2 and seat in (None, turn):
        return _("%(name)s: play a card and tap it here.", name=name)
    return _("Your card, %(name)s", name=name) if seat == turn else _("%(name)s’s card", name=name)
