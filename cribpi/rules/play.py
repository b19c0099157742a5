"""The play: whose turn it is, and the go, which is inferred from who plays what."""

from collections.abc import Iterable

from msgspec.structs import replace

from cribpi.rules.cards import Card, check_unseen
from cribpi.rules.game import Game, Outcome, Renege, move_peg, with_item
from cribpi.rules.pile import LIMIT, score_pile
from cribpi.rules.refusals import Refusal
from cribpi.rules.scores import Score

FIRST_PASS = LIMIT - 10 + 1  # below this count every card fits


def waiting(game: Game) -> list[int]:
    """Returns the seats that may still play in this count, the one that is due first."""
    return [seat for seat in _holding(game) if seat not in game.deal.passed]


def next_leader(game: Game) -> int:
    return _holding(game)[0]


def play_card(game: Game, seat: int, card: Card, out_of_turn: bool = False) -> Outcome:
    game.expect("play")
    if not game.holds_cards(seat):
        raise Refusal("no_cards_left", seat=seat)
    check_unseen(card, game.deal.seen)
    count = game.deal.count
    if count + card.value > LIMIT:
        return _lead_after_go(game, seat, card, out_of_turn)
    skipped = [] if out_of_turn else _before(game, seat)
    if skipped and count < FIRST_PASS:
        raise Refusal("out_of_turn", seat=skipped[0], count=count, starter=_perhaps_the_lead(game))
    return _lay(_pass(game, skipped), seat, card)


def kill_card(game: Game, seat: int, card: Card) -> Outcome:
    game.expect("play")
    if not game.holds_cards(seat):
        raise Refusal("no_cards_left", seat=seat)
    check_unseen(card, game.deal.seen)
    return _without_a_card(reveal(game, seat, card))


def shorten_hand(game: Game, seat: int) -> Outcome:
    game.expect_a_starter()
    if seat in game.deal.short or not game.holds_cards(seat):
        raise Refusal("hand_full", seat=seat)
    game = game.with_deal(short=game.deal.short | {seat})
    return _without_a_card(game) if game.phase == "play" else (game, ())


def pass_turn(game: Game, seat: int) -> Outcome:
    if game.deal.unasked_go:
        return game, ()
    _check_go(game)
    if seat in game.deal.passed:
        return game, ()
    game = _pass(game, [*_before(game, seat), seat])
    return (game, ()) if waiting(game) else _peg_go(game)


def go(game: Game) -> Outcome:
    if game.deal.unasked_go:
        return game.with_deal(unasked_go=False), ()
    _check_go(game)
    return _peg_go(_pass(game, waiting(game)))


def end_play(game: Game) -> Game:
    """Goes on to the show. Before the starter, this begins a show by numbers, which has no cards at all."""
    if game.phase == "starter" and not game.setup.opponent:
        return replace(game.with_deal(may_span_deals=game.may_span_deals), phase="show")
    game.expect("play")
    return replace(_clear_pile(game), phase="show")


def go_would_win(game: Game) -> bool:
    """Returns whether a go would win.

    Such a go must be tapped, since no next card will come to show that nobody could play.
    """
    if game.phase != "play" or game.deal.count < FIRST_PASS:
        return False
    after, _ = _peg_go(game)
    return after.phase == "over"


def would_renege(game: Game, seat: int, card: Card) -> bool:
    """Returns whether this card would have fitted when the seat passed."""
    return game.deal.passed_at[seat] + card.value <= LIMIT


def reveal(game: Game, seat: int, card: Card) -> Game:
    """Adds a card to its hand, with a warning if it shows a renege."""
    deal = game.deal
    reneges = deal.reneges
    if would_renege(game, seat, card):
        reneges += (Renege(seat, card, len(deal.hands[seat]), deal.passed_at[seat]),)
    return game.with_deal(hands=with_item(deal.hands, seat, (*deal.hands[seat], card)), reneges=reneges)


def _holding(game: Game) -> list[int]:
    return [seat for seat in game.setup.round_from(game.deal.last_player) if game.holds_cards(seat)]


def _before(game: Game, seat: int) -> list[int]:
    order = game.setup.round_from(game.deal.last_player)
    return [other for other in waiting(game) if order.index(other) < order.index(seat)]


def _perhaps_the_lead(game: Game) -> Card | None:
    """Returns the starter if it may really have been the lead. A first card from the wrong player often means that."""
    return None if any(game.deal.hands) else game.deal.starter


def _check_go(game: Game) -> None:
    game.expect("play")
    if game.deal.count < FIRST_PASS:
        raise Refusal("no_go_yet", count=game.deal.count)


def _pass(game: Game, seats: Iterable[int]) -> Game:
    deal = game.deal
    passing = {seat for seat in seats if game.holds_cards(seat)}
    lowest = tuple(min(at, deal.count) if seat in passing else at for seat, at in enumerate(deal.passed_at))
    return game.with_deal(passed=deal.passed | passing, passed_at=lowest)


def _lead_after_go(game: Game, seat: int, card: Card, out_of_turn: bool) -> Outcome:
    if game.setup.rules.one_count:
        raise Refusal("past_31", card=card, count=game.deal.count)
    if seat != next_leader(game) and not out_of_turn:
        raise Refusal("wrong_lead", card=card, count=game.deal.count, seat=next_leader(game))
    game, moves = go(game)
    if game.phase == "over":
        return game, moves
    game, own = _lay(game, seat, card)
    return game, moves + own


def _lay(game: Game, seat: int, card: Card) -> Outcome:
    deal = game.deal
    pile = (*deal.pile, card)
    game = reveal(game, seat, card).with_deal(
        pile=pile, last_player=seat, passed=deal.passed - {seat}, unasked_go=False
    )
    scores = score_pile(pile)
    if game.deal.count == LIMIT:
        game = _end_count(game)
    elif not _holding(game):
        game, scores = _end_count(game), (*scores, Score("last_card", 1))
    elif not waiting(game):
        game, scores = _end_count(game).with_deal(unasked_go=True), (*scores, Score("go", 1))
    return move_peg(game, seat, *scores)


def _without_a_card(game: Game) -> Outcome:
    """Goes on after a card has left the play unplayed. It may have been the last one that anybody could play."""
    if waiting(game):
        return game, ()
    if not game.deal.pile:
        return end_play(game), ()
    return move_peg(
        _end_count(game), game.deal.last_player, Score("go" if _holding(game) else "last_card", 1)
    )


def _peg_go(game: Game) -> Outcome:
    return move_peg(_end_count(game), game.deal.last_player, Score("go", 1))


def _end_count(game: Game) -> Game:
    return end_play(game) if game.setup.rules.one_count or not _holding(game) else _clear_pile(game)


def _clear_pile(game: Game) -> Game:
    return game.with_deal(pile=(), last_pile=game.deal.pile, passed=frozenset())
