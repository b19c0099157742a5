"""Request bodies, read strictly: nothing is coerced, and nothing unknown is ignored."""

import re
from functools import cache
from itertools import accumulate
from typing import Annotated, Any, TypeVar

import msgspec
from flask import request
from msgspec import Meta, Struct
from msgspec.structs import replace

from cribpi.board.colours import Brightness, Colour
from cribpi.rules.actions import Tap, decode_card
from cribpi.rules.refusals import Problem, Unreadable
from cribpi.rules.setup import Setup
from cribpi.table.preferences import Device, Scoring

T = TypeVar("T")

LARGEST_BODY = 64 * 1024
DEEPEST = 16

# The lookahead is for Python, whose $ would let a final newline through.
RequestId = Annotated[str, Meta(min_length=1, max_length=64, pattern="^[ -~]+$(?!\n)")]
_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?', re.DOTALL)


class TooLarge(Problem):
    pass


class WrongType(Problem):
    pass


class _Body(Struct, forbid_unknown_fields=True):
    pass


class NewGame(Setup, frozen=True, forbid_unknown_fields=True):
    """Without a `target`, it is the variant's usual one."""

    target: int | None = None  # type: ignore[assignment]
    id: RequestId | None = None

    def setup(self) -> Setup:
        target = self.rules.usual_target if self.target is None else self.target
        return msgspec.convert(replace(self, target=target), Setup, from_attributes=True)


class Submission(_Body):
    """With `revision`, or for a queued tap with `after`: the id of the request before it."""

    id: RequestId
    action: Tap
    revision: int | None = None
    after: RequestId | None = None


class Resume(_Body):
    id: RequestId | None = None


class PreferenceChanges(_Body):
    """Whatever is left out stays. `own_count` lists the seats that count their own hands."""

    scoring: Scoring | None = None
    own_count: tuple[int, ...] | None = None
    voice: Device | None = None
    brightness: Brightness | None = None
    colours: tuple[Colour, Colour, Colour] | None = None


class LeaveOut(_Body):
    game: int
    left_out: bool


class Rename(_Body):
    name: str


class Merge(_Body):
    into: int


class Join(_Body):
    """With the short `code`; or with a random `ticket`, repeated each second until the button is pressed."""

    code: Annotated[str, Meta(max_length=64)] | None = None
    ticket: Annotated[str, Meta(min_length=16, max_length=64)] | None = None


class Simulate(_Body):
    button: int | None = None
    down: bool = False
    plugged_in: bool | None = None


class Nothing(_Body):
    pass


def read_bytes(most: int) -> bytes:
    if (request.content_length or 0) > most or len(data := request.get_data()) > most:
        raise TooLarge("too_large", kilobytes=most // 1024)
    return data


def read_json(form: type[T]) -> T:
    if request.mimetype != "application/json":
        raise WrongType("not_json")
    data = read_bytes(LARGEST_BODY)
    if data.count(b"[") + data.count(b"{") > DEEPEST and _depth(data) > DEEPEST:
        raise Unreadable("too_deep", most=DEEPEST)
    try:
        body: T = _decoder(form).decode(data)  # type: ignore[arg-type]
    except (msgspec.DecodeError, ValueError) as error:
        if isinstance(error.__cause__, Unreadable):
            raise error.__cause__ from None
        raise Unreadable("bad_request", detail=str(error)[:200]) from None
    return body


@cache
def _decoder(form: type) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(form, dec_hook=decode_card)


def _depth(data: bytes) -> int:
    return max(accumulate((byte in b"[{") - (byte in b"]}") for byte in _STRING.sub(b"", data)), default=0)
