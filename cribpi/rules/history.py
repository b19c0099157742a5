"""Resolves a log, with its undos, redos and amendments, to a plain line of actions.

Each step links to the one before it, so a tap, an undo and a redo cost the same however long the match is.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, takewhile

from msgspec import Struct
from msgspec.structs import replace

from cribpi.rules import match as matches
from cribpi.rules import taps
from cribpi.rules.actions import Action, Amend, Command, NextGame, Redo, Rewind, Undo
from cribpi.rules.match import Match, new_match
from cribpi.rules.refusals import Code, Refusal
from cribpi.rules.scores import Move
from cribpi.rules.setup import Setup

MOST_ENTRIES = 2000  # in a game; a usual one has about 150
MOST_AMENDMENTS = 500  # in a match


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Step:
    entry: int
    action: Action
    before: Match
    after: Match
    moves: tuple[Move, ...]
    previous: "Step | None"
    place: int  # in its game


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Change:
    """One command, as the last step before and after it. Changes stack up for undo and redo."""

    command: Command
    before: Step | None
    after: Step | None
    below: "Change | None"


class History(Struct, frozen=True, eq=False):
    opening: Match
    done: Change | None = None
    undone: Change | None = None
    last_command: Command | None = None
    entries_made: int = 0
    amendments: int = 0

    @property
    def last(self) -> Step | None:
        return self.done.after if self.done else None

    @property
    def match(self) -> Match:
        return self.match_at(self.last)

    def match_at(self, step: Step | None) -> Match:
        return step.after if step else self.opening

    def steps(self) -> list[Step]:
        return list(backwards(self.last))[::-1]

    def game_steps(self) -> list[Step]:
        return list(takewhile(lambda step: step.place, backwards(self.last)))[::-1]

    def deal_steps(self, ago: int = 0) -> list[Step]:
        number = self.match.game.deal.number - ago
        recent = takewhile(lambda s: s.place and s.before.game.deal.number >= number, backwards(self.last))
        return [step for step in recent if step.before.game.deal.number == number][::-1]

    def find(self, entry: int) -> Step:
        return find(self.last, entry)


def backwards(step: Step | None) -> Iterator[Step]:
    while step:
        yield step
        step = step.previous


def find(last: Step | None, entry: int) -> Step:
    for step in backwards(last):
        if step.entry == entry:
            return step
    raise Refusal("no_such_entry")


def replay(setup: Setup, commands: Iterable[Command]) -> History:
    history = History(new_match(setup))
    for command in commands:
        history = apply(history, command)
    return history


def apply(history: History, command: Command) -> History:
    done, undone = history.done, history.undone
    history = replace(history, last_command=command)
    match command:
        case Undo():
            if not done:
                raise Refusal("nothing_to_undo")
            return replace(history, done=done.below, undone=_onto(undone, done))
        case Redo():
            if not undone:
                raise Refusal("nothing_to_redo")
            return replace(history, done=_onto(done, undone), undone=undone.below)
        case Rewind(entry):
            last, made = history.find(entry).previous, 0
        case Amend():
            last, made = _amend(history, command)
            history = replace(history, amendments=history.amendments + 1)
        case _:
            last, made = _step(history, history.last, history.entries_made + 1, command), 1
    change = Change(command, history.last, last, done)
    return replace(history, done=change, undone=None, entries_made=history.entries_made + made)


def replacements(amend: Amend) -> tuple[Action, ...]:
    if amend.action is not None and amend.actions is None:
        return (amend.action,)
    if amend.action is None and amend.actions is not None:
        return amend.actions
    raise Refusal("amend_with_what")


def _onto(stack: Change | None, change: Change) -> Change:
    return Change(change.command, change.before, change.after, stack)


def _step(history: History, previous: Step | None, entry: int, action: Action) -> Step:
    place = 0 if isinstance(action, NextGame) else previous.place + 1 if previous else 1
    if place > MOST_ENTRIES:
        raise Refusal("too_many_entries", most=MOST_ENTRIES)
    before = history.match_at(previous)
    return Step(entry, action, before, *matches.apply(before, action), previous, place)


def _amend(history: History, amend: Amend) -> tuple[Step | None, int]:
    """The new last step, and how many new entry numbers it took."""
    if history.amendments >= MOST_AMENDMENTS:
        raise Refusal("too_many_amendments", most=MOST_AMENDMENTS)
    old, actions = history.find(amend.entry), replacements(amend)
    kept = history.last if amend.rewind is None else history.find(amend.rewind).previous
    find(kept, amend.entry)  # a rewind must come after the entry
    later = list(takewhile(lambda step: step is not old, backwards(kept)))[::-1]

    # The entry keeps its number; where it stands unchanged beside an insertion, it is that one.
    heir = actions.index(old.action) if old.action in actions else 0
    fresh = count(history.entries_made + 1)
    last = old.previous

    def again(step: Step) -> Step:
        same_play = amend.reseat and _deal_of(step) == _deal_of(old)
        action = taps.reseated(history.match_at(last).game, step.action) if same_play else step.action
        return _step(history, last, step.entry, action)

    for index, action in enumerate(actions):
        stands = index == heir and action == old.action
        last = (
            again(old)
            if stands
            else _step(history, last, old.entry if index == heir else next(fresh), action)
        )
    for index, step in enumerate(later):
        try:
            last = again(step)
        except Refusal as reason:
            if reason.code in ("no_claim", "no_renege"):
                continue  # it settled a question that the amendment has removed
            code: Code = "ended_sooner" if reason.code == "game_over" else "no_longer_fits"
            raise Refusal(
                code, entry=step.entry, action=step.action, reason=reason, rest=len(later) - index
            ) from None
    return last, max(len(actions) - 1, 0)


def _deal_of(step: Step) -> tuple[int, int]:
    return step.before.number, step.before.game.deal.number
