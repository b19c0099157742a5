"""Everything that a phone or the lights need, at one moment."""

from collections.abc import Collection
from dataclasses import dataclass, field

from cribpi.rules.game import Game
from cribpi.rules.refusals import Refusal
from cribpi.storage.matches import StoredMatch
from cribpi.table.faults import Fault
from cribpi.table.notices import Notice
from cribpi.table.preferences import Preferences


@dataclass(frozen=True, eq=False)
class Snapshot:
    revision: int = 0
    last_request: str | None = None
    stored: StoredMatch | None = None
    preferences: Preferences = field(default_factory=Preferences)
    faults: tuple[Fault, ...] = ()
    notice: Notice | None = None
    serial: int = 0  # rises with every snapshot of this run, also when the revision does not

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
