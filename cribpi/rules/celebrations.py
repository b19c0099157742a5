"""What is worth a cheer."""

from typing import Literal, NamedTuple

from cribpi.rules import actions as do
from cribpi.rules.history import History

GREAT_HAND = 16


class Occasion(NamedTuple):
    kind: Literal["skunk", "double_skunk", "hand"]
    side: int
    points: int = 0


def occasion(history: History) -> Occasion | None:
    """Returns what is worth a cheer in the entry that has just been made. An undo or a correction cheers nothing."""
    step, match = history.last, history.match
    if not step or history.last_command != step.action:
        return None
    if match.game.winner is not None and (skunk := max(match.results[-1].skunks)):
        return Occasion("double_skunk" if skunk == 2 else "skunk", match.game.winner)
    if isinstance(step.action, do.Show) and step.moves and step.moves[0].points >= GREAT_HAND:
        return Occasion("hand", match.setup.side_of(step.moves[0].seat), step.moves[0].points)
    return None
