"""Plays a draft and everything after it, and makes the one command that would put it in place."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules.dealer_change import names_a_player, redealt
from cribpi.rules.deals import game_and_deal
from cribpi.rules.draft import DEALER, Draft, open_draft, span
from cribpi.rules.game import Game
from cribpi.rules.history import THE_END, History, differing
from cribpi.rules.match import Match
from cribpi.rules.refusals import Refusal
from cribpi.rules.steps import Step

_LATER = -2  # as the position of an entry of a later deal


class Misfit(Struct, frozen=True):
    position: int | None  # among the draft's actions; None for an entry of a later deal
    action: do.Action
    reason: Refusal


class Rescored(Struct, frozen=True):
    steps: dict[int, Step]  # by position in the draft, for the actions that were played
    game_end: Match  # as the draft's game now ends or stands
    command: do.Command | None  # None if nothing differs. After a misfit, it takes back all from there on
    misfit: Misfit | None
    lost: int  # entries that would go, because of a misfit or because the game ends sooner


def rescore(history: History, draft: Draft) -> Rescored:
    indices = span(history, draft.game, draft.deal)
    as_entered, _ = open_draft(history, draft.game, draft.deal)
    entries = [
        do.Entry(DEALER, do.SetDealer(draft.dealer)),
        *map(do.Entry._make, enumerate(draft.actions)),
        *_later_entries(history, indices.stop, draft, as_entered),
    ]
    played: list[Step] = []
    misfit, lost = None, 0
    # Under another dealer, a hand may come after one that is not counted yet. It is counted again in its turn.
    simply_lost = ("game_over", "counting_order") if draft.dealer != as_entered.dealer else ("game_over",)
    for step in history.play_from(indices.start, entries, _with_dealers_as_needed):
        if misfit or step.is_misfit:
            lost += step.entry != DEALER
        if not misfit and not step.refusal:
            played.append(step)
        elif not misfit and step.refusal and step.is_misfit and step.refusal.code not in simply_lost:
            misfit = Misfit(step.entry if step.entry >= 0 else None, step.action, step.refusal)
    line = [*history.played[: indices.start], *played]
    game_end = next(
        (step.after for step in reversed(line) if step.after.number == draft.game), history.opening
    )
    command = None if draft == as_entered else command_for(history, [step.action for step in line])
    return Rescored({step.entry: step for step in played if step.entry >= 0}, game_end, command, misfit, lost)


def command_for(history: History, actions: list[do.Action]) -> do.Command | None:
    """Returns the one command that turns the line into these actions."""
    entries = history.entries
    start, old_end, new_end = differing([entry.action for entry in entries], actions)
    if start == old_end == new_end:
        return None
    if start == len(entries):
        added = tuple(actions[start:])
        return added[0] if len(added) == 1 else do.Amend(THE_END, actions=added)
    if start == old_end:  # an insertion, which is named by the entry after it
        old_end, new_end = old_end + 1, new_end + 1
    return do.Amend(
        entries[start].number, actions=tuple(actions[start:new_end]), through=entries[old_end - 1].number
    )


def _with_dealers_as_needed(game: Game, entry: do.Entry) -> do.Action | None:
    if entry.number == DEALER and (game.phase != "starter" or entry.action == do.SetDealer(game.deal.dealer)):
        return None
    return entry.action


def _later_entries(history: History, start: int, draft: Draft, as_entered: Draft) -> Iterator[do.Entry]:
    """Yields the entries that follow the draft.

    Later deals keep their dealers, unless they only inherited the wrong one that the draft corrects.
    """
    setup, dealer_moved = history.match.setup, draft.dealer - as_entered.dealer
    for _, group in groupby(history.played[start:], lambda step: step.starts_game or game_and_deal(step)):
        steps = list(group)
        actions = [step.action for step in steps if not isinstance(step.action, do.NextGame)]
        dealer = steps[0].before.game.deal.dealer
        if not actions or any(isinstance(action, do.SetDealer) for action in actions):
            dealer_moved = 0
            yield from (do.Entry(_LATER, step.action) for step in steps)
            continue
        if dealer_moved:
            dealer = (dealer + dealer_moved) % setup.seats
            # Named cards move only where the table has chosen that for named cards.
            stay = names_a_player(actions) and not names_a_player(as_entered.actions)
            actions = list(redealt(setup, actions, dealer, 0 if stay else draft.moved))
        yield do.Entry(DEALER, do.SetDealer(dealer))
        yield from (do.Entry(_LATER, action) for action in actions)
