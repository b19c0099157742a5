"""A game against the board: the person's cards, what they may do, and what the board does next."""

from typing import NamedTuple

from cribpi.player.error_codes import DOES_NOT_FIT, NOT_IN_HAND
from cribpi.player.position import Position, without
from cribpi.player.seats import Player, can_play, position_of
from cribpi.rules import actions as do
from cribpi.rules import play, show
from cribpi.rules.cards import SUITS, Cards
from cribpi.rules.dealing import Dealt, deal_from
from cribpi.rules.deals import Throw
from cribpi.rules.game import Deal, Game
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import BOARD, PERSON
from cribpi.storage.matches import StoredMatch
from cribpi.table.error_codes import AGAINST_THE_BOARD, BOARD_TO_PLAY
from cribpi.table.first_game import CHOSEN_DEALS, is_a_first_game


class OwnCards(NamedTuple):
    """The person's cards in this deal."""

    dealt: Cards
    thrown: Cards  # once the starter is turned
    held: Cards

    @property
    def kept(self) -> Cards:
        return without(self.dealt, self.thrown)


def dealt_in(stored: StoredMatch, game: int, deal: int) -> Dealt:
    """Returns a deal's cards. Each hand is in order, as a player would hold it."""
    if is_a_first_game(stored) and deal in CHOSEN_DEALS:
        return CHOSEN_DEALS[deal]
    hands, starter = deal_from(stored.seed, game, deal)
    first, second = (
        tuple(sorted(hand, key=lambda each: (each.rank, SUITS.index(each.suit)))) for hand in hands
    )
    return Dealt((first, second), starter)


def thrown_in(stored: StoredMatch, game: int, deal: Deal) -> Cards:
    """Returns the cards that the person threw.

    There are none if the deal was not dealt here, as in a game that was imported.
    """
    hands, starter = dealt_in(stored, game, deal.number)
    noted = (
        each.cards
        for each in stored.throws
        if (each.game, each.deal, each.seat) == (game, deal.number, PERSON)
    )
    thrown = next(noted, ())
    fits = set(hands[PERSON]) >= {*thrown, *deal.hands[PERSON]} and set(hands[BOARD]) >= set(
        deal.hands[BOARD]
    )
    return thrown if fits and deal.starter is starter else ()


def own_cards(stored: StoredMatch) -> OwnCards:
    match = stored.history.match
    deal = match.game.deal
    dealt = dealt_in(stored, match.number, deal.number).hands[PERSON]
    thrown = thrown_in(stored, match.number, deal)
    return OwnCards(
        dealt, thrown, tuple(each for each in dealt if each not in (*thrown, *deal.hands[PERSON]))
    )


def own_position(stored: StoredMatch) -> Position | None:
    """Returns the person's position, if they have cards to choose from now."""
    game, own = stored.history.match.game, own_cards(stored)
    to_play = (
        game.phase == "play" and play.waiting(game)[0] == PERSON and own.thrown and can_play(game, own.held)
    )
    if _is_claimed(game) or not (to_play or game.phase == "starter"):
        return None
    return position_of(game, PERSON, own.dealt, own.thrown, _played(stored))


def must_say_go(stored: StoredMatch) -> bool:
    """Returns whether a learner has to say go. For anybody else, the board says it."""
    game = stored.history.match.game
    is_due = is_a_first_game(stored) and game.phase == "play" and play.waiting(game)[0] == PERSON
    return is_due and not can_play(game, own_cards(stored).held)


def last_choice(stored: StoredMatch) -> int | None:
    """Returns the entry that an Undo goes back to. The board would only make its own moves again.

    Once the play is over the board's cards are face up, so only a total can be taken back.
    """
    history = stored.history
    is_in_the_play = history.match.game.phase == "play"
    for step in reversed(history.deal_steps()):
        match step.action:
            case do.ShowHand(claim=int()) | do.ShowCrib(claim=int()):
                return step.entry
            case do.Starter() | do.Play(seat=0) if is_in_the_play:
                return step.entry
    for step in history.deal_steps(ago=1)[-1:] if history.match.game.phase == "starter" else ():
        if isinstance(step.action, do.ShowCrib) and step.action.claim is not None:
            return step.entry  # a crib's total ends its deal, and may be a slip too
    return None


