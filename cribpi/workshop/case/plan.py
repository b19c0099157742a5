"""Where everything goes. The origin is the layout's own, so a hole lies at its x and y times the pitch."""

from collections.abc import Sequence
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from shapely import Polygon, box, union_all

from cribpi.board.layout import Layout
from cribpi.workshop.case import CaseError, parts
from cribpi.workshop.case.carriers import Carrier, carriers_of
from cribpi.workshop.case.parts import Component
from cribpi.workshop.case.shapes import XY, grown, middle, rectangle, rounded

THINNEST_WALL = 1.2
CELL = parts.LED + 2 * parts.PLAY
WALL = 12.0  # of the spacers; the screws run down its middle
LONGEST_SIDE = 1500
INSCRIPTION_BAND = 14.0
SOCKET_LIP = 3.0  # of spacer, outside the socket's plate

_INSIDE_WALL = 3.0  # between the wall and anything in the bay
_SCREWS_APART = 120.0
_PARTS_APART = 12.0
_CONTROL_BAND = 26.0
_BUTTON_ROOM = 30.0
_DIAL_ROOM = 56.0  # with its label on either side
_ON_THE_BASE = (parts.FUSE, parts.CAPACITOR, parts.SHIFTER, parts.PI)  # in the order that power reaches them


class Options(NamedTuple):
    thickness: float = 3.0
    face: float = 1.5  # thin, or a seated player would see only the sides of the holes
    diffuser: float = 1.0
    kerf: float = 0.15
    depth: float = 21.0  # the least height of the bay
    socket_hole: float = 8.0
    pitch: float | None = None  # None: the layout's
    strip_width: float | None = None  # None: what is usual at this pitch
    buttons: tuple[str, ...] = ()  # their labels
    dials: tuple[str, ...] = ()  # their labels, by side
    display: bool = False
    inscription: str = ""


PRINTED = Options(face=0.4, diffuser=0.4)  # two layers of 0.2 mm each


class PlacedPart(NamedTuple):
    part: Component
    centre: XY

    @property
    def shape(self) -> Polygon:
        return rectangle(self.centre, self.part.length, self.part.width)


class Plan(NamedTuple):
    layout: Layout
    options: Options
    pitch: float
    strip_width: float
    carriers: list[Carrier]
    outline: Polygon
    bay: Polygon  # the space inside the spacers
    screws: list[XY]
    socket: PlacedPart
    on_the_base: list[PlacedPart]
    buttons: list[XY]
    dials: list[XY]  # by side
    display: XY | None  # the centre of its digits

    @property
    def spacers(self) -> int:
        return ceil(round(self.options.depth / self.options.thickness, 6))

    @property
    def bay_height(self) -> float:
        return self.spacers * self.options.thickness


def plan_case(layout: Layout, options: Options) -> Plan:
    pitch = options.pitch or 1000 / layout.leds_per_metre
    if pitch < CELL + THINNEST_WALL:
        raise CaseError(
            f"At a pitch of {pitch:.3g} mm there is no room for a wall between two LEDs. "
            f"A case needs {CELL + THINNEST_WALL:g} mm or more."
        )
    usual_width = parts.WIDE_STRIP if pitch < parts.WIDE_STRIP_BELOW_PITCH else parts.NARROW_STRIP
    width = options.strip_width or usual_width
    carriers = carriers_of(layout, pitch, width, CELL / 2 + 1.1 * THINNEST_WALL)
    controls = _control_widths(options)
    playing_area = _playing_area(carriers, sum(controls) + 2 * _DIAL_ROOM * bool(options.dials))
    left, top, right, bottom = playing_area.bounds
    back = top - (_CONTROL_BAND if options.dials else 0)
    front = bottom + (_CONTROL_BAND if controls or options.dials else 0)
    bay = grown(
        box(left, back, right, front + INSCRIPTION_BAND * bool(options.inscription.strip())), _INSIDE_WALL
    )
    outside = grown(bay, WALL)
    _check_size(outside)

    screws = _screws(grown(bay, WALL / 2))
    # Halfway between the first two screws of the back wall, which hold the spacers' open ends.
    back_xs = sorted({x for x, _ in screws})
    behind_plate = outside.bounds[1] + SOCKET_LIP + options.thickness
    socket = PlacedPart(parts.SOCKET, ((back_xs[0] + back_xs[1]) / 2, behind_plate + parts.SOCKET.width / 2))

    centre_x = middle(bay)[0]
    xs = _side_by_side([part.length + _PARTS_APART for part in _ON_THE_BASE], centre_x)
    y = (socket.shape.bounds[3] + bottom) / 2
    on_the_base = [PlacedPart(part, (x, y)) for part, x in zip(_ON_THE_BASE, xs, strict=True)]

    buttons = [(x, bottom + _CONTROL_BAND / 2 + 2) for x in _side_by_side(controls, centre_x)]
    display = buttons.pop(0) if options.display else None
    dials = _dial_places(layout, box(left, back, right, front))[: len(options.dials)]
    outline = rounded(outside, WALL / 2)
    return Plan(
        layout,
        options,
        pitch,
        width,
        carriers,
        outline,
        bay,
        screws,
        socket,
        on_the_base,
        buttons,
        dials,
        display,
    )


