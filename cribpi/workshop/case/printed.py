"""The laser's layers as three printed parts: a top, a floor for the strips, and a tub.

Each is parted at the same seams and held together by keys. As it prints, a part's openings only ever widen upwards, but
for the skin, which bridges each hole.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from manifold3d import Manifold
from shapely import Polygon, box, union_all
from shapely.geometry.base import BaseGeometry

from cribpi.workshop.case import parts
from cribpi.workshop.case.layers import BED, Layer, stack, trial_piece
from cribpi.workshop.case.plan import WALL, Plan
from cribpi.workshop.case.seams import five_lines, seams_of
from cribpi.workshop.case.shapes import XY, disc, grown, middle, pieces, rectangle
from cribpi.workshop.case.solids import bore, cone, on_the_bed, slab, together

SHEET = 2.4  # the floor, and the tub's base
FIT = 0.15  # on each side of a part that lies in another
_LEDGE = 3.0  # of the tub's wall, on which the floor lies
_LINE = 0.7
_BOLDER = 0.12  # so that the first layer does not close a letter up
_BUTTON_PANEL = 2.0
_SOCKET_PANEL = 2.4
_KEY = (14.0, 5.0, 2.0)
_SCREW_HEAD, _SCREW_CORE, _THREAD = 6.4, 2.6, 4.0  # M3, countersunk; it cuts its own thread in the top
_SCREWS_COME_IN = 5


class Piece(NamedTuple):
    name: str
    solid: Manifold  # where it is in the finished case
    face_down: bool = False
    copies: int = 1

    @property
    def printing(self) -> Manifold:
        return on_the_bed(self.solid, self.face_down)


class PrintedCase:
    def __init__(self, plan: Plan, bed: float) -> None:
        self.plan, self._layers = plan, {layer.name: layer for layer in stack(plan)}
        self.rim = 2 * SHEET + plan.options.depth
        self.height = self.rim + BED + plan.options.thickness + plan.options.diffuser + plan.options.face
        self.screw = _SCREWS_COME_IN * int((self.rim + _THREAD + 0.3) / _SCREWS_COME_IN)
        self.seams = seams_of(plan, bed, self._obstacles())
        walls = (
            plan.bay.bounds[1] - _LEDGE - (WALL - _LEDGE) / 2,
            plan.bay.bounds[3] + _LEDGE + (WALL - _LEDGE) / 2,
        )
        self.wall_keys = [(x, y) for x in self.seams for y in walls]
        self.base_keys = [
            (x, y) for x in self.seams for y in (plan.bay.bounds[1] + 5, plan.bay.bounds[3] - 5)
        ]

    def pieces(self) -> Iterator[Piece]:
        left, back, right, front = self.plan.outline.bounds
        for name, whole in (("top", self._top()), ("floor", self._floor()), ("tub", self._tub())):
            for number, (start, end) in enumerate(pairwise([left - 1, *self.seams, right + 1]), 1):
                length = slab(box(start, back - 1, end, front + 1), -1, self.height + 1)
                yield Piece(f"{name}-{number}", whole ^ length, name == "top")
        if self.seams:
            yield Piece(
                "key",
                slab(key_shape((0, 0)), 0, _KEY[2] - 0.2),
                copies=2 * len(self.wall_keys) + len(self.base_keys),
            )
        yield Piece("test-piece", self._trial(), face_down=True)

    def _top(self) -> Manifold:
        plan, layers = self.plan, self._layers
        openings = [_cuts(layers[name], "screw", "nut") for name in ("face", "diffuser", "baffle", "bed")]
        openings[1] = _cuts(layers["face"], "screw", "hole")  # the face alone would be too thin a frame
        marks = [mark.shape for mark in layers["face"].engraved if mark.meaning != "five"]
        top = self._lit_part(plan.outline, openings, marks, self._lines())
        nuts = union_all([disc(centre, parts.BUTTON_NUT) for centre in plan.buttons])
        hollows = [
            slab(nuts, self.rim - 1, self.height - _BUTTON_PANEL),
            slab(_pockets(self.wall_keys), self.rim - 1, self.rim + _KEY[2]),
        ]
        hollows += [
            cone(centre, self.rim - 1, self.rim + _THREAD + 0.3, _SCREW_CORE, _SCREW_CORE)
            for centre in plan.screws
        ]
        return top - together(hollows) + self._tongue()

    def _lit_part(
        self,
        outline: Polygon,
        openings: Sequence[BaseGeometry],
        marks: Sequence[BaseGeometry],
        lines: BaseGeometry,
    ) -> Manifold:
        """`openings` are those of the face, the skin, the baffle and the bed. A mark goes through the face, and shows the skin."""
        options = self.plan.options
        face, *below = openings
        engraved = union_all([face, lines, *(mark.buffer(_BOLDER, quad_segs=2) for mark in marks)])
        hollows, depth = [slab(engraved, self.height - options.face, self.height + 1)], options.face
        for opening, thickness in zip(below, (options.diffuser, options.thickness, BED), strict=True):
            hollows.append(slab(opening, self.rim - 1, self.height - depth))
            depth += thickness
        return slab(outline, self.rim, self.height) - together(hollows)

    def _lines(self) -> BaseGeometry:
        """Right across the face between the fives, so that a seam is one line among others."""
        _, back, _, front = self.plan.outline.bounds
        lines = union_all(
            [box(x - _LINE / 2, back - 1, x + _LINE / 2, front + 1) for x in five_lines(self.plan)]
        )
        face = self._layers["face"]
        marks = (mark.shape.envelope for mark in face.engraved if mark.meaning not in ("five", "direction"))
        clear = lines.difference(
            union_all([_cuts(face, "screw", "hole").buffer(3), *(grown(mark, 0.8) for mark in marks)])
        )
        return union_all([line for line in pieces(clear) if line.length > 10])

    def _floor(self) -> Manifold:
        """A shallow bed shows where each strip goes."""
        floor, outline = self._layers["floor"], grown(self.plan.bay, _LEDGE - FIT)
        beds = union_all([grown(carrier.shape, FIT) for carrier in self.plan.carriers])
        arrows = union_all([mark.shape.buffer(_BOLDER, quad_segs=2) for mark in floor.engraved])
        sheet = slab(outline.difference(_cuts(floor, "screw")), self.rim - SHEET, self.rim)
        return sheet - slab(beds, self.rim - 0.2, self.rim + 1) - slab(arrows, self.rim - 0.6, self.rim + 1)

    def _tub(self) -> Manifold:
        plan, head = self.plan, self.rim + _THREAD - self.screw
        back, (x, _) = plan.outline.bounds[1], plan.socket.centre
        behind_the_socket = box(
            x - parts.SOCKET.length / 2 - 1,
            back + _SOCKET_PANEL,
            x + parts.SOCKET.length / 2 + 1,
            back + WALL + 1,
        )
        hollows = [
            slab(plan.bay.union(behind_the_socket), SHEET, self.rim + 1),
            slab(grown(plan.bay, _LEDGE), self.rim - SHEET, self.rim + 1),
            slab(_cuts(self._layers["base"]), -1, self.rim + 1),
            slab(_pockets(self.wall_keys), self.rim - _KEY[2], self.rim + 1),
            slab(_pockets(self.base_keys), SHEET - _KEY[2] + 0.2, SHEET + 1),
            slab(rectangle((x, back), plan.options.socket_hole, 2 * WALL), self._socket_height, self.rim + 1),
            bore((x, back), self._socket_height, plan.options.socket_hole, 2 * WALL),
        ]
        for centre in plan.screws:
            sunk = max(head, 0)
            hollows += [
                cone(centre, -1, sunk, _SCREW_HEAD, _SCREW_HEAD),
                cone(centre, sunk, sunk + 2, _SCREW_HEAD, _SCREW_HEAD - 4),
            ]
        return slab(plan.outline, 0, self.rim) - together(hollows)

    @property
    def _socket_height(self) -> float:
        return SHEET + self.plan.options.depth / 2

    def _tongue(self) -> Manifold:
        """The socket drops into a slot with its wires on, and this closes the slot."""
        x, back, hole = self.plan.socket.centre[0], self.plan.outline.bounds[1], self.plan.options.socket_hole
        shape = box(x - hole / 2 + FIT, back, x + hole / 2 - FIT, back + _SOCKET_PANEL)
        return slab(shape, self._socket_height + hole / 2 + FIT, self.rim + 1)

    def _trial(self) -> Manifold:
        face, _, baffle = trial_piece(self.plan)
        slot = rectangle(middle(face.outline), 1000, self.plan.strip_width + 2 * parts.PLAY)
        openings = [_cuts(face), Polygon(), _cuts(baffle), slot]
        return self._lit_part(face.outline, openings, [mark.shape for mark in face.engraved], Polygon())

    def _obstacles(self) -> BaseGeometry:
        """What a seam and its keys must keep clear of."""
        plan, layers = self.plan, self._layers
        beside_keys = [disc(centre, _SCREW_HEAD) for centre in plan.screws] + [plan.socket.shape]
        near = [
            *(drill.shape for drill in (*layers["diffuser"].drills, *layers["base"].drills)),
            *layers["diffuser"].openings,
        ]
        cells = layers["baffle"].openings
        return union_all(
            [
                *(grown(each, _KEY[0] / 2 + 2) for each in beside_keys),
                *(grown(each, 2) for each in near),
                *(grown(each, 0.5) for each in cells),
            ]
        )


def key_shape(centre: XY) -> Polygon:
    """A bow tie."""
    (x, y), (length, width, _) = centre, _KEY
    half = [(-length / 2, width / 2), (0, width / 5), (length / 2, width / 2)]
    return Polygon([(x + side * along, y + side * across) for side in (1, -1) for along, across in half])


def _pockets(centres: Sequence[XY]) -> BaseGeometry:
    return union_all([grown(key_shape(centre), FIT / 2) for centre in centres])


def _cuts(layer: Layer, *but_for: str) -> BaseGeometry:
    return union_all([*(drill.shape for drill in layer.drills if drill.use not in but_for), *layer.openings])
