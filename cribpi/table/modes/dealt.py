"""A game against the board, which deals the cards and plays the second seat."""

from typing import ClassVar

from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.rules import taps
from cribpi.storage.matches import StoredMatch
from cribpi.table import dealt_game
from cribpi.table.modes.base import Mode, Verdict
from cribpi.table.notices import Notice
from cribpi.table.preferences import Preferences, Scoring
from cribpi.table.submissions import Hint, Submission


class DealtMode(Mode, frozen=True):
    has_real_cards: ClassVar[bool] = False
    is_narrated: ClassVar[bool] = True

    hint: Hint | None = None
    has_paused: bool = False  # since the last move

    def scoring(self, preferences: Preferences) -> Scoring:
        return "suits"

    def shows_last_card(self, stored: StoredMatch) -> bool:
        """Returns whether the play's last card is still shown.

        The board's cards are only on the screen, so it stays for a moment before the show.
        """
        return not self.has_paused and dealt_game.has_just_ended_the_play(stored)

    def judge(self, stored: StoredMatch, submission: Submission) -> Verdict:
        tap = submission.tap
        if isinstance(tap, Hint):
            return Verdict(unrates=True, mode=replace(self, hint=tap))
        if submission.source != "opponent":
            command, throw = dealt_game.allowed(stored, tap)
            return Verdict((command,), throw, unrates=isinstance(command, do.Rewind))
        if isinstance(tap, do.VoidDeal):
            return Verdict((tap,), unrates=True, notice=Notice("dealt_again"))
        return Verdict((taps.resolve(stored.history.match.game, tap),))
