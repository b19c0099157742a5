"""The pads on which numbers are tapped: the points of the play, and a hand's total."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules import show
from cribpi.rules.variants import CRIB_TOTALS
from cribpi.words.language import _
from cribpi_web.http.languages import spoken
from cribpi_web.table_page.keys import (
    Caption,
    Key,
    Stages,
    back_key,
    number_key,
    number_stages,
    pad_html,
    undo_key,
)

HAND_NUMBERS = range(show.BEST_HAND + 1)
NINETEEN = 19  # no hand makes it, so it is how players say "nothing"
ON_ONE_PLAYERS_PAD, IN_A_SCOREKEEPERS_ROW = 8, 6

NumberKey = Callable[[int], Key]


class PointsRow(NamedTuple):
    """One side's keys on a scorekeeper's pad."""

    seat: int
    name: str
    colour: str


def points_pad(name: str, seat: int, onward: Key, with_undo: bool) -> Markup:
    """Returns one player's pad for the play."""
    return _points_pad(spoken(), name, seat, onward, with_undo)


def scorekeepers_points_pad(rows: Sequence[PointsRow], onward: Key) -> Markup:
    """Returns a pad with a row for each side, so that anybody's points are one tap."""
    return _scorekeepers_points_pad(spoken(), tuple(rows), onward)


def total_pad(hand: show.Due, possible: frozenset[int]) -> Markup:
    """Returns the pad for the total of a hand or crib. Only the rare totals, from 19 up, take a second tap."""
    return _total_pad(spoken(), hand.seat, hand.crib, possible)


def late_points_pad(seat: int) -> Markup:
    """Returns keys for the last points of the play, which another player's *Count the hands* may have overtaken."""
    keys = (number_key(number, do.Peg(seat, number)) for number in range(1, 6))
    return pad_html(
        "late", {"": (Caption(_("Points that you still have to peg from the play"), "wraps"), *keys)}, "late"
    )


def hand_number_stages(
    key: NumberKey, also: Sequence[Key], possible: Collection[int] = CRIB_TOTALS
) -> Stages:
    stages = number_stages(HAND_NUMBERS, lambda number: _checked_key(number, key, key(0), possible), also)
    return stages | _confirm_stages(key, possible)


def hand_number_grid(action: Callable[[int], Struct], possible: Collection[int]) -> Markup:
    """Returns a pad with every number at once, so that any hand is one tap."""

    def key(number: int) -> Key:
        return number_key(number, action(number))

    keys = tuple(_checked_key(number, key, key(0), possible) for number in HAND_NUMBERS)
    return pad_html("hand-number", {"": keys, **_confirm_stages(key, possible)})


@lru_cache(maxsize=32)  # a screen is drawn for every tap
def _points_pad(_language: str, name: str, seat: int, onward: Key, with_undo: bool) -> Markup:
    def key(number: int) -> Key:
        return number_key(number, do.Peg(seat, number))

    usual = map(key, range(1, ON_ONE_PLAYERS_PAD + 1))
    more = Key(_("More"), stage="more", style="quiet" if with_undo else "quiet double")
    first = (*usual, more, *([undo_key()] if with_undo else []), onward)
    return pad_html(name, {"": first, **_more_points(key, ON_ONE_PLAYERS_PAD + 1, "more")}, "points")


@lru_cache(maxsize=8)
def _scorekeepers_points_pad(_language: str, rows: tuple[PointsRow, ...], onward: Key) -> Markup:
    first: list[Key | Caption] = []
    stages: Stages = {}
    for row in rows:

        def key(number: int, row: PointsRow = row) -> Key:
            said = _("%(name)s pegs %(points)s", name=row.name, points=number)
            plain = number_key(number, do.Peg(row.seat, number))
            return plain._replace(style=f"live {row.colour}", name=said, tap_name=said)

        larger, stage = IN_A_SCOREKEEPERS_ROW + 1, f"more{row.seat}"
        more = Key(f"{larger}+", stage=stage, style="quiet", name=_("More for %(name)s", name=row.name))
        first += [Caption(row.name, row.colour), *map(key, range(1, larger)), more]
        stages |= _more_points(partial(_with_a_name, key, row.name), larger, stage)
    return pad_html(
        "near", {"": (*first, onward, undo_key()._replace(style="quiet double")), **stages}, "by-side"
    )


@lru_cache(maxsize=16)
def _total_pad(_language: str, seat: int, crib: bool, possible: frozenset[int]) -> Markup:
    def key(number: int) -> Key:
        return number_key(number, do.ShowCrib(points=number) if crib else do.ShowHand(seat, points=number))

    keys = [_checked_key(number, key, key(0), possible) for number in HAND_NUMBERS]
    stages: Stages = {
        "": (*keys[:NINETEEN], Key(f"{NINETEEN}+", stage="more", style="quiet")),
        "more": (*keys[NINETEEN:], back_key()),
    }
    return pad_html("total", stages | _confirm_stages(key, possible))


def _with_a_name(key: NumberKey, name: str, number: int) -> Key:
    return key(number)._replace(note=name)


def _more_points(key: NumberKey, least: int, stage: str) -> Stages:
    """Returns the keys for more points.

    A table may peg its hands as plain points, so a number that no hand makes is questioned here too.
    """

    def checked(number: int) -> Key:
        return _checked_key(number, key, back_key(), CRIB_TOTALS, stage)

    return number_stages(HAND_NUMBERS[least:], checked, [back_key()], stage) | _confirm_stages(
        key, CRIB_TOTALS, stage
    )


def _checked_key(
    number: int, key: NumberKey, nothing: Key, possible: Collection[int], prefix: str = ""
) -> Key:
    """Returns the number's key, or for an impossible total one that leads to a question."""
    if number == NINETEEN:
        return nothing._replace(
            label=str(number), note=_("nothing"), style=key(0).style, shortcut="", name=""
        )
    return (
        key(number)
        if number in possible
        else Key(str(number), style="over", stage=f"{prefix}really-{number}")
    )


def _confirm_stages(key: NumberKey, possible: Collection[int], prefix: str = "") -> Stages:
    def anyway(number: int) -> Key:
        note, label = _("No hand makes %(points)s.", points=number), _("%(points)s anyway", points=number)
        return key(number)._replace(label=label, note=note, name="")

    impossible = (number for number in HAND_NUMBERS if number != NINETEEN and number not in possible)
    return {f"{prefix}really-{number}": (anyway(number), back_key()) for number in impossible}
