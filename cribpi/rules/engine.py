"""`apply`: one action on one game."""

from typing import assert_never

from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.rules import corrections, play, show
from cribpi.rules.cards import JACK, Card
from cribpi.rules.game import Game, Outcome, move_peg, pass_the_deal
from cribpi.rules.refusals import Refusal
from cribpi.rules.scores import Score


def apply(game: Game, action: do.GameAction) -> Outcome:
    """Returns the next game and the pegs that moved, or a `Refusal`."""
    if game.phase == "over":
        raise Refusal("game_over")
    game.setup.check_seat(getattr(action, "seat", 0))
    if game.counted and not isinstance(action, do.Muggins | do.NoMuggins | do.Peg | do.SettleRenege):
        game = replace(game, counted=None)
    match action:
        case do.Starter(card):
            return _turn_starter(game, card)
        case do.Play(seat, card, out_of_turn):
            return play.play_card(game, seat, card, out_of_turn)
        case do.DeadCard(seat, card):
            return play.kill_card(game, seat, card)
        case do.ShortHand(seat):
            return play.shorten_hand(game, seat)
        case do.Pass(seat):
            return play.pass_turn(game, seat)
        case do.Go():
            return play.go(game)
        case do.EndPlay():
            return play.end_play(game), ()
        case do.HandCard(seat, card):
            return show.add_hand_card(game, seat, card)
        case do.CribCard(card):
            return show.add_crib_card(game, card), ()
        case do.ShowHand() | do.ShowCrib():
            return show.show_hand(game, action)
        case do.Muggins(seat):
            return show.call_muggins(game, seat)
        case do.NoMuggins():
            return show.waive_muggins(game), ()
        case do.Peg():
            return corrections.peg_number(game, action)
        case do.SettleRenege(penalty):
            return corrections.settle_renege(game, penalty)
        case do.NextDeal():
            return pass_the_deal(game), ()
        case do.VoidDeal():
            return corrections.void_deal(game), ()
        case do.SetDealer(seat):
            return corrections.set_dealer(game, seat), ()
        case do.SetScores(scores):
            return corrections.set_scores(game, scores), ()
    assert_never(action)


def attempt(game: Game, action: do.GameAction) -> Game | None:
    """Returns the next game, or None if the rules refuse."""
    try:
        return apply(game, action)[0]
    except Refusal:
        return None


def _turn_starter(game: Game, card: Card) -> Outcome:
    game.expect("starter")
    game = replace(game.with_deal(starter=card, may_span_deals=False), phase="play")
    return move_peg(game, game.deal.dealer, Score("heels", 2, (card,))) if card.rank == JACK else (game, ())
