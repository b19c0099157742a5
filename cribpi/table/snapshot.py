"""Everything that a phone or the lights need, at one moment."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from cribpi.health import Fault
from cribpi.rules.game import Game
from cribpi.rules.refusals import Refusal
from cribpi.storage.matches import StoredMatch
from cribpi.table.error_codes import NO_GAME
from cribpi.table.modes.base import Mode
from cribpi.table.notices import Notice
from cribpi.table.preferences import Counts, Preferences, Scoring
from cribpi.words.names import players_of, standing


@dataclass(frozen=True)
class TableGame:
    """The game on the table. Each move makes a new one."""

    revision: int = 0
    last_request: str | None = None
    stored: StoredMatch | None = None
    previous: int | None = None  # the match that this one replaced


@dataclass(frozen=True, eq=False)
class Snapshot:
    on_table: TableGame
    mode: Mode
    notice: Notice | None
    preferences: Preferences
    faults: tuple[Fault, ...]
    is_demo: bool  # it is playing by itself
    serial: int  # rises with every snapshot of this run, also when the revision does not

    @property
    def revision(self) -> int:
        return self.on_table.revision

    @property
    def stored(self) -> StoredMatch | None:
        return self.on_table.stored

    @property
    def game(self) -> Game | None:
        return self.stored.history.match.game if self.stored else None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(players_of(self.game.setup)) if self.game else ()

    @property
    def standing(self) -> str:
        return standing(self.game.setup, self.game.scores) if self.game else ""

    @property
    def is_live(self) -> bool:
        """Returns whether a match has begun and is not over, so that replacing it should be no surprise."""
        return bool(self.stored and self.stored.history.entries and not self.stored.history.match.finished)

    @property
    def match_to_go_back_to(self) -> int | None:
        """Returns the match that this one replaced, for as long as nothing is entered in this one."""
        return self.on_table.previous if self.stored and not self.stored.history.entries else None

    @property
    def scoring(self) -> Scoring:
        return self.mode.scoring(self.preferences)

    @property
    def own_count(self) -> list[int]:
        """Returns the seats that count their own hands."""
        players = self.stored.players if self.stored else ()
        return [
            seat for seat, player in enumerate(players) if player > 0 and player in self.preferences.own_count
        ]

    def with_own_count(self, seats: Collection[int]) -> frozenset[int]:
        """Returns the players who count their own hands if just these seats do.

        Those not at the table keep their choice.
        """
        if not self.stored:
            raise Refusal(NO_GAME)
        for seat in seats:
            self.stored.history.match.setup.check_seat(seat)
        players = self.stored.players
        return self.preferences.own_count - set(players) | {players[seat] for seat in seats}

    def with_skunks_double(self, is_on: bool) -> frozenset[frozenset[int]]:
        """Returns the sets of players who count a skunk double, with those at the table added or taken out."""
        if not self.stored:
            raise Refusal(NO_GAME)
        doubling, players = self.preferences.doubling_skunks, frozenset(self.stored.players)
        return doubling | {players} if is_on else doubling - {players}

    @property
    def counts(self) -> Counts:
        if self.scoring == "numbers":
            return "wood"
        return "checks" if self.own_count else "board"

    def with_counts(self, counts: Counts) -> dict[str, Any]:
        """Returns the changes to the preferences that this answer to "who counts?" makes."""
        if counts == "wood":
            return {"scoring": "numbers"}
        # A game against the board always has cards, and must not change how the usual players score.
        leaves_numbers = self.preferences.scoring == "numbers" and self.mode.has_real_cards
        scoring = "ranks" if leaves_numbers else self.preferences.scoring
        seats = range(len(self.names)) if counts == "checks" else ()
        return {"scoring": scoring, "own_count": self.with_own_count(seats)}
