"""Why one choice is better than another: the plainest fact of the position that is in its favour."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cribpi.analysis.discards import rank_discards, sure_points
from cribpi.player.position import KEPT, Play, Position, follow, without
from cribpi.player.ranks import EMPTY, RANKS, VALUES, Pile, left_in_the_deck
from cribpi.rules.cards import Card, Cards, card, count_of
from cribpi.rules.pile import LIMIT
from cribpi.rules.play import FIRST_PASS

Kind = Literal[
    "goes_out", "scores", "safer", "trap", "likelier_go", "keeps_low", "keeps_pair", "looks_ahead",
    "sure_points", "hand", "own_crib", "their_crib", "the_score",
]  # fmt: skip


class Reason(NamedTuple):
    kind: Kind
    better: float = 0  # a figure for each choice
    worse: float = 0
    on_better: Cards = ()  # the ranks that matter after each
    on_worse: Cards = ()


def why(position: Position, better: Cards, worse: Cards) -> Reason:
    if position.is_a_throw:
        return _of_a_throw(position, better, worse)
    return next(_of_a_card(position, follow(position), better[0], worse[0]), Reason("looks_ahead"))


def _of_a_card(position: Position, play: Play, better: Card, worse: Card) -> Iterator[Reason]:
    (points, pile), (other_points, other_pile) = play.pile[better.rank], play.pile[worse.rank]
    if points >= position.needs[0] > other_points:
        yield Reason("goes_out", points)
    if points > other_points:
        yield Reason("scores", points, other_points)
    replies, other_replies = _replies(position, play, pile), _replies(position, play, other_pile)
    scoring, other_scoring = _scoring(pile, replies), _scoring(other_pile, other_replies)
    ways, other_ways = (
        sum(map(replies.__getitem__, scoring)),
        sum(map(other_replies.__getitem__, other_scoring)),
    )
    if ways < other_ways:
        yield Reason("safer", ways, other_ways, tuple(map(card, scoring)), tuple(map(card, other_scoring)))
    rest = without(play.held, (better,))
    for reply in scoring:
        given, after = pile[reply]
        for own in rest:
            if own.value <= after.room and after[own.rank][0] >= given < position.needs[1]:
                yield Reason("trap", after[own.rank][0], given, (card(reply), own))
    if (
        pile.count >= FIRST_PASS
        and other_pile is not EMPTY
        and sum(replies.values()) < sum(other_replies.values())
    ):
        yield Reason("likelier_go", pile.count)
    if sum(each.rank == worse.rank for each in rest) > 1:
        yield Reason("keeps_pair")
    to_come = count_of(rest) + 10 * (KEPT - sum(turn.card is not None for turn in play.theirs))
    if worse.value < min(better.value, 5) and pile.count + to_come > LIMIT:
        yield Reason("keeps_low")


def _replies(position: Position, play: Play, pile: Pile) -> dict[int, int]:
    """The ranks that the opponent could play on it, each with how many are unseen."""
    theirs = [turn.card for turn in play.theirs if turn.card]
    if len(theirs) == KEPT or (play.they_are_stuck and pile is not EMPTY):
        return {}
    assert position.starter
    left = left_in_the_deck(each.rank for each in (*position.hand, position.starter, *theirs))
    ruled_out = max((turn.pile.room for turn in play.theirs if not turn.card), default=0)
    return {rank: left[rank] for rank in RANKS if left[rank] and ruled_out < VALUES[rank] <= pile.room}


def _scoring(pile: Pile, replies: dict[int, int]) -> list[int]:
    return [rank for rank in replies if pile[rank][0]]


def _of_a_throw(position: Position, better: Cards, worse: Cards) -> Reason:
    throws = rank_discards(position.hand, position.dealer, position.flush, position.nobs)
    good, bad = (
        next(each for each in throws if sorted(map(str, each.discard)) == sorted(map(str, cards)))
        for cards in (better, worse)
    )
    sure, other_sure = sure_points(good.keep), sure_points(bad.keep)
    if position.flush and sure >= position.needs[0] > other_sure:
        return Reason("sure_points", sure, position.needs[0])
    in_hand = good.hand - bad.hand
    in_all = good.worth(position.dealer) - bad.worth(position.dealer)
    if in_all <= 0.1:
        return Reason("the_score")
    if in_hand >= in_all / 2:
        return Reason("hand", good.hand, bad.hand)
    return Reason("own_crib" if position.dealer else "their_crib", good.crib, bad.crib)
