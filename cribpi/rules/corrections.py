"""Putting things right by hand: plain numbers, misdeals, the dealer, the scores and reneges."""

from msgspec.structs import replace

from cribpi.rules.actions import Peg
from cribpi.rules.game import (
    Game,
    Outcome,
    deal_again,
    move_peg,
    new_deal,
    opening_pegs,
    place_pegs,
    with_item,
)
from cribpi.rules.pegs import Pegs
from cribpi.rules.refusals import Refusal
from cribpi.rules.scores import Move, Score
from cribpi.rules.setup import HIGHEST_TARGET

RENEGE_PENALTY = 2


def peg_number(game: Game, action: Peg) -> Outcome:
    if not 1 <= action.points <= HIGHEST_TARGET:
        raise Refusal("peg_points")
    after, moves = move_peg(game, action.seat, Score("number", action.points))
    if action.more:
        side = game.setup.side_of(action.seat)
        walked = Pegs(after.pegs[side].front, game.pegs[side].back)
        after = replace(after, pegs=with_item(after.pegs, side, walked))
    return after, moves


def void_deal(game: Game) -> Game:
    return deal_again(replace(game, pegs=game.deal.pegs_before), game.deal.dealer)


def set_dealer(game: Game, seat: int) -> Game:
    if game.phase != "starter":
        raise Refusal("deal_under_way")
    deal = game.deal
    pegs_before = deal.pegs_before
    if game.pegs == opening_pegs(game.setup, game.first_dealer) and deal.dealer == game.first_dealer:
        # Nothing is scored yet, so this names the first dealer, and five-card's opening three follows.
        pegs_before = opening_pegs(game.setup, seat)
        game = replace(game, first_dealer=seat, pegs=pegs_before)
    return replace(game, deal=new_deal(game.setup, deal.number, seat, pegs_before))


def set_scores(game: Game, scores: tuple[int, ...]) -> Game:
    target = game.setup.target
    if (
        len(scores) != game.setup.sides
        or scores.count(target) > 1
        or not all(0 <= n <= target for n in scores)
    ):
        raise Refusal("scores", target=target)
    pegs = tuple(
        old if score == old.front else Pegs(score, old.front if score > old.front else 0)
        for old, score in zip(game.pegs, scores, strict=True)
    )
    # A misdeal goes back to a score that was set, but still takes this deal's points from the other sides.
    before = zip(game.deal.pegs_before, game.pegs, pegs, strict=True)
    pegs_before = tuple(start if old is new else new for start, old, new in before)
    return place_pegs(game.with_deal(pegs_before=pegs_before, may_span_deals=game.may_span_deals), pegs)


def settle_renege(game: Game, penalty: bool) -> Outcome:
    setup, reneges = game.setup, game.deal.reneges
    if not reneges:
        raise Refusal("no_renege")
    game = game.with_deal(reneges=())
    moves: tuple[Move, ...] = ()
    for seat in setup.round_from(reneges[0].seat)[: setup.sides] if penalty else ():
        cards = tuple(each.card for each in reneges if setup.side_of(each.seat) != setup.side_of(seat))
        game, moved = move_peg(game, seat, Score("penalty", RENEGE_PENALTY * len(cards), cards))
        moves += moved
    return game, moves
