"""What one seat knows of a deal, and whole deals between players that each know only that."""

from collections.abc import Callable, Iterator, Sequence

from cribpi.player.position import Position, without
from cribpi.rules import actions as do
from cribpi.rules import engine, play, show
from cribpi.rules.cards import Card, Cards
from cribpi.rules.dealing import Dealt
from cribpi.rules.game import Game
from cribpi.rules.pile import LIMIT

Player = Callable[[Position], Cards]


def position_of(game: Game, seat: int, hand: Cards, thrown: Cards = (), played: Cards = ()) -> Position:
    """Returns what this seat knows.

    Without `thrown`, six cards are still to be thrown from, as they were before the cut.
    """
    setup, is_a_throw = game.setup, len(hand) > game.setup.rules.hand_size and not thrown
    scores = [pegs.front for pegs in game.deal.pegs_before] if is_a_throw else game.scores
    return Position(
        hand,
        seat == game.deal.dealer,
        (scores[seat], scores[1 - seat]),
        thrown,
        None if is_a_throw else game.deal.starter,
        played,
        setup.target,
        setup.flush,
        setup.nobs,
        setup.stinkhole,
    )


def can_play(game: Game, held: Cards) -> bool:
    return any(game.deal.count + each.value <= LIMIT for each in held)


def play_deal(game: Game, dealt: Dealt, players: Sequence[Player]) -> Iterator[tuple[do.GameAction, Game]]:
    """Yields each action with the game that it makes, to the end of the deal or of the game."""
    hands, number, played = dealt.hands, game.deal.number, tuple[Card, ...]()
    throws = [player(position_of(game, seat, hands[seat])) for seat, player in enumerate(players)]
    crib = [*throws[0], *throws[1]]
    action: do.GameAction = do.Starter(dealt.starter)
    while True:
        game, _ = engine.apply(game, action)
        yield action, game
        if game.phase == "over" or game.deal.number != number:
            return
        if game.phase == "play":
            seat = play.waiting(game)[0]
            action = do.Pass(seat)
            if can_play(game, without(hands[seat], (*throws[seat], *game.deal.hands[seat]))):
                played += players[seat](position_of(game, seat, hands[seat], throws[seat], played))
                action = do.Play(seat, played[-1])
        elif (due := show.due(game)).lacking:
            action = do.CribCard(crib.pop())
        else:
            action = do.ShowCrib() if due.crib else do.ShowHand(due.seat)
