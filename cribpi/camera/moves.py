"""What the follower may say: enter this, or ask that."""

from typing import Literal

from msgspec import Struct

from cribpi.rules import actions as do


class RevisionReason(Struct, frozen=True):
    """Why the camera changed its mind."""

    kind: Literal["taken_back", "missed", "misread", "not_played", "dealer", "order"]
    old: do.GameAction | None = None
    new: do.GameAction | None = None


class CameraMove(Struct, frozen=True):
    command: do.Command
    reason: RevisionReason | None = None


class Answer(Struct, frozen=True):
    """`says` is what happened, where the hypotheses part; None is that nothing more did."""

    says: do.GameAction | None
    line: do.GameActions  # the deal's entries, if it is so
    pinned: tuple[tuple[int, str | None], ...] = ()  # detections, and the card that each then is, if any


class Question(Struct, frozen=True):
    """A card that was "missed" is answered on the pad. One that is not `is_needed` only says why the pegs wait."""

    kind: Literal["which", "slip", "missed", "cleared", "opening", "gathering", "unsure", "setting_up"]
    answers: tuple[Answer, ...] = ()
    # The tap that may be a slip, a stand-in for the missed card, the card before the one in doubt,
    # or the first card on a table that was cleared.
    about: do.GameAction | None = None
    is_needed: bool = True
