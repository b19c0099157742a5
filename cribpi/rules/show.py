"""The show, the last part of a deal: whose hand is next, the crib, claims and muggins."""

from msgspec import Struct
from msgspec.structs import replace

from cribpi.rules import play
from cribpi.rules.actions import Show, ShowHand
from cribpi.rules.cards import JACK, Card, Cards, check_one_deck, check_unseen
from cribpi.rules.counting import count_hand
from cribpi.rules.game import (
    CRIB_SIZE,
    Counted,
    Game,
    Outcome,
    close_claim,
    move_peg,
    pass_the_deal,
    with_item,
)
from cribpi.rules.refusals import Refusal
from cribpi.rules.scores import Move, Score, total
from cribpi.rules.setup import Setup
from cribpi.rules.suits import Extras, choose_extras, possible_extras, why_no_flush, why_no_nobs
from cribpi.rules.variants import CRIB_TOTALS

BEST_HAND = 29


class Due(Struct, frozen=True):
    """The hand or crib that is counted next."""

    seat: int
    crib: bool
    cards: Cards
    lacking: int


def due(game: Game) -> Due:
    deal = game.deal
    if deal.hands_shown == game.setup.seats:
        return Due(deal.dealer, True, deal.crib, CRIB_SIZE - len(deal.crib))
    seat = game.setup.round_from(deal.dealer)[deal.hands_shown]
    return Due(seat, False, deal.hands[seat], game.hand_size(seat) - len(deal.hands[seat]))


def possible_totals(setup: Setup, crib: bool) -> frozenset[int]:
    return CRIB_TOTALS if crib else setup.rules.hand_totals


def with_cards(game: Game, hand: Cards, starter: Card) -> Game:
    """Returns the game as if the due hand and the starter had been entered, so that they can be counted."""
    check_one_deck((*hand, starter))
    shown = due(game)
    if shown.crib:
        return game.with_deal(starter=starter, crib=hand)
    return game.with_deal(starter=starter, hands=with_item(game.deal.hands, shown.seat, hand))


def choices(game: Game) -> list[Extras]:
    """Returns the flush and nobs that the due hand can still have under the house rules, least first."""
    hand, deal, setup = due(game), game.deal, game.setup
    possible = possible_extras(hand.cards, game.expect_a_starter(), hand.crib, deal.seen, deal.matched)
    flush_scores = setup.flush and (hand.crib or hand.seat not in deal.short)
    return sorted({Extras(each.flush if flush_scores else 0, each.nobs and setup.nobs) for each in possible})


def preview(game: Game, extras: Extras | None = None) -> Counted:
    """Returns the due hand, counted. Without `extras`, it has only the flush and nobs that are certain."""
    hand, starter = due(game), game.expect_a_starter()
    scores = count_hand(hand.cards, starter, extras or choices(game)[0])
    return Counted(hand.seat, hand.crib, hand.cards, starter, scores, total(scores))


def add_hand_card(game: Game, seat: int, card: Card) -> Outcome:
    moves: tuple[Move, ...] = ()
    game.expect_a_starter()
    if not game.holds_cards(seat):
        raise Refusal("hand_full", seat=seat)
    check_unseen(card, game.deal.seen)
    if game.phase == "play" and game.setup.rules.one_count:
        if game.deal.count >= play.FIRST_PASS:
            game, moves = play.go(game)
        else:
            game = play.end_play(game)
        if game.phase == "over":
            return game, moves
    game.expect("show")
    return play.reveal(game, seat, card), moves


def add_crib_card(game: Game, card: Card) -> Game:
    if not _expect_due(game, None).lacking:
        raise Refusal("crib_full")
    game.expect_a_starter()
    check_unseen(card, game.deal.seen)
    return game.with_deal(crib=(*game.deal.crib, card))


def show_hand(game: Game, action: Show) -> Outcome:
    hand = _expect_due(game, action.seat if isinstance(action, ShowHand) else None)
    if not all(0 <= (number or 0) <= BEST_HAND for number in (action.points, action.claim)):
        raise Refusal("hand_points")
    if action.points is None:
        game, scores = _count(game, hand, action)
    elif action.flush or action.nobs or action.claim is not None:
        raise Refusal("points_alone")
    else:
        scores = (Score("number", action.points),)
    game, moves = move_peg(game.with_deal(hands_shown=game.deal.hands_shown + 1), hand.seat, *scores)
    return (pass_the_deal(game) if hand.crib and game.phase != "over" else game), moves


def call_muggins(game: Game, seat: int) -> Outcome:
    """Gives the caller any missed points.

    A wrong call is allowed and scores nothing; refusing it would tell the caller the answer for free.
    """
    counted = _open_claim(game)
    if game.setup.side_of(seat) == game.setup.side_of(counted.seat):
        raise Refusal("own_muggins")
    game = replace(game, counted=replace(counted, open_to_muggins=False, muggins_by=seat))
    game, moves = move_peg(game, seat, Score("muggins", counted.missed))
    # The points belong to the deal that has ended: a misdeal in the next one must not take them.
    return (game.with_deal(pegs_before=game.pegs) if counted.crib else game), moves


def waive_muggins(game: Game) -> Game:
    _open_claim(game)
    return close_claim(game)


def _open_claim(game: Game) -> Counted:
    if not game.counted or not game.counted.open_to_muggins:
        raise Refusal("no_claim")
    return game.counted


def _expect_due(game: Game, seat: int | None) -> Due:
    """Returns the hand that is due, and raises unless it is this seat's. `seat` is None for the crib."""
    game.expect("show")
    hand = due(game)
    if seat != (None if hand.crib else hand.seat):
        raise Refusal("crib_is_next" if hand.crib else "counting_order", seat=hand.seat)
    return hand


def _count(game: Game, hand: Due, action: Show) -> tuple[Game, tuple[Score, ...]]:
    starter, claim = game.expect_a_starter(), action.claim
    if hand.lacking:
        raise Refusal("cards_lacking", lacking=hand.lacking)
    extras = _extras(game, hand, Extras(action.flush or 0, bool(action.nobs)))
    scores = count_hand(hand.cards, starter, extras)
    worth = total(scores)
    pegged = worth if claim is None or game.setup.missed == "given" else min(claim, worth)
    is_open = claim is not None and game.setup.missed == "muggins" and claim <= worth
    counted = Counted(hand.seat, hand.crib, hand.cards, starter, scores, pegged, claim, is_open)
    matched = {each.rank for each in hand.cards if extras.flush > len(hand.cards)}
    matched |= {JACK} if extras.nobs else set()
    game = replace(game.with_deal(matched=game.deal.matched | matched), counted=counted)
    return game, (scores if claim is None else (Score("claim", pegged),))


def _extras(game: Game, hand: Due, claimed: Extras) -> Extras:
    if claimed.flush and not game.setup.flush:
        raise Refusal("flush_off")
    if claimed.nobs and not game.setup.nobs:
        raise Refusal("nobs_off")
    try:
        return choose_extras(claimed, choices(game))
    except Refusal as refusal:
        if refusal.code == "impossible_flush":
            refusal.facts["why"] = why_no_flush(claimed.flush, hand.cards, game.expect_a_starter(), hand.crib)
        if refusal.code == "impossible_nobs":
            refusal.facts["why"] = why_no_nobs(hand.cards, game.expect_a_starter())
        raise
