"""A deal that is being corrected. It may pass through states that the rules refuse; `rescoring` judges it.

A card whose player was named stays that player's through every change. One that was given `by_turn` may move.
"""

from contextlib import suppress
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.rules import engine, taps
from cribpi.rules.cards import Card
from cribpi.rules.dealer_change import moved_round, redealt
from cribpi.rules.deals import game_and_deal
from cribpi.rules.game import Game
from cribpi.rules.history import History
from cribpi.rules.pile import LIMIT
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import Setup
from cribpi.rules.steps import EntryReader, Step, as_written

DEALER = -1  # as the position of the entry that names the dealer
ENDS_A_DEAL = (do.ShowCrib, do.NextDeal, do.VoidDeal)
AFTER_THE_PLAY = (do.EndPlay, do.HandCard, do.ShowHand, do.CribCard, *ENDS_A_DEAL)


class Draft(Struct, frozen=True, forbid_unknown_fields=True):
    game: int
    deal: int
    dealer: int
    actions: do.GameActions
    moved: int = 0  # how many places the cards have gone round with the dealer


def deals_of(history: History) -> list[tuple[int, int]]:
    """Returns the game and deal numbers of every deal so far, the present one included."""
    found = [game_and_deal(step) for step in history.played if not step.starts_game]
    if history.match.game.phase != "over":
        found.append((history.match.number, history.match.game.deal.number))
    return list(dict.fromkeys(found))


def latest_deal(history: History) -> tuple[int, int]:
    """Returns the deal that "this deal" means: until something is entered in a new one, the one that has just ended."""
    last = history.last
    return game_and_deal(last) if last and not last.starts_game else deals_of(history)[-1]


def span(history: History, game: int, deal: int) -> range:
    """Returns where a deal's entries are in the line."""
    if (game, deal) not in deals_of(history):
        raise Refusal("no_such_entry")
    own = [
        index
        for index, step in enumerate(history.played)
        if not step.starts_game and game_and_deal(step) == (game, deal)
    ]
    return range(own[0], own[-1] + 1) if own else range(len(history.played), len(history.played))


def open_draft(history: History, game: int, deal: int) -> tuple[Draft, dict[int, int]]:
    """Returns the deal as it stands, and where each entry is among its actions."""
    indices = span(history, game, deal)
    dealer = history.match_before(indices.start).game.deal.dealer
    actions: list[do.GameAction] = []
    positions = {}
    for step in history.played[indices.start : indices.stop]:
        if isinstance(step.action, do.SetDealer):
            dealer = step.action.seat
        elif not isinstance(step.action, do.NextGame):
            positions[step.entry] = len(actions)
            actions.append(step.action)
    return Draft(game, deal, dealer, tuple(actions)), positions


def tried(history: History, draft: Draft, reading: EntryReader = as_written) -> list[Step]:
    """Returns a step for naming the dealer, and then one for each action, with its position as its entry."""
    entries = [do.Entry(DEALER, do.SetDealer(draft.dealer)), *map(do.Entry._make, enumerate(draft.actions))]
    return list(history.play_from(span(history, draft.game, draft.deal).start, entries, reading))


def changed(history: History, draft: Draft, at: int, removed: int, added: do.GameActions) -> Draft:
    """Returns the draft with some actions replaced, and the cards after them read in their new places."""

    def reading(game: Game, entry: do.Entry) -> do.Action:
        action = entry.action
        if game.phase == "starter" and game.deal.number == draft.deal and isinstance(action, do.Play):
            return do.Starter(action.card)
        if game.phase == "play" and isinstance(action, do.Starter):
            return taps.card_action(game, do.CardKey(action.card))
        may_move = getattr(action, "by_turn", False) and not getattr(action, "out_of_turn", False)
        return taps.reseated(game, action) if may_move else action

    return _reread(history, _spliced(draft, at, removed, added), reading)


def by_turn_from(history: History, draft: Draft, at: int) -> Draft:
    """Gives each card from here on to whoever is due, since the players went on tapping whichever pad was lit."""

    def reading(game: Game, entry: do.Entry) -> do.Action:
        return taps.reseated(game, entry.action) if entry.number >= at else entry.action

    return _reread(history, draft, reading)


def with_dead_card(history: History, draft: Draft, at: int, ruling: do.GameActions = ()) -> Draft:
    """Rules a card out of the play.

    The cards after it were really played, by those players and in that order, so they keep their seats.
    """
    card = draft.actions[at] if at in range(len(draft.actions)) else None
    if not isinstance(card, do.Play):
        raise Refusal("no_such_entry")
    # A lead may have been the only sign that nobody could play, and that go still stands.
    go = (do.Go(),) if tried(history, draft)[at].after.game.deal.count + card.card.value > LIMIT else ()
    draft = _spliced(draft, at, 1, (*go, do.DeadCard(card.seat, card.card), *ruling))
    plays = (place for place, action in enumerate(draft.actions) if isinstance(action, do.Play))
    following = next((place for place in plays if place > at), None)

    def reading(game: Game, entry: do.Entry) -> do.Action | None:
        action = taps.as_stated(entry.action)
        if entry.number <= at or game.phase != "play":
            return entry.action
        if isinstance(action, do.Pass | do.Go) and not engine.attempt(game, action):
            return None  # without the dead card, the count is too low for a go
        if isinstance(action, do.Play) and action.seat != taps.player_of(game, action.card):
            return replace(action, out_of_turn=entry.number == following or not engine.attempt(game, action))
        return action

    return _reread(history, draft, reading)


