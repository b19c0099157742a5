"""What the table asks of every mode."""

from typing import ClassVar, NamedTuple, Self

from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules.deals import Throw
from cribpi.rules.game import Game
from cribpi.storage.matches import StoredMatch
from cribpi.table.notices import Notice
from cribpi.table.preferences import Preferences, Scoring
from cribpi.table.submissions import Submission


class Verdict(NamedTuple):
    """What a submission comes to."""

    commands: tuple[do.Command, ...] = ()
    throw: Throw | None = None  # a note for the coach
    unrates: bool = False
    notice: Notice | None = None
    mode: "Mode | None" = None  # the mode's next state, where there are no commands to derive it from


class Mode(Struct, frozen=True):
    """A mode's state, with its checks. Nothing here changes anything."""

    has_real_cards: ClassVar[bool] = True  # so there can be slips to correct, and a phone for each player
    is_narrated: ClassVar[bool] = False  # nobody taps each card, so the voice names them

    def scoring(self, preferences: Preferences) -> Scoring:
        return preferences.scoring

    def already_entered(self, stored: StoredMatch, submission: Submission) -> Verdict | None:
        """Returns a verdict for a tap that only repeats an entry. It enters nothing, so it is never stale."""
        return None

    def judge(self, stored: StoredMatch, submission: Submission) -> Verdict:
        """Raises a `Refusal` for what this mode does not allow."""
        raise NotImplementedError

    def after(self, submission: Submission, before: Game, game: Game) -> Self:
        """Returns the state that follows the entry of a submission's commands."""
        return type(self)()
