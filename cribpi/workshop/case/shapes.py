"""Plain shapes, as shapely polygons."""

from collections.abc import Iterable
from typing import NamedTuple

import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

XY = tuple[float, float]


class Drill(NamedTuple):
    """A round hole, kept apart from other openings so that it reaches the cutter as a true circle."""

    use: str
    x: float
    y: float
    diameter: float

    @property
    def shape(self) -> Polygon:
        return disc((self.x, self.y), self.diameter)


def disc(centre: XY, diameter: float) -> Polygon:
    return Point(centre).buffer(diameter / 2, quad_segs=8)


def rectangle(centre: XY, length: float, width: float) -> Polygon:
    x, y = centre
    return shapely.box(x - length / 2, y - width / 2, x + length / 2, y + width / 2)


def bar(start: XY, end: XY, width: float) -> Polygon:
    return LineString([start, end]).buffer(width / 2, cap_style="flat")


def arrowhead(centre: XY, heading: XY, size: float) -> Polygon:
    across = (-heading[1], heading[0])
    tail = step(centre, heading, -size / 2)
    return Polygon(
        [step(centre, heading, size / 2), step(tail, across, size / 2), step(tail, across, -size / 2)]
    )


def step(start: XY, heading: XY, distance: float) -> XY:
    return start[0] + heading[0] * distance, start[1] + heading[1] * distance


def middle(shape: BaseGeometry) -> XY:
    left, top, right, bottom = shape.bounds
    return (left + right) / 2, (top + bottom) / 2


def grown(shape: BaseGeometry, by: float) -> Polygon:
    """Returns the shape grown, with its corners still sharp. A negative distance shrinks it."""
    return shape.buffer(by, join_style="mitre")


def rounded(shape: Polygon, radius: float) -> Polygon:
    return shape.buffer(-radius).buffer(radius, quad_segs=12)


def pieces(shape: BaseGeometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and not part.is_empty]


def rings_of(shape: BaseGeometry) -> list[list[XY]]:
    rings = (ring for piece in pieces(shape) for ring in (piece.exterior, *piece.interiors))
    return [[(x, y) for x, y in ring.coords[:-1]] for ring in rings]


def merged(openings: Iterable[Polygon], thinnest_rib: float) -> list[Polygon]:
    """Joins openings that would leave a thinner rib than this between them."""
    swollen = shapely.union_all([grown(opening, thinnest_rib / 2) for opening in openings])
    return pieces(grown(swollen, -thinnest_rib / 2).simplify(0.001))
