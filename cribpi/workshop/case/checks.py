"""Refuses a case that would come off the cutter broken, since anyone can write a layout."""

from collections.abc import Iterable

from shapely import STRtree, shortest_line
from shapely.geometry.base import BaseGeometry

from cribpi.workshop.case import CaseError
from cribpi.workshop.case.layers import Layer
from cribpi.workshop.case.plan import THINNEST_WALL, Plan
from cribpi.workshop.case.shapes import middle

_ROUNDING = 1e-6


def check_case(plan: Plan, layers: Iterable[Layer]) -> None:
    for placed in (plan.socket, *plan.on_the_base):
        if placed.part.height > plan.bay_height:
            raise CaseError(
                f"The space inside would be {plan.bay_height:g} mm deep, and “{placed.part.name}” needs "
                f"{placed.part.height:g} mm. Use a larger depth."
            )
    for layer in layers:
        _check_layer(layer)


def _check_layer(layer: Layer) -> None:
    cuts = layer.cuts
    for cut in cuts:
        if cut.interiors:
            raise _flaw(layer, "a loose piece", cut.interiors[0])
        if not layer.outline.contains(cut) or cut.distance(layer.outline.boundary) < THINNEST_WALL:
            raise _flaw(layer, "a cut too near its edge", cut)
    for one, other in STRtree(cuts).query(cuts, "dwithin", THINNEST_WALL - _ROUNDING).T:
        if one != other:
            wall = shortest_line(cuts[one], cuts[other])
            raise _flaw(layer, f"a wall thinner than {THINNEST_WALL:g} mm", wall)


def _flaw(layer: Layer, what: str, where: BaseGeometry) -> CaseError:
    (x, y), (left, top, _, _) = middle(where), layer.outline.bounds
    return CaseError(
        f"The {layer.name} would have {what}, {x - left:.0f} mm from the left and {y - top:.0f} mm from the back. "
        "Move the layout’s rows apart, or use a larger pitch."
    )
