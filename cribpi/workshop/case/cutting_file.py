"""A layer as an SVG or a DXF for a laser cutter, in which a unit is a millimetre."""

from pathlib import Path

from shapely import affinity
from shapely.geometry.base import BaseGeometry

from cribpi.workshop.case.layers import Layer
from cribpi.workshop.case.shapes import grown, rings_of

CUT = "#ff0000"
ENGRAVE = "#000000"
HAIRLINE = 0.02  # some cutters engrave a wider line
_BORDER = 2.0


def cutting_file(layer: Layer, kerf: float) -> str:
    """Returns a layer as SVG. Each cut runs half a kerf into the waste.

    The outline comes last, as a piece may shift once it is free.
    """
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
            f'</g><g id="cut" fill="none" stroke="{CUT}" stroke-width="{HAIRLINE}">',
            *(
                f'<circle class="{use}" cx="{x + dx:.3f}" cy="{y + dy:.3f}" r="{(diameter - kerf) / 2:.3f}"/>'
                for use, x, y, diameter in layer.drills
            ),
            *(path("opening", grown(opening, -kerf / 2)) for opening in layer.openings),
            path("outline", grown(layer.outline, kerf / 2)),
            "</g></svg>\n",
        ]
    )


def write_dxf(path: Path, layer: Layer, kerf: float) -> None:
    """Writes the same lines as DXF, on the layers ENGRAVE and CUT. Its y runs upwards."""
    from ezdxf import units
    from ezdxf.filemanagement import new

    drawing = new("R2000", units=units.MM)
    sheet = drawing.modelspace()

    def trace(shape: BaseGeometry, name: str) -> None:
        for ring in rings_of(shape):
            sheet.add_lwpolyline([(x, -y) for x, y in ring], close=True, dxfattribs={"layer": name})

    drawing.layers.add("ENGRAVE", color=7)
    drawing.layers.add("CUT", color=1)
    for mark in layer.engraved:
        trace(mark.shape, "ENGRAVE")
    for _, x, y, diameter in layer.drills:
        sheet.add_circle((x, -y), (diameter - kerf) / 2, dxfattribs={"layer": "CUT"})
    for shape in (*(grown(opening, -kerf / 2) for opening in layer.openings), grown(layer.outline, kerf / 2)):
        trace(shape, "CUT")
    drawing.saveas(path)


def path_data(shape: BaseGeometry, decimals: int = 3) -> str:
    return "".join(
        "M" + " ".join(f"{x:.{decimals}f},{y:.{decimals}f}" for x, y in ring) + "Z"
        for ring in rings_of(shape)
    )