def allowed(stored: StoredMatch, tap: do.Tap) -> tuple[do.Command, Throw | None]:
    """Returns what the person's tap comes to, and their throw if it is one."""
    match = stored.history.match
    game = match.game
    if isinstance(tap, do.Undo):
        if (entry := last_choice(stored)) is None:
            raise Refusal("nothing_to_undo")
        return do.Rewind(entry), None
    if _is_claimed(game):
        raise Refusal(BOARD_TO_PLAY)
    match tap:
        case do.ThrowKey(cards):
            game.expect("starter")
            _check_held(cards, own_cards(stored).held)
            starter = dealt_in(stored, match.number, game.deal.number).starter
            return do.Starter(starter), Throw(match.number, game.deal.number, PERSON, cards)
        case do.Play(seat=0, card=card, out_of_turn=False):
            game.expect("play")
            _check_held((card,), own_cards(stored).held)
            if play.waiting(game)[0] != PERSON:
                raise Refusal(BOARD_TO_PLAY)
            if not can_play(game, (card,)):
                raise Refusal(DOES_NOT_FIT, card=card, count=game.deal.count)
            return tap, None
        case do.Pass(seat=0) if must_say_go(stored):
            return tap, None
        case do.ShowHand(points=None) | do.ShowCrib(points=None):
            game.expect("show")
            if tap.claim is None or show.due(game).seat == PERSON:
                return tap, None
        case do.NextGame():
            return tap, None
    raise Refusal(AGAINST_THE_BOARD)


def next_move(stored: StoredMatch, player: Player) -> do.GameAction | None:
    """Returns the board's own move, or one that the person has no choice in.

    Its throw is never stored, only made again.
    """
    match = stored.history.match
    game = match.game
    if game.phase == "over":
        return None
    if game.counted and _is_claimed(game):
        return do.Muggins(BOARD) if game.counted.missed and game.counted.seat == PERSON else do.NoMuggins()
    dealt, own = dealt_in(stored, match.number, game.deal.number), own_cards(stored)
    thrown = player(position_of(game, BOARD, dealt.hands[BOARD]))
    if game.phase == "starter":
        return None
    kept, crib = (
        without(dealt.hands[BOARD], thrown),
        sorted((*own.thrown, *thrown), key=lambda each: each.rank),
    )
    entered = zip((*game.deal.hands, game.deal.crib), (own.kept, kept, crib), strict=True)
    if not own.thrown or not all(set(cards) <= set(possible) for cards, possible in entered):
        return do.VoidDeal()  # it was begun on another board, whose cards are not known here
    if game.phase == "show":
        turned = next((each for each in crib if each not in game.deal.crib), None)
        return do.CribCard(turned) if turned and show.due(game).crib else None
    seat = play.waiting(game)[0]
    if must_say_go(stored):
        return None
    if not can_play(game, own.held if seat == PERSON else without(kept, game.deal.hands[BOARD])):
        return do.Pass(seat)
    if seat == PERSON:
        return None
    return do.Play(BOARD, player(position_of(game, BOARD, dealt.hands[BOARD], thrown, _played(stored)))[0])


def has_just_ended_the_play(stored: StoredMatch) -> bool:
    last = stored.history.last
    return bool(last and last.before.game.phase == "play" and last.after.game.phase in ("show", "over"))


def _is_claimed(game: Game) -> bool:
    return bool(game.counted and game.counted.open_to_muggins)


def _played(stored: StoredMatch) -> Cards:
    return tuple(step.action.card for step in stored.history.deal_steps() if isinstance(step.action, do.Play))


def _check_held(cards: Cards, held: Cards) -> None:
    for index, each in enumerate(cards):
        if each not in held or each in cards[:index]:
            raise Refusal(NOT_IN_HAND, card=each)
