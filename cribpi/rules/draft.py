"""A deal that is being corrected. It may pass through states that the rules refuse; `rescoring` judges it."""

from contextlib import suppress
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.rules import engine, play, taps
from cribpi.rules.cards import Card
from cribpi.rules.deals import game_and_deal
from cribpi.rules.game import Game
from cribpi.rules.history import History
from cribpi.rules.refusals import Refusal

Actions = tuple[do.GameAction, ...]

# Whose these are follows from who dealt. A plain number was given to a player by name.
_BY_POSITION = (do.Play, do.Pass, do.HandCard, do.DeadCard, do.ShortHand, do.ShowHand, do.Muggins)
ENDS_A_DEAL = (do.ShowCrib, do.NextDeal, do.VoidDeal)


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    game: int
    deal: int
    dealer: int
    actions: Actions
    by_turn: bool  # as on a scorekeeper's pad, each card belongs to whoever was due


def deals_of(history: History) -> list[tuple[int, int]]:
    """The game and deal numbers of every deal so far, the present one included."""
    found = [game_and_deal(step) for step in history.played if not step.starts_game]
    if history.match.game.phase != "over":
        found.append((history.match.number, history.match.game.deal.number))
    return list(dict.fromkeys(found))


def span(history: History, game: int, deal: int) -> range:
    """Where a deal's entries are in the line."""
    if (game, deal) not in deals_of(history):
        raise Refusal("no_such_entry")
    own = [
        index
        for index, step in enumerate(history.played)
        if not step.starts_game and game_and_deal(step) == (game, deal)
    ]
    return range(own[0], own[-1] + 1) if own else range(len(history.played), len(history.played))


def open_draft(history: History, game: int, deal: int, by_turn: bool) -> tuple[Draft, dict[int, int]]:
    """The deal as it stands, and where each entry is among its actions."""
    indices = span(history, game, deal)
    dealer = history.match_before(indices.start).game.deal.dealer
    actions: list[do.GameAction] = []
    positions = {}
    for step in history.played[indices.start : indices.stop]:
        if isinstance(step.action, do.SetDealer):
            dealer = step.action.seat
        elif not isinstance(step.action, do.NextGame):
            if by_turn and isinstance(step.action, do.Play):
                actions += _passes_before(step.before.game, step.action)
            positions[step.entry] = len(actions)
            actions.append(step.action)
    return Draft(game, deal, dealer, tuple(actions), by_turn), positions


def games_before(history: History, draft: Draft) -> list[Game]:
    """The game before each action, and after the last. An action that does not fit is stepped over."""
    games = [_opening(history, draft)]
    for action in draft.actions:
        games.append(_tried(games[-1], action))
    return games


def changed(history: History, draft: Draft, at: int, removed: int, added: Actions) -> Draft:
    """The draft with some actions replaced, and the cards after them read in their new places."""
    draft = replace(draft, actions=(*draft.actions[:at], *added, *draft.actions[at + removed :]))
    kept, misfits = _reread(history, draft, draft.by_turn)
    starter_moved = [type(each) for each in kept.actions] != [type(each) for each in draft.actions]
    if misfits and starter_moved:  # the players went on tapping whichever pad was lit
        return _reread(history, draft, by_turn=True)[0]
    return kept


def with_dealer(draft: Draft, dealer: int, seats: int) -> Draft:
    """The cards were entered in order from the dealer's left, so they all move round with the dealer."""
    actions = tuple(moved_round(action, dealer - draft.dealer, seats) for action in draft.actions)
    return replace(draft, dealer=dealer, actions=actions)


def caught_up(draft: Draft, begun_from: Draft, stands: Draft, seats: int) -> Draft | None:
    """The draft with any hands that were pegged since it was begun. None if its deal changed in any other way."""
    known = len(begun_from.actions)
    since = stands.actions[known:]
    if replace(stands, actions=stands.actions[:known]) != begun_from:
        return None
    if not all(isinstance(action, do.Show) for action in since):
        return None
    moved = (moved_round(action, draft.dealer - stands.dealer, seats) for action in since)
    return replace(draft, actions=(*draft.actions, *moved))


def moved_round(action: do.GameAction, places: int, seats: int) -> do.GameAction:
    return (
        replace(action, seat=(action.seat + places) % seats) if isinstance(action, _BY_POSITION) else action
    )


def given_to(history: History, draft: Draft, at: int, seat: int) -> tuple[int, int, Actions]:
    """The change that makes an action this seat's. By turn, that takes a go from each seat before it."""
    action = draft.actions[at]
    assert hasattr(action, "seat")
    action, start = replace(action, seat=seat), at
    if not (draft.by_turn and isinstance(action, do.Play)):
        return at, 1, (action,)
    while start and isinstance(draft.actions[start - 1], do.Pass):
        start -= 1
    return start, at + 1 - start, (*_passes_before(games_before(history, draft)[start], action), action)


def missed_card(game: Game, card: Card) -> do.GameAction:
    """A card that was not tapped at this point of the deal."""
    with suppress(Refusal):
        return taps.card_action(game, do.CardKey(card))
    return do.Play(game.deal.last_player, card)  # it will be marked as not fitting


def misdeal(history: History, draft: Draft) -> Actions:
    """Points that were added between the last crib and this starter belong to the deal before, and stay."""
    start = span(history, draft.game, draft.deal).start
    starter = next((at for at, action in enumerate(draft.actions) if isinstance(action, do.Starter)), None)
    after_cards = start > 0 and not isinstance(history.played[start - 1].action, do.NextDeal | do.NextGame)
    late = draft.actions[:starter] if starter is not None or after_cards else ()
    # Scores that were set already hold the points before them.
    pegs = takewhile(lambda action: not isinstance(action, do.SetScores), reversed(late))
    return (do.VoidDeal(), *reversed([action for action in pegs if isinstance(action, do.Peg)]))


def _opening(history: History, draft: Draft) -> Game:
    game = history.match_before(span(history, draft.game, draft.deal).start).game
    return game if game.deal.dealer == draft.dealer else engine.apply(game, do.SetDealer(draft.dealer))[0]


def _tried(game: Game, action: do.GameAction) -> Game:
    try:
        return engine.apply(game, action)[0]
    except Refusal:
        return game


def _reread(history: History, draft: Draft, by_turn: bool) -> tuple[Draft, bool]:
    """The first card is the starter and the rest are played. Also returns whether a card then does not fit."""
    game, actions, misfits = _opening(history, draft), [], False
    for action in draft.actions:
        is_card = isinstance(action, do.Starter | do.Play)
        if isinstance(action, do.Starter | do.Play) and game.deal.number == draft.deal:
            if game.phase == "starter":
                action = do.Starter(action.card)
            elif game.phase == "play" and (by_turn or isinstance(action, do.Starter)):
                action = taps.card_action(game, do.CardKey(action.card))
        elif by_turn and isinstance(action, do.Pass) and game.phase == "play":
            action = do.Pass(play.waiting(game)[0])
        before, game = game, _tried(game, action)
        misfits = misfits or (is_card and game is before)
        actions.append(action)
    return replace(draft, actions=tuple(actions)), misfits


def _passes_before(game: Game, card: do.Play) -> Actions:
    """The goes that a scorekeeper would have had to tap for this card to be its owner's."""
    if game.phase != "play" or taps.reseated(game, card) == card:
        return ()
    waiting = play.waiting(game)
    return tuple(map(do.Pass, waiting[: waiting.index(card.seat)] if card.seat in waiting else waiting))
