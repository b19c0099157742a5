"""What the API's requests may hold."""

import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from cribpi.board.colours import Brightness, Colour
from cribpi.rules.actions import Tap
from cribpi.rules.setup import Setup
from cribpi.table.preferences import Counts, Device, QuarterTurns, Scoring
from cribpi.table.submissions import Seen

# The lookahead is for Python, whose $ would let a final newline through.
RequestId = Annotated[str, Meta(min_length=1, max_length=64, pattern="^[ -~]+$(?!\n)")]


class _Body(Struct, forbid_unknown_fields=True):
    pass


class NewGame(Setup, frozen=True, forbid_unknown_fields=True):
    """Without a `target`, it is the variant's usual one."""

    target: int | None = None  # type: ignore[assignment]
    id: RequestId | None = None
    revision: int | None = None
    earlier_wins: tuple[int, ...] | None = None
    counts: Counts | None = None
    skunks_double: bool | None = None

    def setup(self) -> Setup:
        target = self.rules.usual_target if self.target is None else self.target
        return msgspec.convert(replace(self, target=target), Setup, from_attributes=True)


class Submission(_Body):
    """With `revision`, or for a queued tap with `after`: the id of the request before it."""

    id: RequestId
    action: Tap
    revision: int | None = None
    after: RequestId | None = None
    seen: Seen | None = None  # in place of those two, for the phone's own use; it may change in any release


class Resume(_Body):
    id: RequestId | None = None
    revision: int | None = None


class SideColour(_Body):
    """A side that already has this colour gets the other's old one."""

    side: Literal[0, 1, 2]
    colour: Colour


class PreferenceChanges(_Body):
    """Whatever is left out stays. `own_count` lists the seats that count their own hands."""

    counts: Counts | None = None
    scoring: Scoring | None = None
    own_count: tuple[int, ...] | None = None
    skunks_double: bool | None = None
    voice: Device | None = None
    brightness: Brightness | None = None
    colours: tuple[Colour, Colour, Colour] | None = None
    colour: SideColour | None = None
    camera: bool | None = None
    camera_turns: QuarterTurns | None = None


class NewResult(_Body):
    """Of four `players`, the first and third are partners. With `another`, it is added even if a game like it is here."""

    id: RequestId
    players: Annotated[tuple[str, ...], Meta(min_length=2, max_length=4)]
    scores: Annotated[tuple[int, ...], Meta(min_length=2, max_length=3)]
    date: datetime.date | None = None
    another: bool = False
    round: int | None = None  # of the evening, for the pages' own use


class Correction(_Body):
    scores: Annotated[tuple[int, ...], Meta(min_length=2, max_length=3)]


class LeaveOut(_Body):
    game: int
    left_out: bool


class Rename(_Body):
    name: str


class Merge(_Body):
    into: int


class Join(_Body):
    """With the short `code`; or with a random `ticket`, repeated every second or sooner until the button is pressed."""

    code: Annotated[str, Meta(max_length=64)] | None = None
    ticket: Annotated[str, Meta(min_length=16, max_length=64)] | None = None


class Simulate(_Body):
    button: int | None = None
    down: bool = False
    dial: int | None = None
    turn: Annotated[int, Meta(ge=-200, le=200)] = 0
    plugged_in: bool | None = None


class Nothing(_Body):
    pass