def _dial_places(layout: Layout, area: Polygon) -> list[XY]:
    """Returns a place for each side's dial, at the edge that is nearer its lane. A third side shares the front."""
    left, back, right, front = area.bounds
    at_the_back = right - _DIAL_ROOM / 2, back + _CONTROL_BAND / 2 - 2  # at the far end from the socket
    at_the_front = right - _DIAL_ROOM / 2, front - _CONTROL_BAND / 2 + 2
    is_first_at_the_back = layout.lanes[0][0].y <= layout.lanes[-1][0].y
    first_two = [at_the_back, at_the_front] if is_first_at_the_back else [at_the_front, at_the_back]
    return [*first_two, (left + _DIAL_ROOM / 2, at_the_front[1])]


def _control_widths(options: Options) -> list[float]:
    display = [parts.DISPLAY_BOARD[0] + _PARTS_APART] if options.display else []
    return display + [_BUTTON_ROOM] * len(options.buttons)


def _playing_area(carriers: Sequence[Carrier], controls_length: float) -> Polygon:
    """Returns a rectangle around the LEDs and their wires, which is larger if what goes underneath needs it."""
    lights = union_all([shape for carrier in carriers for shape in (carrier.shape, *carrier.wells)])
    left, top, right, bottom = lights.bounds
    parts_length = sum(part.length + _PARTS_APART for part in _ON_THE_BASE)
    parts_width = parts.SOCKET.width + max(part.width for part in _ON_THE_BASE) + _PARTS_APART
    length, width = max(right - left, parts_length, controls_length), max(bottom - top, parts_width)
    return rectangle(middle(lights), ceil(round(length, 3)), ceil(round(width, 3)))


def _check_size(outside: Polygon) -> None:
    left, top, right, bottom = outside.bounds
    if max(right - left, bottom - top) > LONGEST_SIDE:
        raise CaseError(
            f"This case would be {right - left:.0f} x {bottom - top:.0f} mm, and the most is {LONGEST_SIDE} mm "
            "each way. Check the layout’s start and end, and the pitch."
        )


def _screws(line: Polygon) -> list[XY]:
    """Returns screws at the corners of this rectangle, and evenly along its sides."""

    def spread(start: float, end: float) -> list[float]:
        spans = floor((end - start) / _SCREWS_APART) + 1
        return [start + (end - start) * n / spans for n in range(spans + 1)]

    left, top, right, bottom = line.bounds
    return [*product(spread(left, right), (top, bottom)), *product((left, right), spread(top, bottom)[1:-1])]


def _side_by_side(widths: Sequence[float], centre: float) -> list[float]:
    """Returns the middle of each width, when together they are centred here."""
    start = centre - sum(widths) / 2
    return [start + sum(widths[:n]) + width / 2 for n, width in enumerate(widths)]