def with_dealer(setup: Setup, draft: Draft, dealer: int, moved: int) -> Draft:
    actions = redealt(setup, draft.actions, dealer, moved - draft.moved)
    return replace(draft, dealer=dealer, actions=actions, moved=moved)


def caught_up(history: History, draft: Draft, begun_from: Draft, stands: Draft) -> Draft | None:
    """Returns the draft with whatever has been added to its deal since it was begun.

    None if its deal changed in any other way.
    """
    known = len(begun_from.actions)
    since = stands.actions[known:]
    if replace(stands, actions=stands.actions[:known]) != begun_from:
        return None
    setup, actions = history.match.setup, draft.actions
    later = tuple(moved_round(action, draft.moved, setup.seats) for action in since)
    if do.VoidDeal() not in actions:
        actions = _with_later(history, draft, later, actions[-1:] != begun_from.actions[-1:])
    elif any(isinstance(action, do.Peg | do.SetScores) for action in later):
        return None  # a misdeal takes in cards, but may not hide added points
    if since and draft.dealer != stands.dealer:
        actions = redealt(setup, actions, draft.dealer, 0)
    return replace(draft, actions=actions)


def given_to(draft: Draft, at: int, seat: int) -> tuple[int, int, do.GameActions]:
    """Returns the change that makes an action this seat's. Any goes that only gave a card to another go with it."""
    action, start = draft.actions[at], at
    while isinstance(action, do.Play) and start and _is_a_go_by_turn(draft.actions[start - 1]):
        start -= 1
    return start, at + 1 - start, (taps.as_stated(replace(action, seat=seat)),)


def missed_card(game: Game, card: Card) -> do.GameAction:
    """Returns a card that was not tapped at this point of the deal."""
    with suppress(Refusal):
        return taps.card_action(game, do.CardKey(card))
    return do.Play(game.deal.last_player, card, by_turn=True)  # it will be marked as not fitting


def misdeal(history: History, draft: Draft) -> do.GameActions:
    """Returns the actions that void this deal.

    Points that were added between the last crib and this starter belong to the deal before, and stay.
    """
    start = span(history, draft.game, draft.deal).start
    starter = next((at for at, action in enumerate(draft.actions) if isinstance(action, do.Starter)), None)
    after_cards = start > 0 and not isinstance(history.played[start - 1].action, do.NextDeal | do.NextGame)
    late = draft.actions[:starter] if starter is not None or after_cards else ()
    # Scores that were set already hold the points before them.
    pegs = takewhile(lambda action: not isinstance(action, do.SetScores), reversed(late))
    return (do.VoidDeal(), *reversed([action for action in pegs if isinstance(action, do.Peg)]))


def _with_later(history: History, draft: Draft, later: do.GameActions, is_an_edit: bool) -> do.GameActions:
    """Joins the draft with what was entered meanwhile.

    An ending that the draft adds goes after what came meanwhile in that part of the deal, if it is still needed.
    """
    actions, ending = draft.actions[:-1], draft.actions[-1:]
    if not (later and is_an_edit and ending in ((do.EndPlay(),), (do.NextDeal(),))):
        return (*draft.actions, *later)
    if ending == (do.NextDeal(),):
        has_ended = history.match.game.phase == "over" or any(isinstance(each, ENDS_A_DEAL) for each in later)
        return (*actions, *later, *(() if has_ended else ending))
    in_the_play = tuple(takewhile(lambda each: not isinstance(each, AFTER_THE_PLAY), later))
    actions, rest = (*actions, *in_the_play), later[len(in_the_play) :]
    is_needed = tried(history, replace(draft, actions=actions))[-1].after.game.phase == "play"
    return (*actions, *(ending if is_needed and rest[:1] != ending else ()), *rest)


def _spliced(draft: Draft, at: int, removed: int, added: do.GameActions) -> Draft:
    return replace(draft, actions=(*draft.actions[:at], *added, *draft.actions[at + removed :]))


def _reread(history: History, draft: Draft, reading: EntryReader) -> Draft:
    return replace(draft, actions=tuple(step.action for step in tried(history, draft, reading)[1:]))


def _is_a_go_by_turn(action: do.GameAction) -> bool:
    return isinstance(action, do.Pass) and action.by_turn
