"""A layer as an SVG for a laser cutter, in which a unit is a millimetre."""

from shapely import affinity
from shapely.geometry.base import BaseGeometry

from cribpi.workshop.case.layers import Layer
from cribpi.workshop.case.shapes import grown, pieces

CUT = "#ff0000"
ENGRAVE = "#000000"
_BORDER = 2.0


def cutting_file(layer: Layer, kerf: float) -> str:
    """Each cut runs half a kerf into the waste. The outline comes last, as a piece may shift once it is free."""
    left, top, right, bottom = layer.outline.bounds
    dx, dy = _BORDER - left, _BORDER - top
    width, height = (f"{size + 2 * _BORDER:.3f}" for size in (right - left, bottom - top))

    def path(use: str, shape: BaseGeometry) -> str:
        return f'<path class="{use}" d="{path_data(affinity.translate(shape, dx, dy))}"/>'

    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">',
            f"<title>cribpi {layer.name}: cut {layer.copies} from {layer.thickness:g} mm {layer.material}. "
            f"A kerf of {kerf:g} mm is allowed for.</title>",
            f'<g id="engrave" fill="{ENGRAVE}" fill-rule="evenodd" stroke="none">',
            *(path("mark", mark.shape) for mark in layer.engraved),
            f'</g><g id="cut" fill="none" stroke="{CUT}" stroke-width="0.1">',
            *(
                f'<circle class="{use}" cx="{x + dx:.3f}" cy="{y + dy:.3f}" r="{(diameter - kerf) / 2:.3f}"/>'
                for use, x, y, diameter in layer.drills
            ),
            *(path("opening", grown(opening, -kerf / 2)) for opening in layer.openings),
            path("outline", grown(layer.outline, kerf / 2)),
            "</g></svg>\n",
        ]
    )


def path_data(shape: BaseGeometry, decimals: int = 3) -> str:
    rings = (ring for piece in pieces(shape) for ring in (piece.exterior, *piece.interiors))
    return "".join(
        "M" + " ".join(f"{x:.{decimals}f},{y:.{decimals}f}" for x, y in ring.coords[:-1]) + "Z"
        for ring in rings
    )
