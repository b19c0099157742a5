"""A tap on its way to the table, and the one rule that decides whether it is still meant."""

from typing import Literal, NamedTuple

from msgspec import Struct

from cribpi.camera.moves import RevisionReason
from cribpi.player.position import Position
from cribpi.player.reasons import Explanation
from cribpi.rules import actions as do
from cribpi.storage.matches import StoredMatch

Source = Literal["phone", "api", "button", "camera", "opponent"]


class Hint(NamedTuple):
    """The best choice in a game against the board. Showing it leaves the game unrated."""

    position: Position
    explanation: Explanation


class Seen(Struct, frozen=True, forbid_unknown_fields=True):
    """What the player was looking at. A button's player is looking at the board itself, and so names nothing."""

    revision: int | None = None
    after: str | None = None  # the id of the same phone's previous tap, if that was still on its way
    game: str = ""
    scores: tuple[int, ...] = ()  # by side


class Submission(Struct, frozen=True):
    tap: do.Tap | Hint
    source: Source = "api"
    seen: Seen = Seen()
    id: str | None = None
    own_seat: int | None = None  # with a phone each, the seat whose phone sent it
    replaces_last: bool = False
    reason: RevisionReason | None = None  # why the camera revises its entries


def game_name(stored: StoredMatch) -> str:
    """Returns a name that no other game has, on this board or in a backup from another."""
    return f"{stored.uid}.{stored.history.match.number}"


def is_still_true(
    submission: Submission, revision: int, last_request: str | None, stored: StoredMatch | None
) -> bool:
    """Returns whether the table still is as the player saw it.

    A plain number of points depends only on its game and its own side's score, so that two players can peg at once.
    """
    tap, seen = submission.tap, submission.seen
    if isinstance(tap, do.Peg) and seen.game and seen.after is None and stored:
        game = stored.history.match.game
        side = game.setup.side_of(tap.seat)
        return seen.game == game_name(stored) and seen.scores[side : side + 1] == (game.scores[side],)
    return seen.revision in (None, revision) and seen.after in (None, last_request)
