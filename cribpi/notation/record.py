"""A match as a file holds it, and the words that the reader and the writer share."""

from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules.deals import Throw
from cribpi.rules.setup import Setup

FORMAT = 1
NEXT_FILE = "\x1c"  # ASCII's file separator. On a line of its own, it parts files that are sent as one

TIME_FORMAT = "%Y-%m-%dT%H:%M:%SZ"
UNKNOWN = "unknown"  # in a list of evenings or times

PHRASES: dict[str, do.Action] = {
    "go": do.Go(),
    "end play": do.EndPlay(),
    "no muggins": do.NoMuggins(),
    "renege penalty": do.SettleRenege(penalty=True),
    "renege stands": do.SettleRenege(penalty=False),
    "next deal": do.NextDeal(),
    "misdeal": do.VoidDeal(),
    "next game": do.NextGame(),
}


class Record(Struct, frozen=True):
    setup: Setup
    actions: tuple[do.Action, ...]
    uid: str = ""
    date: str = ""  # YYYY-MM-DD, or unknown
    throws: tuple[Throw, ...] = ()
    left_out: frozenset[int] = frozenset()  # games that the statistics skip
    earlier_wins: tuple[int, ...] = ()  # by side: the tally that these players brought from a wooden board
    places: tuple[int, ...] = ()  # of each finished game, in the order in which a file's games were finished
    evenings: tuple[str, ...] = ()  # to which each finished game belongs, or "" where that is not known
    won_at: tuple[str, ...] = ()  # the same for its time
    file: int = 0  # which of several files it is from


def origin_of(uid: str) -> str:
    """Returns the origin that an `Id` names. Release 0.3.0 gave another version of a match its id with a suffix."""
    return uid.partition("-apart-")[0] or uid
