"""What is engraved on the face. Marks are made in order of importance, and one with no room is left out."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import copysign, dist
from typing import NamedTuple
from unicodedata import normalize

from shapely import Polygon, STRtree, affinity, dwithin
from shapely.geometry.base import BaseGeometry

from cribpi.board import markings
from cribpi.board.layout import Hole, Lane, lap_of
from cribpi.workshop.case import CaseError, parts
from cribpi.workshop.case.lettering import lettering
from cribpi.workshop.case.plan import INSCRIPTION_BAND, Plan
from cribpi.workshop.case.shapes import XY, arrowhead, bar, disc, middle, step

_CLEAR = 0.3  # around every mark
_LINE = 0.35
_TARGET = 121
_INSCRIPTION_HEIGHTS, _LONGEST_INSCRIPTION = (6, 5, 4, 3), 200


class Engraved(NamedTuple):
    meaning: str
    shape: BaseGeometry


Choices = list[Engraved]  # the places where one mark may go, best first


def hole_diameter(pitch: float) -> float:
    return min(4.5, pitch * 0.48)


def face_marks(plan: Plan, openings: list[Polygon]) -> list[Engraved]:
    cuts = STRtree(openings)
    marks = [_inscription(plan)] if plan.options.inscription.strip() else []

    def has_room(mark: Engraved) -> bool:
        return (
            plan.outline.contains(mark.shape)
            and not cuts.query(mark.shape, "dwithin", _CLEAR).size
            and not dwithin(mark.shape.envelope, [other.shape.envelope for other in marks], _CLEAR).any()
        )

    for choices in _wanted(plan):
        if chosen := next(filter(has_room, choices), None):
            marks.append(chosen)
    return marks


def _inscription(plan: Plan) -> Engraved:
    """Returns the inscription, in a band of its own along the front. A long one is made smaller."""
    text, (left, _, right, front) = (
        " ".join(normalize("NFC", plan.options.inscription).split()),
        plan.bay.bounds,
    )
    if len(text) <= _LONGEST_INSCRIPTION:
        for height in _INSCRIPTION_HEIGHTS:
            words = lettering(text, ((left + right) / 2, front - 0.4 * INSCRIPTION_BAND), height)
            if words.bounds[0] >= left:
                return Engraved("inscription", words)
    raise CaseError("The inscription is too long for this case. Shorten it.")


def _wanted(plan: Plan) -> Iterator[Choices]:
    for kind in (_numbers, _skunk_lines, _game_hole, _fives, _arrows, _second_lap):
        for lane in plan.layout.lanes:
            yield from kind(plan, lane)
    for number, lane in enumerate(plan.layout.lanes, 1):
        yield _start(plan, lane, f"Start {number}")
    for label, (x, y) in zip(plan.options.buttons, plan.buttons, strict=True):
        if label:
            yield _words(label, [(x, y + parts.BUTTON_NUT / 2 + 2.5)], 3)
    for label, (x, y) in zip(plan.options.dials, plan.dials, strict=True):
        beside = parts.DIAL_KNOB / 2 + 9
        words = lettering(label, (x - beside, y), 3)
        is_at_the_back = y < middle(plan.bay)[1]  # so its player reads it from the other side
        yield [Engraved(label, affinity.rotate(words, 180) if is_at_the_back else words)]


def _numbers(plan: Plan, lane: Lane, added: int = 0) -> Iterator[Choices]:
    """Yields the holes' numbers. Those of a second lap stand beyond the first's."""
    height = _text_height(plan)
    beside_hole = hole_diameter(plan.pitch) / 2 + 0.7 + height / 2 + (height + 0.9) * bool(added)
    for mark in markings.numbers(plan.layout, lane, 0.5):
        hole = lane[int(mark.text) - 1]
        x, y = _at(plan, hole)
        away = copysign(beside_hole, mark.y - hole.y)
        yield _words(str(int(mark.text) + added), [(x, y + away), (x, y - away)], height)


def _second_lap(plan: Plan, lane: Lane) -> Iterator[Choices]:
    if lap_of(lane) < _TARGET - 1:
        yield from _numbers(plan, lane, lap_of(lane))


def _skunk_lines(plan: Plan, lane: Lane) -> Iterator[Choices]:
    height, reach = _text_height(plan), hole_diameter(plan.pitch) * 0.7
    for mark in markings.skunk_lines(lane, _TARGET):
        x, y = mark.x * plan.pitch, mark.y * plan.pitch
        yield [Engraved("skunk line", bar((x, y - reach), (x, y + reach), 2.5 * _LINE))]
        aside, past_end = 1.5 + height * 0.4 * len(mark.text), reach + 0.7 + height / 2
        yield _words(
            mark.text, [(x + aside, y), (x - aside, y), (x, y - past_end), (x, y + past_end)], height
        )


def _game_hole(plan: Plan, lane: Lane) -> Iterator[Choices]:
    if len(lane) > lap_of(lane):
        centre, inside = _at(plan, lane[-1]), hole_diameter(plan.pitch) + 3 * _CLEAR
        yield [Engraved("game hole", disc(centre, inside + 2 * _LINE).difference(disc(centre, inside)))]


def _fives(plan: Plan, lane: Lane) -> Iterator[Choices]:
    reach = hole_diameter(plan.pitch) / 2
    for fourth, fifth, sixth in zip(lane[3::5], lane[4::5], lane[5 : lap_of(lane) : 5], strict=False):
        centre, heading = _between(plan, fifth, sixth)
        turns_here = dist(heading, _between(plan, fourth, fifth)[1]) > 0.5
        if not turns_here:
            across = -heading[1], heading[0]
            yield [Engraved("five", bar(step(centre, across, -reach), step(centre, across, reach), _LINE))]


def _arrows(plan: Plan, lane: Lane) -> Iterator[Choices]:
    """Yields an arrow after the second hole of every fifteen, so that each row has some."""
    size = min(2.4, (plan.pitch - hole_diameter(plan.pitch)) / 2)
    for one, other in list(pairwise(lane))[1::15]:
        yield [Engraved("direction", arrowhead(*_between(plan, one, other), size))]


def _start(plan: Plan, lane: Lane, label: str) -> Choices:
    _, heading = _between(plan, lane[0], lane[1])
    return _words(label, [step(_at(plan, lane[0]), heading, -back) for back in (11, 14, 18)], 3)


def _words(text: str, centres: Iterable[XY], height: float) -> Choices:
    return [Engraved(text, lettering(text, centre, height)) for centre in centres]


def _text_height(plan: Plan) -> float:
    return min(3.0, max(2.2, plan.pitch * 0.26))


def _at(plan: Plan, hole: Hole) -> XY:
    return hole.x * plan.pitch, hole.y * plan.pitch


def _between(plan: Plan, one: Hole, other: Hole) -> tuple[XY, XY]:
    """Returns the point halfway from one hole to the other, and the heading."""
    start, end = _at(plan, one), _at(plan, other)
    length = dist(start, end)
    heading = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    return step(start, heading, length / 2), heading
