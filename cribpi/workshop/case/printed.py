"""The laser's layers as three printed parts: a top, a floor for the strips, and a tub.

The top and the tub are parted at different seams, with screws between, and keys line each seam up. As it prints, a part's openings only ever widen upwards, but
for the skin, which bridges each hole.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from manifold3d import Manifold
from shapely import Polygon, box, union_all
from shapely.geometry.base import BaseGeometry

from cribpi.workshop.case import parts
from cribpi.workshop.case.layers import BED, Layer, room_for_controls, stack, trial_piece
from cribpi.workshop.case.plan import WALL, Plan
from cribpi.workshop.case.seams import five_lines, seams_of, staggered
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
_SCREW_HEAD, _SCREW_CORE, _THREAD = 6.4, 2.6, 3.3  # M3, countersunk; it cuts its own thread in the top
_BEHIND_THE_FACE = 1.0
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
        self.screw = _SCREWS_COME_IN * int((self.rim + _THREAD) / _SCREWS_COME_IN)
        top, base = (self._layers[name] for name in ("diffuser", "base"))
        cells = [grown(cell, 0.5) for cell in self._layers["baffle"].openings]
        self.seams = seams_of(plan, bed, union_all([self._obstacles(top), *cells]))
        self.tub_seams = [
            staggered(plan, seam, self._obstacles(base, but_for_openings=True)) for seam in self.seams
        ]
        _, back, _, front = plan.bay.bounds
        walls = (back - (WALL + _LEDGE) / 2, front + (WALL + _LEDGE) / 2)
        self.top_keys, self.wall_keys = (
            list(product(seams, walls)) for seams in (self.seams, self.tub_seams)
        )
        self.base_keys = list(product(self.tub_seams, (back + 5, front - 5)))
        spans = (sorted(pair) for pair in zip(self.seams, self.tub_seams, strict=True))
        unscrewed = [(a + b) / 2 for a, b in spans if not any(a < x < b for x, _ in plan.screws)]
        self.screws = [*plan.screws, *product(unscrewed, (back - WALL / 2, front + WALL / 2))]

    def pieces(self) -> Iterator[Piece]:
        left, back, right, front = self.plan.outline.bounds
        for name, whole, seams in (
            ("top", self._top(), self.seams),
            ("floor", self._floor(), self.seams),
            ("tub", self._tub(), self.tub_seams),
        ):
            for number, (start, end) in enumerate(pairwise([left - 1, *seams, right + 1]), 1):
                length = slab(box(start, back - 1, end, front + 1), -1, self.height + 1)
                yield Piece(f"{name}-{number}", whole ^ length, name == "top")
        if keys := len(self.top_keys + self.wall_keys + self.base_keys):
            yield Piece("key", slab(key_shape((0, 0)), 0, _KEY[2] - 0.2), copies=keys)
        yield Piece("test-piece", self._trial(), face_down=True)

    def _fixings(self, keys: Sequence[XY], screws: Sequence[XY]) -> list[Manifold]:
        """Returns what is hollowed out of the top's underside for these keys and screws."""
        pilots = (
            cone(centre, self.rim - 1, self.height - _BEHIND_THE_FACE, _SCREW_CORE, _SCREW_CORE)
            for centre in screws
        )
        return [slab(_pockets(keys), self.rim - 1, self.rim + _KEY[2]), *pilots]

    def _top(self) -> Manifold:
        plan, layers = self.plan, self._layers
        openings = [_cuts(layers[name], "screw", "nut") for name in ("face", "diffuser", "baffle", "bed")]
        openings[1] = _cuts(layers["face"], "screw", "hole")  # the face alone would be too thin a frame
        marks = [mark.shape for mark in layers["face"].engraved if mark.meaning != "five"]
        top = self._lit_part(plan.outline, openings, marks, self._lines())
        nuts = union_all([drill.shape for drill in room_for_controls(plan)])
        hollows = [
            slab(nuts, self.rim - 1, self.height - _BUTTON_PANEL),
            *self._fixings(self.top_keys, self.screws),
        ]
        return top - together(hollows) + self._tongue()

    def _lit_part(
        self,
        outline: Polygon,
        openings: Sequence[BaseGeometry],
        marks: Sequence[BaseGeometry],
        lines: BaseGeometry,
    ) -> Manifold:
        """Returns the part over the LEDs.

        `openings` are those of the face, the skin, the baffle and the bed. A mark goes through the face, and shows the skin.
        """
        options = self.plan.options
        face, *below = openings
        engraved = union_all([face, lines, *(mark.buffer(_BOLDER, quad_segs=2) for mark in marks)])
        hollows, depth = [slab(engraved, self.height - options.face, self.height + 1)], options.face
        for opening, thickness in zip(below, (options.diffuser, options.thickness, BED), strict=True):
            hollows.append(slab(opening, self.rim - 1, self.height - depth))
            depth += thickness
        return slab(outline, self.rim, self.height) - together(hollows)

    def _lines(self) -> BaseGeometry:
        """Returns lines right across the face between the fives, so that a seam is one line among others."""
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
        """Returns the floor. A shallow bed shows where each strip goes."""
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
            slab(_cuts(self._layers["base"], "screw"), -1, self.rim + 1),
            slab(_pockets(self.wall_keys), self.rim - _KEY[2], self.rim + 1),
            slab(_pockets(self.base_keys), SHEET - _KEY[2] + 0.2, SHEET + 1),
            slab(rectangle((x, back), plan.options.socket_hole, 2 * WALL), self._socket_height, self.rim + 1),
            bore((x, back), self._socket_height, plan.options.socket_hole, 2 * WALL),
        ]
        for centre in self.screws:
            hollows += [
                cone(centre, -1, head, _SCREW_HEAD, _SCREW_HEAD),
                cone(centre, head, head + 2, _SCREW_HEAD, _SCREW_HEAD - 4),
                cone(centre, -1, self.rim + 1, parts.SCREW_HOLE, parts.SCREW_HOLE),
            ]
        return slab(plan.outline, 0, self.rim) - together(hollows)

    @property
    def _socket_height(self) -> float:
        return SHEET + self.plan.options.depth / 2

    def _tongue(self) -> Manifold:
        """Returns the piece that closes the slot into which the socket drops with its wires on."""
        x, back, hole = self.plan.socket.centre[0], self.plan.outline.bounds[1], self.plan.options.socket_hole
        shape = box(x - hole / 2 + FIT, back, x + hole / 2 - FIT, back + _SOCKET_PANEL)
        return slab(shape, self._socket_height + hole / 2 + FIT, self.rim + 1)

    def _trial(self) -> Manifold:
        face, _, baffle = trial_piece(self.plan)
        slot = rectangle(middle(face.outline), 1000, self.plan.strip_width + 2 * parts.PLAY)
        openings = [_cuts(face), Polygon(), _cuts(baffle), slot]
        x, beside = middle(face.outline)[0], face.outline.bounds[3] - 3.2
        piece = self._lit_part(face.outline, openings, [mark.shape for mark in face.engraved], Polygon())
        return piece - together(self._fixings([(x, -beside)], [(x - 15, beside)]))

    def _obstacles(self, layer: Layer, but_for_openings: bool = False) -> BaseGeometry:
        """Returns what a seam through this layer, and its keys, must keep clear of."""
        beside_keys = [*(disc(centre, _SCREW_HEAD) for centre in self.plan.screws), self.plan.socket.shape]
        near = [*(drill.shape for drill in layer.drills), *(() if but_for_openings else layer.openings)]
        return union_all(
            [*(grown(each, _KEY[0] / 2 + 2) for each in beside_keys), *(grown(each, 2) for each in near)]
        )


def key_shape(centre: XY) -> Polygon:
    """Returns the bow tie that joins two lengths."""
    (x, y), (length, width, _) = centre, _KEY
    half = [(-length / 2, width / 2), (0, width / 5), (length / 2, width / 2)]
    return Polygon([(x + side * along, y + side * across) for side in (1, -1) for along, across in half])


def _pockets(centres: Sequence[XY]) -> BaseGeometry:
    return union_all([grown(key_shape(centre), FIT / 2) for centre in centres])


def _cuts(layer: Layer, *but_for: str) -> BaseGeometry:
    return union_all([*(drill.shape for drill in layer.drills if drill.use not in but_for), *layer.openings])
