"""Draws the pictures in hardware/case.md from the geometry that `cribpi case` cuts and prints."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import pairwise
from math import ceil
from pathlib import Path

import click
from shapely import Polygon, affinity, union_all
from shapely.geometry.base import BaseGeometry

from cribpi.board.layout import hole_at
from cribpi.cli.case import button_label
from cribpi.config.layouts import load_layout
from cribpi.workshop.case import parts
from cribpi.workshop.case.cutting_file import path_data
from cribpi.workshop.case.face_marks import hole_diameter
from cribpi.workshop.case.layers import Layer, socket_plate, stack
from cribpi.workshop.case.lettering import lettering
from cribpi.workshop.case.plan import PRINTED, Options, PlacedPart, Plan, plan_case
from cribpi.workshop.case.printed import SHEET, Piece, PrintedCase
from cribpi.workshop.case.shapes import XY, disc, middle, rectangle
from cribpi_bridge.settings import ButtonSettings, StripSettings

IMAGES = Path(__file__).parent.parent / "hardware" / "images"
CAPTION = "A drawing, not a photograph. This case has not been made."

Colours = tuple[str, str]  # the top and the edge
MATERIALS = {
    "plywood": ("#e6c896", "#8a6238"),
    "opal plastic": ("#f3f6f8", "#aebcc6"),
    "black card": ("#4a4a4e", "#1e1e20"),
}
PARTS = {
    parts.PI: ("#3f9d5b", "#246238"),
    parts.SHIFTER: ("#d9a441", "#96701f"),
    parts.CAPACITOR: ("#4a6fb0", "#2b4678"),
    parts.FUSE: ("#c0504a", "#80302b"),
    parts.SOCKET: ("#66666c", "#333338"),
}
STEEL = ("#d5d8dc", "#7c828a")
STRIP = ("#17171a", "#000000")
LED = ("#ffffff", "#b8b8b8")
DARK, PALE = ("#24382f", "#15221c"), ("#8fa89b", "#4f675b")  # filament
BURN = "#3b2612"
SCORES = ((47, 41, "#ff3b30"), (38, 36, "#19b5ff"))  # each side's front peg, back peg and colour

# The view is from the front, above and to the right: a step towards you moves down the page and to the left.
LEAN, FORESHORTEN, RISE = -0.3, 0.68, 0.75


class Picture:
    """Flat shapes at heights, painted in the order in which they are added."""

    def __init__(self) -> None:
        self.elements: list[str] = []
        self.extents: list[BaseGeometry] = []

    def flat(self, shape: BaseGeometry, z: float, colour: str, opacity: float = 1) -> None:
        self.elements.append(f'<path fill="{colour}" opacity="{opacity:g}" d="{self._seen(shape, z)}"/>')

    def solid(self, shape: BaseGeometry, z: float, height: float, colours: Colours) -> None:
        """Its edge is the top face repeated downwards, in steps too small to see."""
        top, edge = colours
        name, steps = f"s{len(self.elements)}", ceil(height * 2)
        self.elements.append(f'<defs><path id="{name}" d="{self._seen(shape, z + height)}"/></defs>')
        copies = (f'<use href="#{name}" y="{height * RISE * n / steps:.2f}"/>' for n in range(steps, 0, -1))
        self.elements.append(f'<g fill="{edge}">{"".join(copies)}</g>')
        self.elements.append(f'<use href="#{name}" fill="{top}" stroke="{edge}" stroke-width="0.25"/>')
        self._seen(shape, z)

    def label(self, text: str, at: XY, z: float, anchor: str = "start") -> None:
        x, y = at[0] + LEAN * at[1], FORESHORTEN * at[1] - RISE * z
        self.elements.append(f'<text x="{x:.1f}" y="{y + 2:.1f}" text-anchor="{anchor}">{text}</text>')

    def svg(self, room_for_labels: float = 0) -> str:
        left, top, right, bottom = union_all(self.extents).buffer(8).bounds
        width, height = right - left + room_for_labels, bottom - top + 10
        frame = f'x="{left:.0f}" y="{top:.0f}" width="{width:.0f}" height="{height:.0f}"'
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="900" height="{900 * height / width:.0f}" '
                f'viewBox="{left:.0f} {top:.0f} {width:.0f} {height:.0f}" fill-rule="evenodd" '
                'font-family="sans-serif" font-size="6">',
                f'<rect {frame} fill="#fff"/>',
                *self.elements,
                f'<text x="{left + 8:.0f}" y="{bottom + 4:.0f}" fill="#666">{CAPTION}</text></svg>\n',
            ]
        )

    def _seen(self, shape: BaseGeometry, z: float) -> str:
        seen = affinity.affine_transform(shape.simplify(0.08), [1, LEAN, 0, FORESHORTEN, 0, -RISE * z])
        self.extents.append(seen.envelope)
        return path_data(seen, decimals=1)


def add_layer(picture: Picture, layer: Layer, z: float) -> float:
    """Returns the height of its top."""
    height = layer.thickness * layer.copies
    picture.solid(layer.solid, z, height, MATERIALS[layer.material])
    if layer.engraved:
        picture.flat(union_all([mark.shape for mark in layer.engraved]), z + height, BURN)
    return z + height


def add_parts(picture: Picture, placed_parts: Iterable[PlacedPart], z: float) -> None:
    for placed in placed_parts:
        picture.solid(placed.shape, z, placed.part.height, PARTS[placed.part])


def add_socket(picture: Picture, plan: Plan, z: float) -> None:
    plate = socket_plate(plan)
    left, top, right, bottom = plate.outline.bounds
    centre = plan.socket.centre[0], plan.socket.shape.bounds[1] - plate.thickness / 2
    picture.solid(
        rectangle(centre, right - left, plate.thickness), z, bottom - top, MATERIALS[plate.material]
    )
    add_parts(picture, [plan.socket], z + (plan.bay_height - parts.SOCKET.height) / 2)


def add_strips(picture: Picture, plan: Plan, z: float) -> None:
    picture.solid(union_all([carrier.shape for carrier in plan.carriers]), z, 0.4, STRIP)
    leds = [rectangle(led, parts.LED, parts.LED) for carrier in plan.carriers for led in carrier.leds]
    picture.solid(union_all(leds), z + 0.4, 1.6, LED)


def exploded(plan: Plan, layers: list[Layer]) -> str:
    picture, z = Picture(), 0.0
    _, top, right, bottom = plan.outline.bounds
    for layer in reversed(layers):
        if layer.name == "spacer":
            z += 22  # to show the parts below it
        z = add_layer(picture, layer, z)
        if layer.name == "base":
            add_socket(picture, plan, z)
            add_parts(picture, plan.on_the_base, z)
        if layer.name == "floor":
            add_strips(picture, plan, z)
        count = f"{layer.copies} x " if layer.copies > 1 else ""
        beside = right + 10, (top + bottom) / 2
        underside = z - layer.thickness * layer.copies
        picture.label(f'<tspan font-weight="bold">{layer.name}</tspan>', beside, underside)
        picture.label(f"{count}{layer.thickness:g} mm {layer.material}", beside, underside - 10)
        z += 92
    return picture.svg(room_for_labels=55)


def inside(plan: Plan, layers: list[Layer]) -> str:
    picture, (spacer, base) = Picture(), layers[-2:]
    z = add_layer(picture, base._replace(engraved=()), 0)
    # One spacer only: the rest would hide the parts.
    add_layer(picture, spacer._replace(copies=1), z)
    add_socket(picture, plan, z)
    add_parts(picture, plan.on_the_base, z)
    for placed in plan.on_the_base:
        x, y = placed.centre
        picture.label(placed.part.name, (x, y + placed.part.width / 2 + 11), z, "middle")
    x, y = plan.socket.centre
    picture.label("Socket, in its plate", (x + 19, y - 10), z + 18)
    return picture.svg()


def strips(plan: Plan, layers: list[Layer]) -> str:
    picture, (bed, floor) = Picture(), layers[3:5]
    z = add_layer(picture, floor, 0)
    add_layer(picture, bed, z + 120)
    add_strips(picture, plan, z + 120)
    _, top, right, bottom = plan.outline.bounds
    picture.label("bed and strips", (right + 10, (top + bottom) / 2), z + 120)
    picture.label("floor", (right + 10, (top + bottom) / 2), z)
    return picture.svg(room_for_labels=40)


def finished(plan: Plan, layers: list[Layer]) -> str:
    picture, z = Picture(), 0.0
    for layer in reversed(layers):
        # Only the face's openings can be seen, and the others would triple the size of the file.
        seen = layer if layer.name == "face" else layer._replace(drills=(), openings=(), engraved=())
        for _ in range(layer.copies):
            z = add_layer(picture, seen._replace(copies=1), z)
    add_lights(picture, plan, z)
    picture.solid(union_all([disc(screw, 5.5) for screw in plan.screws]), z, 1.5, STEEL)
    add_controls(picture, plan, z)
    return picture.svg()


def add_lights(picture: Picture, plan: Plan, z: float) -> None:
    size = hole_diameter(plan.pitch)
    for lane, (front, back, colour) in zip(plan.layout.lanes, SCORES, strict=True):
        for score, strength in ((front, 1.0), (back, 0.6)):
            hole = hole_at(lane, score, 121)
            centre = hole.x * plan.pitch, hole.y * plan.pitch
            picture.flat(disc(centre, 2 * size), z, colour, 0.25 * strength)
            picture.flat(disc(centre, size), z, colour, strength)


def add_controls(picture: Picture, plan: Plan, z: float) -> None:
    picture.solid(union_all([disc(button, 14) for button in plan.buttons]), z, 1, STEEL)
    picture.solid(union_all([disc(button, 9) for button in plan.buttons]), z + 1, 1.5, STEEL)
    picture.solid(union_all([disc(dial, parts.DIAL_KNOB) for dial in plan.dials]), z, 12, STEEL)
    if plan.display:
        picture.flat(rectangle(plan.display, *parts.DISPLAY_DIGITS), z, "#17171a")
        for (score, _, _), aside in zip(SCORES, (-16, 16), strict=True):
            picture.flat(lettering(str(score), (plan.display[0] + aside, plan.display[1]), 9), z, "#ff4a3d")


def section(piece: Piece, z: float, aside: float) -> BaseGeometry:
    rings = (
        Polygon([(x + aside, -y) for x, y in ring]).buffer(0) for ring in piece.solid.slice(z).to_polygons()
    )
    return reduce(lambda one, other: one ^ other, rings, Polygon())


def add_piece(
    picture: Picture,
    piece: Piece,
    heights: Sequence[float],
    colours: Colours,
    aside: float = 0,
    lift: float = 0,
) -> None:
    """As slices of the solid itself, from each of these heights to the next."""
    for bottom, top in pairwise(heights):
        picture.solid(section(piece, (bottom + top) / 2, aside), bottom + lift, top - bottom, colours)


def add_top(picture: Picture, case: PrintedCase, piece: Piece, aside: float = 0, lift: float = 0) -> None:
    """The white skin shows wherever the face is open."""
    face, skin = (section(piece, case.height - depth, aside) for depth in (0.2, 0.6))
    picture.solid(skin, case.rim + lift, case.height - case.rim, DARK)
    picture.flat(skin - face, case.height + lift, "#dfe3dc")


def printed(case: PrintedCase, pieces: dict[str, Piece]) -> str:
    picture, plan = Picture(), case.plan
    for name in ("tub-1", "tub-2"):
        add_piece(picture, pieces[name], (0, case.rim), DARK)
    for name in ("top-1", "top-2"):
        add_top(picture, case, pieces[name])
    add_lights(picture, plan, case.height)
    add_controls(picture, plan, case.height)
    return picture.svg()


def printed_parts(case: PrintedCase, pieces: dict[str, Piece]) -> str:
    picture, plan, right = Picture(), case.plan, case.plan.outline.bounds[2] + 32
    for number, aside in ((1, -8), (2, 8)):
        heights = (0, SHEET - 1, SHEET, case.rim - 12, case.rim - SHEET, case.rim - 1, case.rim)
        add_piece(picture, pieces[f"tub-{number}"], heights, PALE, aside)
    for number, aside in ((1, -8), (2, 8)):
        add_piece(
            picture,
            pieces[f"floor-{number}"],
            (case.rim - SHEET, case.rim - 0.6, case.rim - 0.2, case.rim),
            PALE,
            aside,
            115,
        )
        add_top(picture, case, pieces[f"top-{number}"], aside, 235)
    for name, z in (("tub", 0), ("floor", 115), ("top", 235)):
        picture.label(name, (right, middle(plan.outline)[1]), z + case.rim)
    return picture.svg(room_for_labels=25)


@click.command(help=__doc__)
@click.option("--out", type=click.Path(path_type=Path), default=IMAGES)
def main(out: Path) -> None:
    *dials, undo = map(button_label, ButtonSettings().press)
    options = Options(buttons=(undo,), dials=tuple(dials), display=True)
    plan = plan_case(load_layout(StripSettings()), options)
    layers = stack(plan)
    out.mkdir(parents=True, exist_ok=True)
    for draw in (finished, exploded, inside, strips):
        (out / f"case-{draw.__name__}.svg").write_text(draw(plan, layers), encoding="utf-8")
    case = PrintedCase(
        plan_case(plan.layout, PRINTED._replace(buttons=options.buttons, dials=options.dials, display=True)),
        220,
    )
    pieces = {piece.name: piece for piece in case.pieces()}
    for name, drawing in (("printed", printed(case, pieces)), ("printed-parts", printed_parts(case, pieces))):
        (out / f"case-{name}.svg").write_text(drawing, encoding="utf-8")


if __name__ == "__main__":
    main()
