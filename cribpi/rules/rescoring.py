"""Plays a draft and everything after it, and makes the one command that would put it in place."""

from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules.draft import Draft, moved_round, open_draft, span
from cribpi.rules.history import THE_END, History, Step, answers_no_question, differing, step_after
from cribpi.rules.match import Match
from cribpi.rules.refusals import Refusal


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
    line = _Line(history, indices.start)
    if line.match.game.deal.dealer != draft.dealer:
        line.enter(do.SetDealer(draft.dealer))
    steps = {}
    for position, action in enumerate(draft.actions):
        if step := line.enter(action, position):
            steps[position] = step
    as_entered, _ = open_draft(history, draft.game, draft.deal, draft.by_turn)
    line.follow(history.played[indices.stop :], draft.dealer - as_entered.dealer)
    game_end = next(
        (step.after for step in reversed(line.steps) if step.after.number == draft.game), line.match
    )
    command = None if draft == as_entered else command_for(history, [step.action for step in line.steps])
    return Rescored(steps, game_end, command, line.misfit, line.lost)


def command_for(history: History, actions: list[do.Action]) -> do.Command | None:
    """The one command that turns the line into these actions."""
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


class _Line:
    """The match, played again from the start of the draft's deal."""

    def __init__(self, history: History, start: int) -> None:
        self._opening, self.steps = history.opening, list(history.played[:start])
        self.misfit: Misfit | None = None
        self.lost = 0

    @property
    def match(self) -> Match:
        return self.steps[-1].after if self.steps else self._opening

    def enter(self, action: do.Action, position: int | None = None) -> Step | None:
        if self.misfit or (self.match.game.phase == "over" and not isinstance(action, do.NextGame)):
            self.lost += 1
            return None
        try:
            step = step_after(self.steps[-1] if self.steps else None, self._opening, do.Entry(0, action))
        except Refusal as reason:
            if not answers_no_question(reason):
                self.misfit, self.lost = Misfit(position, action, reason), self.lost + 1
            return None
        self.steps.append(step)
        return step

    def follow(self, later: tuple[Step, ...], dealer_moved: int) -> None:
        """Later deals keep their dealers, unless they only inherited the wrong one that the draft corrects."""
        for step in later:
            action, game, dealer = step.action, self.match.game, step.before.game.deal.dealer
            if isinstance(action, do.NextGame | do.SetDealer):
                dealer_moved = 0
            elif dealer_moved:
                action = moved_round(action, dealer_moved, game.setup.seats)
            elif game.phase == "starter" and game.deal.dealer != dealer and not self.misfit:
                self.enter(do.SetDealer(dealer))
            self.enter(action)
