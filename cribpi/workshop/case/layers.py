"""The sheets of the case from top to bottom, as they should measure once cut."""

from collections.abc import Sequence
from itertools import product
from math import atan2
from typing import NamedTuple

from shapely import Polygon, affinity, box, union_all
from shapely.geometry.base import BaseGeometry

from cribpi.workshop.case import parts
from cribpi.workshop.case.carriers import Carrier
from cribpi.workshop.case.face_marks import Engraved, face_marks, hole_diameter
from cribpi.workshop.case.lettering import lettering
from cribpi.workshop.case.plan import CELL, SOCKET_LIP, PlacedPart, Plan
from cribpi.workshop.case.shapes import (
    Drill,
    arrowhead,
    grown,
    merged,
    middle,
    pieces,
    rectangle,
    rounded,
    step,
)

# Thicker than a strip with its capacitors and thinner than one with its LEDs, so that each LED stands in its cell.
BED = 1.5
_THINNEST_RIB = 3.0  # a long one snaps more easily than the short wall of a cell
_ROWS_APART = 25.0  # at most, for their wells to be one
TEST_LEDS = 5
_SOCKET_GAP = 24.0  # in the back wall
_GROOVE = 4.0  # on each side of that gap, for the socket's plate
_GROOVE_PLAY = 0.1
_VENT = (2.5, 18.0)
_VENTS_APART = 6.0


class Layer(NamedTuple):
    name: str
    material: str
    thickness: float
    outline: Polygon
    drills: Sequence[Drill]
    openings: Sequence[Polygon] = ()
    engraved: Sequence[Engraved] = ()
    copies: int = 1

    @property
    def cuts(self) -> list[Polygon]:
        return [*(drill.shape for drill in self.drills), *self.openings]

    @property
    def solid(self) -> BaseGeometry:
        return self.outline.difference(union_all(self.cuts))


def stack(plan: Plan) -> list[Layer]:
    return [make(plan) for make in (_face, _diffuser, _baffle, _bed, _floor, _spacer, _base)]


def socket_plate(plan: Plan) -> Layer:
    """Returns the socket's plate.

    It stands upright in the spacers' grooves, because a socket cannot be fixed in the edge of a stack.
    """
    outline = rectangle((0, 0), _SOCKET_GAP + 2 * _GROOVE, plan.bay_height - 2 * _GROOVE_PLAY)
    hole = Drill("socket", 0, 0, plan.options.socket_hole)
    return Layer("socket-plate", "plywood", plan.options.thickness, outline, [hole])


