"""Resolves a log, with its undos, redos and amendments, to a plain line of entries, and plays that line.

Undo keeps only the entries that each command changed, so a much-amended game stays small.

A correction is stored as the entries that it changed (a `Splice`), so a start replays only the entries that are left.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, takewhile

from msgspec import Struct
from msgspec.structs import replace

from cribpi.rules import taps
from cribpi.rules.actions import Action, Amend, Entry, Logged, Redo, Rewind, Splice, Undo
from cribpi.rules.game import Game
from cribpi.rules.match import Match, new_match
from cribpi.rules.refusals import Code, Refusal
from cribpi.rules.setup import Setup
from cribpi.rules.steps import EntryReader, Step, as_written, play_on

MOST_AMENDMENTS = 500  # in a match
THE_END = 0  # as the entry of an amendment


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Change:
    """What one command did to the line. Changes stack up for undo and redo."""

    command: Logged
    at: int
    removed: tuple[Entry, ...]
    added: tuple[Entry, ...]
    below: "Change | None"


class History(Struct, frozen=True, eq=False):
    opening: Match
    entries: tuple[Entry, ...] = ()
    played: tuple[Step, ...] = ()  # all of the entries, except partway through `replay`
    done: Change | None = None
    undone: Change | None = None
    last_command: Logged | None = None  # as it is stored
    before_last_command: Match | None = None
    entries_made: int = 0
    amendments: int = 0

    @property
    def last(self) -> Step | None:
        return self.played[-1] if self.played else None

    @property
    def match(self) -> Match:
        return self.match_before(len(self.played))

    def match_before(self, index: int) -> Match:
        return self.played[index - 1].after if index else self.opening

    def play_from(
        self, index: int, entries: Iterable[Entry], reading: EntryReader = as_written
    ) -> Iterator[Step]:
        """Yields how these entries would go in place of all from `index` on."""
        place = self.played[index - 1].place if index else 0
        return play_on(self.match_before(index), place, entries, reading)

    def deal_steps(self, ago: int = 0) -> list[Step]:
        number = self.match.game.deal.number - ago
        recent = takewhile(
            lambda step: not step.starts_game and step.before.game.deal.number >= number,
            reversed(self.played),
        )
        return [step for step in recent if step.before.game.deal.number == number][::-1]

    def index_of(self, entry: int) -> int:
        for index in reversed(range(len(self.entries))):
            if self.entries[index].number == entry:
                return index
        raise Refusal("no_such_entry")


def replay(setup: Setup, commands: Iterable[Logged]) -> History:
    """Plays a log of commands.

    Only the line that is left is played, not everything that was entered and taken back on the way.
    """
    history, log = History(new_match(setup)), list(commands)
    for command in log[:-1]:
        history = _note(history, command)
    return apply(_play(history), log[-1]) if log else history


def every_line(setup: Setup, commands: Iterable[Logged]) -> Iterator[tuple[Entry, ...]]:
    """Yields the entries as they stood after each command."""
    history = History(new_match(setup))
    for command in commands:
        history = _note(history, command)
        yield history.entries


def apply(history: History, command: Logged) -> History:
    return replace(_play(_note(history, command)), before_last_command=history.match)


def differing(old: Sequence[object], new: Sequence[object]) -> tuple[int, int, int]:
    """Returns where two sequences start to differ, and where that ends in each."""
    most = min(len(old), len(new))
    start = next((at for at in range(most) if old[at] != new[at]), most)
    same_end = next((at for at in range(most - start) if old[-1 - at] != new[-1 - at]), most - start)
    return start, len(old) - same_end, len(new) - same_end


def _play(history: History) -> History:
    start = len(history.played)
    steps = tuple(history.play_from(start, history.entries[start:]))
    if refusal := next((step.refusal for step in steps if step.refusal), None):
        raise refusal
    return replace(history, played=history.played + steps)


def _note(history: History, command: Logged) -> History:
    """Changes the line, and leaves the changed part of it unplayed."""
    done, undone, end = history.done, history.undone, len(history.entries)
    history = replace(history, last_command=command)
    match command:
        case Undo():
            if not done:
                raise Refusal("nothing_to_undo")
            history = replace(history, done=done.below, undone=_onto(undone, done))
            return _spliced(history, done.at, len(done.added), done.removed)
        case Redo():
            if not undone:
                raise Refusal("nothing_to_redo")
            history = replace(history, done=_onto(done, undone), undone=undone.below)
            return _spliced(history, undone.at, len(undone.removed), undone.added)
        case Amend():
            splice, steps = _amend(_play(history), command)
            return replace(_note(history, splice), played=steps)
        case Splice():
            history, splice = replace(history, amendments=history.amendments + 1), command
        case Rewind(entry):
            at = history.index_of(entry)
            splice = Splice(at, end - at, (), 0)
        case _:
            splice = Splice(end, 0, (Entry(history.entries_made + 1, command),), 1)
    change = Change(command, splice.at, history.entries[splice.at :][: splice.removed], splice.added, done)
    history = replace(
        history, done=change, undone=None, entries_made=history.entries_made + splice.new_numbers
    )
    return _spliced(history, splice.at, splice.removed, splice.added)


def _spliced(history: History, at: int, removed: int, added: tuple[Entry, ...]) -> History:
    entries = history.entries[:at] + added + history.entries[at + removed :]
    return replace(history, entries=entries, played=history.played[:at])


def _onto(stack: Change | None, change: Change) -> Change:
    return Change(change.command, change.at, change.removed, change.added, stack)


def _amend(history: History, amend: Amend) -> tuple[Splice, tuple[Step, ...]]:
    """Returns what the amendment comes to, and the whole line played with it."""
    if history.amendments >= MOST_AMENDMENTS:
        raise Refusal("too_many_amendments", most=MOST_AMENDMENTS)
    start, end, kept = _extent(history, amend)
    entries = _numbered(history, history.entries[start:end][:1], _replacements(amend))
    later = history.entries[end:kept]
    reading = _reseating(history, start, entries) if amend.reseat else as_written
    steps = list(history.played[:start])
    for index, step in enumerate(history.play_from(start, [*entries, *later], reading), -len(entries)):
        if not step.refusal:
            steps.append(step)
        elif index < 0:
            raise step.refusal
        elif step.is_misfit:
            code: Code = "ended_sooner" if step.refusal.code == "game_over" else "no_longer_fits"
            number, action = later[index]
            raise Refusal(code, entry=number, action=action, reason=step.refusal, rest=len(later) - index)
    line = tuple(Entry(step.entry, step.action) for step in steps)
    at, old_end, new_end = differing(history.entries, line)
    new_numbers = sum(entry.number > history.entries_made for entry in entries)
    return Splice(at, old_end - at, line[at:new_end], new_numbers), tuple(steps)


def _reseating(history: History, start: int, new: Sequence[Entry]) -> EntryReader:
    """Gives the rest of the amended play to whoever is due. The new entries keep the seats that they name."""
    rest = history.played[start:]
    same_deal = {step.entry for step in rest if _deal_of(step) == _deal_of(rest[0])}
    named = set(new) - set(history.entries[start : start + 1])

    def reading(game: Game, entry: Entry) -> Action:
        moved = taps.reseated(game, entry.action) if entry.number in same_deal else entry.action
        return entry.action if entry in named or taps.as_stated(moved) == entry.action else moved

    return reading


def _extent(history: History, amend: Amend) -> tuple[int, int, int]:
    """Returns where the replaced entries start and end, and where those that are kept after them end."""
    start = end = kept = len(history.entries)
    if amend.entry != THE_END:
        start = history.index_of(amend.entry)
        end = (start if amend.through is None else history.index_of(amend.through)) + 1
        if end <= start:
            raise Refusal("no_such_entry")
    if amend.rewind is not None and (kept := history.index_of(amend.rewind)) < end:
        raise Refusal("no_such_entry")
    return start, end, kept


def _replacements(amend: Amend) -> tuple[Action, ...]:
    if amend.action is not None and amend.actions is None:
        return (amend.action,)
    if amend.action is None and amend.actions is not None:
        return amend.actions
    raise Refusal("amend_with_what")


def _numbered(history: History, replaced: Sequence[Entry], actions: Sequence[Action]) -> list[Entry]:
    """Numbers the new entries.

    The replaced entry's number goes to the same action if that is among the new ones, or else to the first.
    """
    inherited = {actions.index(old.action) if old.action in actions else 0: old.number for old in replaced}
    fresh = count(history.entries_made + 1)
    return [Entry(inherited.get(index) or next(fresh), action) for index, action in enumerate(actions)]


def _deal_of(step: Step) -> tuple[int, int]:
    return step.before.number, step.before.game.deal.number
