"""Plays entries one after another. Whatever plays a line, or tries a changed one, does it through `play_on`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from cribpi.rules import match as matches
from cribpi.rules.actions import Action, Entry, NextGame
from cribpi.rules.game import Game
from cribpi.rules.match import Match
from cribpi.rules.refusals import Refusal
from cribpi.rules.scores import Move

MOST_ENTRIES = 2000  # in a game; a usual one has about 150


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Step:
    """An entry, played. One that the rules refuse leaves the match as it was."""

    entry: int
    action: Action
    before: Match
    after: Match
    moves: tuple[Move, ...]
    place: int  # in its game
    refusal: Refusal | None = None

    @property
    def starts_game(self) -> bool:
        return isinstance(self.action, NextGame)

    @property
    def is_misfit(self) -> bool:
        """Returns whether the entry was refused.

        One that only settled a claim or a renege which a correction has removed or moved is simply dropped.
        """
        return self.refusal is not None and self.refusal.code not in ("no_claim", "own_muggins", "no_renege")


# What an entry means in the game as it has come to stand, or None to leave it out.
EntryReader = Callable[[Game, Entry], Action | None]


def as_written(_game: Game, entry: Entry) -> Action:
    return entry.action


def play_on(
    match: Match, place: int, entries: Iterable[Entry], reading: EntryReader = as_written
) -> Iterator[Step]:
    """Plays entries, and yields a step for each. `place` is that of the last step in this match's game."""
    for entry in entries:
        if not (action := reading(match.game, entry)):
            continue
        try:
            step = _step(match, place, Entry(entry.number, action))
        except Refusal as refusal:
            step = Step(entry.number, action, match, match, (), place, refusal)
        match, place = step.after, step.place
        yield step


def _step(match: Match, last_place: int, entry: Entry) -> Step:
    place = 0 if isinstance(entry.action, NextGame) else last_place + 1
    if place > MOST_ENTRIES:
        raise Refusal("too_many_entries", most=MOST_ENTRIES)
    return Step(*entry, match, *matches.apply(match, entry.action), place)
