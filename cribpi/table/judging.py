"""What a submission comes to, against a snapshot. Nothing here changes anything."""

from typing import Literal

from msgspec import Struct

from cribpi.camera.moves import Reason
from cribpi.rules import actions as do
from cribpi.rules import engine, play, taps
from cribpi.rules.cards import Card
from cribpi.rules.deals import Throw
from cribpi.rules.game import Game
from cribpi.rules.refusals import Problem, Refusal
from cribpi.table import against
from cribpi.table.moments import moments
from cribpi.table.notices import Notice
from cribpi.table.snapshot import Snapshot, Source


class Stale(Problem):
    """The table is not as the player believed."""


class Submission(Struct, frozen=True):
    """With neither `revision` nor `after`, as from a button, it is never stale."""

    tap: do.Tap
    source: Source = "api"
    id: str | None = None
    revision: int | None = None
    after: str | None = None
    moment: str = ""  # a seat's own key keeps its meaning for this long, though others move
    is_late: bool = False  # it waited on its way, so its order among other phones' taps is unknown
    away: frozenset[int] = frozenset()  # seats whose own phones are out of touch
    replaces_last: bool = False
    reason: Reason | None = None


class Verdict(Struct, frozen=True):
    commands: tuple[do.Command, ...] = ()
    confirms: Card | None = None  # the tap only repeats this card, which the camera has entered
    unconfirms: Card | None = None  # such a tap is undone
    swaps: Literal["back", "forward"] | None = None  # to the match that the one on the table replaced
    throw: Throw | None = None  # against the board
    unrates: bool = False
    notice: Notice | None = None


def judge(now: Snapshot, submission: Submission) -> Verdict:
    """Raises a `Problem` for what must not be entered."""
    tap, is_a_person = submission.tap, submission.source in ("phone", "button")
    if submission.source == "phone" and not now.is_demo and (card := _entered_by_the_camera(now, tap)):
        return Verdict(confirms=card, notice=Notice("seen_already"))
    if submission.is_late:
        raise Stale("waited")
    has_moved = submission.revision not in (None, now.revision) or submission.after not in (
        None,
        now.last_request,
    )
    if has_moved and submission.moment not in moments(now.stored).values():
        raise Stale("stale")
    if not now.stored or not now.game:
        raise Refusal("no_game")
    if submission.source == "phone" and tap == do.Undo() and now.repeated:
        return Verdict(unconfirms=now.repeated, notice=Notice("only_the_tap"))
    if is_a_person and tap == do.Undo() and now.can_go_back:
        return Verdict(swaps="back")
    if is_a_person and tap == do.Redo() and now.can_go_forward:
        return Verdict(swaps="forward")
    if now.is_against_the_board and submission.source != "opponent":
        command, throw = against.allowed(now.stored, tap)
        return Verdict((command,), throw=throw, unrates=isinstance(command, do.Rewind))
    if submission.source == "opponent" and tap == do.VoidDeal():
        return Verdict((do.VoidDeal(),), unrates=True, notice=Notice("dealt_again"))
    if is_a_person and tap == do.NextDeal() and (last := now.stored.history.last) and last.action == tap:
        raise Refusal("just_passed", seat=now.game.deal.dealer)  # no deal ends without a point
    command = taps.resolve(now.game, tap)
    if has_moved and isinstance(command, do.Play):
        _check_not_passed_over(now.game, command)
    if submission.away and isinstance(command, do.Play | do.Peg):
        _check_nobody_is_unheard(now.game, command, submission.away - {command.seat})
    return Verdict((do.Undo(), command) if submission.replaces_last else (command,))


def undos_after(now: Snapshot, verdict: Verdict) -> int | None:
    """Redo brings a game back only after it has redone all that was undone since that game was taken back."""
    undos = now.undos_since_going_back
    if undos is not None and verdict.commands == (do.Undo(),):
        return undos + 1
    return undos - 1 if undos and verdict.commands == (do.Redo(),) else None


def untapped_after(now: Snapshot, verdict: Verdict, source: Source, game: Game) -> frozenset[Card]:
    """A person who corrects a deal has seen all of it, and so vouches for every card."""
    if source == "camera" and now.game:
        return frozenset(game.deal.seen) - (set(now.game.deal.seen) - now.untapped)
    if any(isinstance(command, do.Amend) for command in verdict.commands):
        return frozenset()
    return frozenset(game.deal.seen) & {*now.untapped, verdict.unconfirms} - {verdict.confirms}


def _entered_by_the_camera(now: Snapshot, tap: do.Tap) -> Card | None:
    """The card that this tap repeats, out of habit. If it was a second of that rank, the camera will see it."""
    if not (now.stored and now.camera_works and isinstance(tap, do.CardKey)):
        return None
    for step in now.stored.history.deal_steps() if now.untapped else ():
        action = step.action
        if isinstance(action, do.CardAction) and action.card in now.untapped:
            is_the_card = tap.card.rank == action.card.rank and tap.card.suit in ("", action.card.suit)
            # Anybody may tap the starter, but once the play has begun its rank means a card that is played.
            owner = getattr(action, "seat", None)
            is_the_newest = step is now.stored.history.last or isinstance(action, do.CribCard)
            if is_the_card and (is_the_newest if owner is None else tap.seat in (None, owner)):
                return action.card
    return None


def _check_not_passed_over(game: Game, card: do.Play) -> None:
    """A card that another overtook on its way to the board would look like a renege, and would be laid out of order."""
    game.setup.check_seat(card.seat)
    if game.holds_cards(card.seat) and play.would_renege(game, card.seat, card.card):
        raise Refusal("passed_over", seat=card.seat)


def _check_nobody_is_unheard(game: Game, action: do.Play | do.Peg, away: frozenset[int]) -> None:
    """A player whose phone is out of touch may have moved first. So nothing is taken for their go, and nobody wins."""
    after = engine.apply(game, action)[0]
    for seat in away:
        has_lost = isinstance(action, do.Peg) and after.phase == "over"
        if has_lost or after.deal.passed_at[seat] != game.deal.passed_at[seat]:
            raise Refusal("away", seat=seat)
