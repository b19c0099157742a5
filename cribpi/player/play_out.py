"""Plays the rest of a deal from a position, against the engine. It keeps nothing: the same seed and cards give the same deal."""

from itertools import compress
from random import Random
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from cribpi.player import levels
from cribpi.player.error_codes import DOES_NOT_FIT, NOT_IN_HAND
from cribpi.player.position import KEPT, THROWN, Advice, Position, check, follow, without
from cribpi.player.ranks import EMPTY
from cribpi.player.seats import can_play, position_of
from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules import play, show
from cribpi.rules.cards import DECK, SUITS, Card, Cards, card
from cribpi.rules.game import Game
from cribpi.rules.history import History
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import BOARD, PERSON, Setup


class Engine(Protocol):
    def advise(self, position: Position) -> Advice: ...
    def draw_their_cards(self, position: Position, seed: str) -> Cards: ...


class PlayedOut(NamedTuple):
    history: History
    news_from: int  # the first step that the person has not seen
    to_choose: Position | None  # None once the deal or the game is over
    next_deal: Position | None = None
    dealt: tuple[Cards, Cards] | None = None  # both hands, once the deal is over
    thrown: Cards = ()


def play_out(engine: Engine, origin: Position, seed: str, moves: Cards, name: str) -> PlayedOut:
    """Plays on until the person must choose, or the deal is over.

    `origin` has all its cards and suits. `moves` are the person's cards since then, starting with any throw.
    """
    unseen = [each for each in DECK if each not in (*origin.hand, origin.starter, *origin.played)]
    Random(seed).shuffle(unseen)
    history = _history_of(origin, name)
    news_from, played = len(history.played), origin.played
    if origin.is_a_throw and not moves:
        return PlayedOut(history, news_from, origin)
    if origin.is_a_throw:
        thrown, moves, theirs = moves[:THROWN], moves[THROWN:], tuple(unseen[: KEPT + THROWN])
        check(replace(origin, thrown=thrown, starter=unseen[-1], dealer=False))
        their_throw = levels.choose(engine.advise, "strong", position_of(history.match.game, BOARD, theirs))
        history = histories.apply(history, do.Starter(unseen[-1]))
    else:
        thrown, rest = origin.thrown, engine.draw_their_cards(origin, seed)
        their_throw = without(tuple(unseen), rest)[:THROWN]
        theirs = (*follow(origin).their_cards, *rest, *their_throw)
    hands, throws, crib = (origin.hand, theirs), (thrown, their_throw), [*thrown, *their_throw]
    while (game := history.match.game).phase == "play":
        seat = play.waiting(game)[0]
        action: do.GameAction = do.Pass(seat)
        if can_play(game, held := without(hands[seat], (*throws[seat], *game.deal.hands[seat]))):
            position = position_of(game, seat, hands[seat], throws[seat], played)
            if seat == PERSON and not moves:
                return PlayedOut(history, news_from, position)
            if seat == PERSON:
                chosen, moves, news_from = _legal(game, held, moves[0]), moves[1:], len(history.played)
            else:
                [chosen] = levels.choose(engine.advise, "strong", position)
            played, action = (*played, chosen), do.Play(seat, chosen)
        history = histories.apply(history, action)
    while (game := history.match.game).phase == "show":
        due = show.due(game)
        counting = do.ShowCrib() if due.crib else do.ShowHand(due.seat)
        history = histories.apply(history, do.CribCard(crib.pop()) if due.lacking else counting)
    hand = tuple(sorted(Random(f"{seed} next").sample(DECK, KEPT + THROWN), key=lambda each: each.rank))
    return PlayedOut(
        history,
        news_from,
        None,
        None if game.phase == "over" else position_of(game, PERSON, hand),
        hands,
        (*thrown, *their_throw),
    )


def completed(position: Position, seed: str) -> Position:
    """Returns the position with a suit for each card that lacks one, and two cards for a throw that is not known."""
    taken = {*position.hand, *position.thrown, position.starter, *position.played}

    def suited(each: Card) -> Card:
        # The suits take turns, so that they make no flush that the player did not have.
        options = (card(each.rank, SUITS[(len(taken) + step) % len(SUITS)]) for step in range(len(SUITS)))
        found = each if each.suit else next(option for option in options if option not in taken)
        taken.add(found)
        return found

    theirs = {turn.later for turn in follow(position).theirs if turn.card} if position.starter else set()
    is_own = [later not in theirs for later in reversed(range(len(position.played)))]
    named = tuple(each for each in (*position.thrown, *compress(position.played, is_own)) if each.suit)
    held = list(map(suited, without(position.hand, named)))
    hand = (*named, *held)

    def from_the_hand(each: Card) -> Card:
        return each if each.suit else held.pop([own.rank for own in held].index(each.rank))

    thrown, starter = (
        tuple(map(from_the_hand, position.thrown)),
        position.starter and suited(position.starter),
    )
    played = tuple(
        from_the_hand(each) if own else suited(each)
        for each, own in zip(position.played, is_own, strict=True)
    )
    spare = Random(seed).sample([each for each in DECK if each not in taken], KEPT + THROWN - len(hand))
    hand = tuple(sorted((*hand, *spare), key=lambda each: (each.rank, each.suit)))
    return replace(
        position, hand=hand, thrown=thrown or tuple(spare), starter=starter, played=played, goes=()
    )


def _history_of(position: Position, name: str) -> History:
    setup = Setup(
        (name, ""),
        PERSON if position.dealer else BOARD,
        position.target,
        flush=position.flush,
        nobs=position.nobs,
        stinkhole=position.stinkhole,
        opponent="strong",
    )
    actions: list[do.GameAction] = [do.Starter(position.starter)] if position.starter else []
    actions += [do.Play(PERSON if each in position.hand else BOARD, each) for each in position.played]
    history = histories.replay(setup, actions)
    if position.starter and (game := history.match.game).deal.pile:
        if follow(position).pile is EMPTY:
            history = histories.apply(history, do.Go())
        elif play.waiting(game)[0] == BOARD:
            history = histories.apply(history, do.Pass(BOARD))
    return histories.apply(history, do.SetScores(position.scores))


def _legal(game: Game, held: Cards, chosen: Card) -> Card:
    if chosen not in held:
        raise Refusal(NOT_IN_HAND, card=chosen)
    if not can_play(game, (chosen,)):
        raise Refusal(DOES_NOT_FIT, card=chosen, count=game.deal.count)
    return chosen
