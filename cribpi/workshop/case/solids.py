"""Solids from the plan's flat shapes. Here z is up and y is away from you, as a slicer has them."""

import struct

from manifold3d import CrossSection, Manifold, OpType
from shapely.geometry.base import BaseGeometry

from cribpi.workshop.case.shapes import XY, rings_of

ROUND = 32  # sides of a circle


def slab(shape: BaseGeometry, bottom: float, top: float) -> Manifold:
    rings = [[(round(x, 3), -round(y, 3)) for x, y in ring] for ring in rings_of(shape)]
    return CrossSection.even_odd(rings).extrude(top - bottom).translate((0, 0, bottom))


def cone(centre: XY, bottom: float, top: float, below: float, above: float) -> Manifold:
    """Returns a cone whose diameters are `below` and `above`."""
    return Manifold.cylinder(top - bottom, below / 2, above / 2, ROUND).translate(
        (centre[0], -centre[1], bottom)
    )


def bore(centre: XY, height: float, diameter: float, length: float) -> Manifold:
    """Returns a cylinder that lies from the back to the front."""
    lying = Manifold.cylinder(length, diameter / 2, diameter / 2, ROUND, True).rotate((90, 0, 0))
    return lying.translate((centre[0], -centre[1], height))


def together(solids: list[Manifold]) -> Manifold:
    return Manifold.batch_boolean(solids, OpType.Add)


def on_the_bed(solid: Manifold, face_down: bool) -> Manifold:
    solid = solid.rotate((180, 0, 0)) if face_down else solid
    left, front, bottom, *_ = solid.bounding_box()
    return solid.translate((-left, -front, -bottom))


def stl(solid: Manifold) -> bytes:
    """Returns binary STL. A slicer takes each triangle's side from the order of its corners."""
    mesh = solid.to_mesh()
    corners = mesh.vert_properties[:, :3][mesh.tri_verts].reshape(-1, 9).tolist()
    triangles = (struct.pack("<12x9f2x", *each) for each in corners)
    return struct.pack("<80sI", b"cribpi, in mm", len(corners)) + b"".join(triangles)
