"""Pegs on the move. However many actions come, all is still within a second of the last, or two after a cheer."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from cribpi.rules.game import Game
from cribpi.rules.pegs import Pegs

SECONDS_A_HOLE = 0.05
LONGEST_WALK = 0.55
VICTORY_SWEEP = 0.25
SETTLED = LONGEST_WALK + VICTORY_SWEEP
CHEER = 1.2  # once the pegs have settled, a light runs along the side's lane

_BEEP = ((0.08, 880),)  # until when, and the pitch in Hz
_FANFARE = ((0.15, 523), (0.3, 659), (0.45, 784), (0.75, 1047))


class PegPositions(Struct, frozen=True):
    pegs: tuple[Pegs, ...] = (Pegs(), Pegs())
    target: int = 121
    winner: int | None = None
    victory: float = 1  # how much of the winner's lane is lit
    cheer: tuple[int, float] | None = None  # a side, and how far along its lane the running light is
    crib: int | None = None  # the side that has it


def at_rest(game: Game | None, about_to_win: Collection[int] = ()) -> PegPositions:
    """Returns where the pegs stand.

    A side that is `about_to_win` has its peg shown in the game hole, though the win does not count yet.
    """
    if not game:
        return PegPositions()
    has_a_crib = game.knows_the_dealer and game.winner is None
    crib = game.setup.side_of(game.deal.dealer) if has_a_crib else None
    target = game.setup.target
    pegs = tuple(
        replace(each, front=target) if side in about_to_win else each for side, each in enumerate(game.pegs)
    )
    return PegPositions(pegs, target, game.winner, crib=crib)


class Motion(Struct, frozen=True):
    before: PegPositions
    after: PegPositions
    began: float = -SETTLED
    cheered: int | None = None  # a side
    walks: bool = True  # a peg that follows a dial is in its hole at once

    def moving(self, time: float) -> bool:
        return time - self.began < (SETTLED if self.cheered is None else SETTLED + CHEER)

    def at(self, time: float) -> PegPositions:
        if not self.moving(time) or len(self.before.pegs) != len(self.after.pegs):
            return self.after
        elapsed = time - self.began
        if self.cheered is not None and elapsed >= SETTLED:
            return replace(self.after, cheer=(self.cheered, (elapsed - SETTLED) / CHEER))
        pegs = tuple(
            _walk(old, new, elapsed) if self.walks else new
            for old, new in zip(self.before.pegs, self.after.pegs, strict=True)
        )
        victory = max(elapsed - LONGEST_WALK, 0) / VICTORY_SWEEP
        return replace(self.after, pegs=pegs, victory=victory)

    def tone(self, time: float) -> int:
        """Returns what the buzzer plays, or 0."""
        has_won = self.before.winner is None and self.after.winner is not None
        scored = has_won or any(
            new.front > old.front for old, new in zip(self.before.pegs, self.after.pegs, strict=False)
        )
        if not scored:
            return 0
        tune = _BEEP if self.after.winner is None else _FANFARE
        return next((pitch for until, pitch in tune if time - self.began < until), 0)


def _walk(old: Pegs, new: Pegs, elapsed: float) -> Pegs:
    """Returns the pegs part of the way through a move.

    The back peg walks past the front one. After an undo or a correction the front peg itself walks.
    """
    if old.front == new.front:
        return new
    start = old.back if new.back == old.front else old.front
    step = 1 if new.front > start else -1
    # It jumps the other peg: in that hole it could not be seen.
    holes = [*(hole for hole in range(start + step, new.front, step) if hole != new.back), new.front]
    walked = int(elapsed / min(SECONDS_A_HOLE, LONGEST_WALK / len(holes)))
    return Pegs(holes[min(walked, len(holes) - 1)], new.back)
