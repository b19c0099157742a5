"""Everything that a phone or the lights need, at one moment."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from cribpi.camera.moves import Question, Reason
from cribpi.player import reasons
from cribpi.rules.cards import Card, Cards
from cribpi.rules.game import Game
from cribpi.rules.refusals import Refusal
from cribpi.storage.matches import StoredMatch
from cribpi.table.against import has_just_ended_the_play
from cribpi.table.faults import Fault
from cribpi.table.notices import Notice
from cribpi.table.preferences import Counts, Preferences, Scoring
from cribpi.words.names import players_of, standing

Source = Literal["phone", "api", "button", "camera", "opponent"]


class Hint(NamedTuple):
    cards: Cards
    rival: Cards  # the choice that the reason compares them with
    reason: reasons.Reason | None


@dataclass(frozen=True, eq=False)
class Snapshot:
    revision: int = 0
    last_request: str | None = None
    last_source: Source | None = None  # of the last submission in this run
    stored: StoredMatch | None = None
    previous: int | None = None  # the match that this one replaced
    undos_since_going_back: int | None = None  # from `previous`, by Undo; None once anything is entered
    untapped: frozenset[Card] = frozenset()  # this deal's cards that only the camera vouches for
    repeated: Card | None = None  # the camera's card that the last tap only repeated
    preferences: Preferences = field(default_factory=Preferences)
    faults: tuple[Fault, ...] = ()
    notice: Notice | None = None
    question: Question | None = None  # from the camera
    reason: Reason | None = None  # why it made the last move, if that was a revision
    hint: Hint | None = None  # against the board, until the next move
    lingered_on: int = 0  # the revision whose last card of the play has been in view for long enough
    is_demo: bool = False  # it is playing by itself
    serial: int = 0  # rises with every snapshot of this run, also when the revision does not

    @property
    def game(self) -> Game | None:
        return self.stored.history.match.game if self.stored else None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(players_of(self.game.setup)) if self.game else ()

    @property
    def is_live(self) -> bool:
        """Whether a match has begun and is not over, so that replacing it should be no surprise."""
        return bool(self.stored and self.stored.history.entries and not self.stored.history.match.finished)

    @property
    def is_against_the_board(self) -> bool:
        return bool(self.game and self.game.setup.opponent)

    @property
    def lingers(self) -> bool:
        """The board's cards are only on the screen, so the last one stays there for a moment before the show."""
        is_unseen = self.is_against_the_board and self.lingered_on != self.revision
        return bool(is_unseen and self.stored and has_just_ended_the_play(self.stored))

    @property
    def scoring(self) -> Scoring:
        return "suits" if self.is_against_the_board else self.preferences.scoring

    @property
    def wants_the_camera(self) -> bool:
        return self.preferences.camera and not self.is_against_the_board

    @property
    def can_go_back(self) -> bool:
        """A new game in which nothing stands can be taken back, which returns the one before it."""
        is_empty = self.stored is not None and not self.stored.history.done
        return is_empty and self.previous is not None and self.undos_since_going_back is None

    @property
    def can_go_forward(self) -> bool:
        return self.previous is not None and self.undos_since_going_back == 0

    @property
    def camera_works(self) -> bool:
        """If there is one."""
        return self.wants_the_camera and all(fault.part != "camera" for fault in self.faults)

    @property
    def tapping_for_all(self) -> int | None:
        """The seat whose phone has every player's keys."""
        chosen = self.preferences.tapping_for_all
        return chosen.seat if chosen and self.stored and chosen.match == self.stored.uid else None

    @property
    def standing(self) -> str:
        return standing(self.game.setup, self.game.scores) if self.game else ""

    @property
    def own_count(self) -> list[int]:
        """The seats that count their own hands."""
        players = self.stored.players if self.stored else ()
        return [
            seat for seat, player in enumerate(players) if player > 0 and player in self.preferences.own_count
        ]

    def with_own_count(self, seats: Collection[int]) -> frozenset[int]:
        """The players who count their own hands if just these seats do. Those not at the table keep their choice."""
        if not self.stored:
            raise Refusal("no_game")
        for seat in seats:
            self.stored.history.match.setup.check_seat(seat)
        players = self.stored.players
        return self.preferences.own_count - set(players) | {players[seat] for seat in seats}

    @property
    def counts(self) -> Counts:
        if self.scoring == "numbers":
            return "wood"
        return "checks" if self.own_count else "board"

    def with_counts(self, counts: Counts) -> dict[str, Any]:
        """The changes to the preferences that this answer to "who counts?" makes."""
        if counts == "wood":
            return {"scoring": "numbers"}
        scoring = "ranks" if self.preferences.scoring == "numbers" else self.preferences.scoring
        seats = range(len(self.names)) if counts == "checks" else ()
        return {"scoring": scoring, "own_count": self.with_own_count(seats)}
