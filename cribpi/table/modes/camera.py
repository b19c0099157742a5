"""Real cards, which the camera enters. People may still tap, and often do so out of habit."""

from typing import ClassVar, Self

from msgspec.structs import replace

from cribpi.camera.moves import Question, RevisionReason
from cribpi.rules import actions as do
from cribpi.rules.cards import Card
from cribpi.rules.game import Game
from cribpi.storage.matches import StoredMatch
from cribpi.table.modes.base import Verdict
from cribpi.table.modes.tapped import TappedMode
from cribpi.table.notices import Notice
from cribpi.table.submissions import Submission, game_name


class CameraMode(TappedMode, frozen=True):
    is_narrated: ClassVar[bool] = True

    untapped: frozenset[Card] = frozenset()  # this deal's cards that only the camera vouches for
    confirmed: frozenset[Card] = frozenset()  # those of its cards that a tap has repeated
    repeated: Card | None = None  # the camera's card that the last tap only repeated
    moves_in_a_row: int = 0  # that the camera has made since anybody else's
    reason: RevisionReason | None = None  # why it made the last of them, if it revised earlier entries
    question: Question | None = None

    def already_entered(self, stored: StoredMatch, submission: Submission) -> Verdict | None:
        tap = submission.tap
        if submission.seen.game not in ("", game_name(stored)) or not isinstance(tap, do.CardKey):
            return None
        if not (card := self._card_repeated_by(tap, stored)):
            return None
        return Verdict(
            notice=Notice("seen_already"),
            mode=CameraMode(self.untapped - {card}, self.confirmed | {card}, card),
        )

    def judge(self, stored: StoredMatch, submission: Submission) -> Verdict:
        if self.repeated and submission.source in ("phone", "button") and submission.tap == do.Undo():
            mode = CameraMode(self.untapped | {self.repeated}, self.confirmed - {self.repeated})
            return Verdict(notice=Notice("only_the_tap"), mode=mode)
        return super().judge(stored, submission)

    def after(self, submission: Submission, before: Game, game: Game) -> Self:
        fresh = type(self)(
            confirmed=self.confirmed if game.deal.number == before.deal.number else frozenset()
        )
        cards = frozenset(game.deal.seen)
        if submission.source == "camera":
            tapped = set(before.deal.seen) - self.untapped
            return replace(
                fresh,
                untapped=cards - tapped,
                moves_in_a_row=self.moves_in_a_row + 1,
                reason=submission.reason,
            )
        if isinstance(submission.tap, do.Amend):  # whoever corrects a deal has seen all of it
            return fresh
        return replace(fresh, untapped=cards & self.untapped)

    def _card_repeated_by(self, tap: do.CardKey, stored: StoredMatch) -> Card | None:
        """Returns the camera's card that this tap only repeats.

        If the tap was really a second card of that rank, the camera will see that one too.
        """
        for step in stored.history.deal_steps() if self.untapped else ():
            action = step.action
            if isinstance(action, do.CardAction) and action.card in self.untapped:
                is_the_card = tap.card.rank == action.card.rank and tap.card.suit in ("", action.card.suit)
                # Anybody may tap the starter, but once the play has begun its rank means a card that is played.
                owner = getattr(action, "seat", None)
                is_the_newest = step is stored.history.last or isinstance(action, do.CribCard)
                if is_the_card and (is_the_newest if owner is None else tap.seat in (None, owner)):
                    return action.card
        return None
