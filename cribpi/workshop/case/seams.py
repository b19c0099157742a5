"""Where a case that is longer than the printer's bed is parted."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from shapely import LineString
from shapely.geometry.base import BaseGeometry

from cribpi.board import markings
from cribpi.workshop.case import CaseError
from cribpi.workshop.case.plan import Plan

MARGIN = 10.0  # of the bed that is left free, for a skirt
MOST_LENGTHS = 8
STAGGERS = [side * mm for mm in range(20, 33) for side in (1, -1)]  # from a seam of the top to the tub's


def five_lines(plan: Plan) -> list[float]:
    return [x * plan.pitch for x in markings.gaps_between_fives(plan.layout)]


def seams_of(plan: Plan, bed: float, obstacles: BaseGeometry) -> list[float]:
    """Returns the x of each seam: as few as can be, and if possible on the lines between fives, where a seam looks like the rest."""
    left, back, right, front = plan.outline.bounds
    room = bed - MARGIN
    if front - back > room:
        raise CaseError(
            f"This case is {front - back:.0f} mm wide, so it needs a bed of {ceil(front - back + MARGIN)} mm or more."
        )
    room -= max(STAGGERS) * (right - left > room)
    between_holes = sorted({(hole.x + 0.5) * plan.pitch for hole in plan.layout.holes})
    fewest = ceil((right - left) / room)
    for lengths in range(fewest, MOST_LENGTHS + 1):
        for places in (five_lines(plan), between_holes):
            clear = [x for x in places if not LineString([(x, back), (x, front)]).intersects(obstacles)]
            seams = _evenly(left, right, lengths, clear)
            if all(0 < end - start <= room for start, end in pairwise([left, *seams, right])):
                return seams
    raise CaseError(f"This case cannot be parted to fit a bed of {bed:g} mm. Use a larger bed, or a laser.")


def staggered(plan: Plan, seam: float, obstacles: BaseGeometry) -> float:
    """Returns the tub's seam, far enough from the top's for screws between them to clamp the two lengths together."""
    _, back, _, front = plan.outline.bounds
    for x in (seam + stagger for stagger in STAGGERS):
        if not LineString([(x, back), (x, front)]).intersects(obstacles):
            return x
    raise CaseError("The tub has no room for a seam. Try another size of bed.")


def _evenly(left: float, right: float, lengths: int, places: Sequence[float]) -> list[float]:
    ideal = (left + (right - left) * n / lengths for n in range(1, lengths))
    return [min(places, key=lambda x: abs(x - wanted), default=left) for wanted in ideal]
