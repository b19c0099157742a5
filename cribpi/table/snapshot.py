"""Everything that a phone or the lights need, at one moment."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from cribpi.faults import Fault
from cribpi.rules.game import Game
from cribpi.rules.refusals import Refusal
from cribpi.table.preferences import Preferences
from cribpi.table.store import StoredMatch


@dataclass(frozen=True, eq=False)
class Snapshot:
    revision: int = 0
    last_request: str | None = None
    stored: StoredMatch | None = None
    preferences: Preferences = field(default_factory=Preferences)
    faults: tuple[Fault, ...] = ()
    serial: int = 0  # rises with every snapshot of this run, also when the revision does not
    rendered: dict[Any, Any] = field(default_factory=dict, init=False)  # readers share their work here

    @property
    def game(self) -> Game | None:
        return self.stored.history.match.game if self.stored else None

    @property
    def names(self) -> tuple[str, ...]:
        return self.game.setup.players if self.game else ()

    @property
    def own_count(self) -> list[int]:
        """The seats that count their own hands."""
        players = self.stored.players if self.stored else ()
        return [seat for seat, player in enumerate(players) if player in self.preferences.own_count]

    def with_own_count(self, seats: Collection[int]) -> frozenset[int]:
        """The players who count their own hands if just these seats do. Those not at the table keep their choice."""
        if not self.stored:
            raise Refusal("no_game")
        for seat in seats:
            self.stored.history.match.setup.check_seat(seat)
        players = self.stored.players
        return self.preferences.own_count - set(players) | {players[seat] for seat in seats}