def trial_piece(plan: Plan) -> list[Layer]:
    """Returns the face, the diffuser and the baffle over five LEDs, to try on the strip before making the rest."""
    leds = [(n * plan.pitch, 0.0) for n in range(TEST_LEDS)]
    outline = rounded(rectangle(leds[TEST_LEDS // 2], TEST_LEDS * plan.pitch + 4, 26), 3)
    holes = [Drill("hole", *led, hole_diameter(plan.pitch)) for led in leds]
    words = f"{plan.pitch:.3g} mm"
    marks = [Engraved(words, lettering(words, (middle(outline)[0], 7), 3))]
    options, cells = plan.options, [rectangle(led, CELL, CELL) for led in leds]
    return [
        Layer("test-face", "plywood", options.face, outline, holes, engraved=marks),
        Layer("test-diffuser", "opal plastic", options.diffuser, outline, []),
        Layer("test-baffle", "plywood", options.thickness, outline, [], cells),
    ]


def _face(plan: Plan) -> Layer:
    size = hole_diameter(plan.pitch)
    holes = [Drill("hole", hole.x * plan.pitch, hole.y * plan.pitch, size) for hole in plan.layout.holes]
    buttons = [Drill("button", *centre, parts.BUTTON_HOLE) for centre in plan.buttons]
    buttons += [Drill("dial", *centre, parts.DIAL_HOLE) for centre in plan.dials]
    window = [grown(rectangle(plan.display, *parts.DISPLAY_DIGITS), parts.PLAY)] if plan.display else []
    face = Layer("face", "plywood", plan.options.face, plan.outline, holes + buttons + _screws(plan), window)
    return face._replace(engraved=face_marks(plan, face.cuts))


def _diffuser(plan: Plan) -> Layer:
    """Returns the diffuser, which is whole over the LEDs and open over the display, whose digits it would blur."""
    window = _display_opening(plan, parts.DISPLAY_LEDGE)
    return Layer(
        "diffuser", "opal plastic", plan.options.diffuser, plan.outline, _screws_and_nuts(plan), window
    )


def _baffle(plan: Plan) -> Layer:
    cells = [cell for carrier in plan.carriers for cell in _cells(carrier)]
    joints = merged((joint for carrier in plan.carriers for joint in carrier.joints), _THINNEST_RIB)
    openings = cells + joints + _display_opening(plan, parts.DISPLAY_LEDGE)
    return Layer("baffle", "plywood", plan.options.thickness, plan.outline, _screws_and_nuts(plan), openings)


def _bed(plan: Plan) -> Layer:
    slots = [
        shape for carrier in plan.carriers for shape in (grown(carrier.shape, parts.PLAY), *carrier.wells)
    ]
    openings = merged(slots, _THINNEST_RIB) + _display_opening(plan, ledge=0)
    return Layer("bed", "black card", BED, plan.outline, _screws_and_nuts(plan), openings)


def _floor(plan: Plan) -> Layer:
    """Returns the floor.

    The rows' wells are joined, so that a strip goes up through one with all of its wires still on.
    """
    own = [well for carrier in plan.carriers for well in carrier.wells]
    around = union_all([each.oriented_envelope for each in merged(own, _ROWS_APART)])
    between = around.difference(union_all([carrier.shape for carrier in plan.carriers]))
    wells = merged([*own, *pieces(between)], _THINNEST_RIB)
    openings = wells + _display_opening(plan, parts.DISPLAY_LEDGE)
    marks = [_data_direction(carrier) for carrier in plan.carriers if len(carrier.leds) > 3]
    return Layer(
        "floor", "plywood", plan.options.thickness, plan.outline, _screws_and_nuts(plan), openings, marks
    )


def _spacer(plan: Plan) -> Layer:
    """Returns a ring with one gap, for the socket."""
    x, back, thickness = plan.socket.centre[0], plan.outline.bounds[1], plan.options.thickness
    gap = box(x - _SOCKET_GAP / 2, back - 1, x + _SOCKET_GAP / 2, plan.bay.bounds[1] + 1)
    plate = rectangle((x, back + SOCKET_LIP + thickness / 2), _SOCKET_GAP + 2 * _GROOVE, thickness)
    (ring,) = pieces(plan.outline.difference(union_all([plan.bay, gap, grown(plate, _GROOVE_PLAY)])))
    return Layer("spacer", "plywood", thickness, ring, _screws(plan), copies=plan.spacers)


def _base(plan: Plan) -> Layer:
    drills, openings, marks = _screws(plan), [], []
    for placed in plan.on_the_base:
        x, y = placed.centre
        marks.append(Engraved(placed.part.name, _footprint(placed)))
        if placed.part is parts.PI:
            along, across = parts.PI_HOLES_APART
            corners = product((x - along / 2, x + along / 2), (y - across / 2, y + across / 2))
            drills += [Drill("pi", *corner, parts.PI_HOLE) for corner in corners]
            openings += [rounded(rectangle((x + n * _VENTS_APART, y), *_VENT), 1) for n in range(-3, 4)]
            openings.append(rectangle((x + placed.part.length / 2 + 4, y), *parts.CAMERA_SLOT))
        else:
            beside = placed.part.width / 2 + parts.TIE_SLOT[1]
            openings += [rectangle((x, y + side), *parts.TIE_SLOT) for side in (-beside, beside)]
    return Layer("base", "plywood", plan.options.thickness, plan.outline, drills, openings, marks)


def _screws(plan: Plan) -> list[Drill]:
    return [Drill("screw", *centre, parts.SCREW_HOLE) for centre in plan.screws]


def _screws_and_nuts(plan: Plan) -> list[Drill]:
    return _screws(plan) + room_for_controls(plan)


def room_for_controls(plan: Plan) -> list[Drill]:
    """Returns the holes under the controls.

    A button or a dial is fixed to the face alone, so the layers below make room for its nut or its body.
    """
    return [
        *(Drill("nut", *centre, parts.BUTTON_NUT) for centre in plan.buttons),
        *(Drill("nut", *centre, parts.DIAL_BODY) for centre in plan.dials),
    ]


def _display_opening(plan: Plan, ledge: float) -> list[Polygon]:
    """Returns the display's opening.

    The module's board lies in the bed, and ledges in the floor and the baffle hold its ends.
    """
    if not plan.display:
        return []
    length, width = parts.DISPLAY_BOARD
    centre = step(plan.display, (-1, 0), parts.DISPLAY_DIGITS_OFF_CENTRE)
    return [grown(rectangle(centre, length - 2 * ledge, width), parts.PLAY)]


def _cells(carrier: Carrier) -> list[Polygon]:
    angle = atan2(carrier.heading[1], carrier.heading[0])
    return [affinity.rotate(rectangle(led, CELL, CELL), angle, use_radians=True) for led in carrier.leds]


def _data_direction(carrier: Carrier) -> Engraved:
    label = f"LED {carrier.first_led}"
    words = lettering(label, step(carrier.leds[0], carrier.heading, 8), 3)
    arrow = arrowhead(step(middle(words), carrier.heading, 12), carrier.heading, 4)
    return Engraved(label, words.union(arrow))


def _footprint(placed: PlacedPart) -> BaseGeometry:
    """Returns the part's outline, with its name in front where it can still be read."""
    x, y = placed.centre
    name = lettering(placed.part.name, (x, y + placed.part.width / 2 + 7), 3)
    return placed.shape.difference(grown(placed.shape, -0.3)).union(name)
