"""Everything that a phone or the lights need, at one moment."""

from dataclasses import dataclass, field
from typing import Any

from cribpi.faults import Fault
from cribpi.rules.game import Game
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
