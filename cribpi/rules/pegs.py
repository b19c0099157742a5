"""Two pegs a side, and the skunk lines."""

from msgspec import Struct

SKUNK_MARGIN = 31
DOUBLE_SKUNK_MARGIN = 61
SHORT_GAME = 61


class Pegs(Struct, frozen=True):
    front: int = 0
    back: int = 0

    def leap(self, points: int, target: int) -> "Pegs":
        return Pegs(min(self.front + points, target), self.front) if points else self


def skunk(score: int, target: int) -> int:
    """Returns 0, 1 or 2, for a side that lost on this score."""
    margin = target - score
    if margin >= DOUBLE_SKUNK_MARGIN and target != SHORT_GAME:
        return 2
    return int(margin >= SKUNK_MARGIN)
