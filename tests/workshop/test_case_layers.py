"""The case of every built-in layout, measured from its cutting files."""

import re
from itertools import combinations, pairwise
from math import dist
from typing import NamedTuple

import pytest
import shapely
from shapely import Point, STRtree, box

from cribpi.config.layouts import BUILT_IN, load_layout
from cribpi.workshop.case.layers import stack
from cribpi.workshop.case.plan import Options, plan_case
from cribpi_bridge.settings import StripSettings
from tests.workshop.sheets import CONTROLS, STACK, SVG, Sheet, cut, size_of, square

THINNEST_WALL = 1.2


class Case(NamedTuple):
    strip: StripSettings
    sheets: dict[str, Sheet]
    printed: str


VARIANTS = {
    **{name: (StripSettings(layout=name), CONTROLS, 3, 0.15) for name in BUILT_IN},
    "bare, thin and turned round": (StripSettings(mirror=True, reverse=True, spare_at_turns=2), "", 2, 0),
    "thick panel in a mirror": (StripSettings(layout="panel", mirror=True, reverse=True), "", 6, 0.5),
}


@pytest.fixture(scope="module", params=VARIANTS)
def case(request, tmp_path_factory):
    strip, controls, thickness, kerf = VARIANTS[request.param]
    wiring = f"mirror = {strip.mirror}\nreverse = {strip.reverse}\nspare_at_turns = {strip.spare_at_turns}\n"
    settings = f'{controls}[strip]\nlayout = "{strip.layout}"\n{wiring.lower()}'
    return Case(strip, *cut(tmp_path_factory.mktemp("case"), settings, "--thickness", thickness, kerf=kerf))


def test_the_files_are_in_millimetres_with_two_colours_and_no_text(case):
    assert set(case.sheets) == {*STACK, "socket-plate", "test-face", "test-diffuser", "test-baffle"}
    for sheet in case.sheets.values():
        _, _, width, height = sheet.svg.get("viewBox").split()
        assert (sheet.svg.get("width"), sheet.svg.get("height")) == (f"{width}mm", f"{height}mm")
        assert box(0, 0, float(width), float(height)).contains(sheet.outline)
        assert (sheet.cutting.get("stroke"), sheet.engraving.get("fill")) == ("#ff0000", "#000000")
        assert not list(sheet.svg.iter(f"{SVG}text"))


def test_the_holes_are_the_layout_at_full_size(case):
    layout, centres = load_layout(case.strip), case.sheets["face"].centres("hole")
    pitch, (left, top) = 1000 / layout.leds_per_metre, map(min, zip(*centres, strict=True))
    for hole, centre in zip(layout.holes, centres, strict=True):
        assert dist(centre, (left + hole.x * pitch, top + hole.y * pitch)) < 0.01


def test_each_led_lies_under_its_hole_in_every_layer(case):
    sheets, holes = case.sheets, case.sheets["face"].cuts_for("hole")
    cells, lit_cells = STRtree(sheets["baffle"].cuts), set()
    for hole, centre in zip(holes, sheets["face"].centres("hole"), strict=True):
        led = square(*centre, 5)
        assert sheets["diffuser"].solid.contains(hole)
        (cell,) = cells.query(led | hole, "within")
        assert sheets["baffle"].cuts[cell].area < 1.3 * led.area
        lit_cells.add(cell)
        assert not sheets["bed"].solid.intersects(led)
        assert case.strip.layout == "panel" or sheets["floor"].solid.contains(led)
    assert len(lit_cells) == len(holes)


def test_the_bed_takes_the_strip_and_its_wires_have_a_way_down(case):
    bed = case.sheets["bed"]
    centres = case.sheets["face"].centres("hole")
    if case.strip.layout == "panel":
        assert pytest.approx((320.6, 80.6), abs=0.01) in [size_of(slot) for slot in bed.cuts]
        cells = [cell for cell in case.sheets["baffle"].cuts_for("opening") if max(size_of(cell)) < 6]
        assert len(cells) == 8 * 32  # the LEDs with no hole stand just as high
        return
    pitch, width = (10, 10) if case.strip.layout == "classic" else (1000 / 144, 12)
    for y in {y for _, y in centres}:
        xs = [x for x, its_y in centres if its_y == y]
        left, right = min(xs) - pitch / 2, max(xs) + pitch / 2
        strip = box(left, y - width / 2, right, y + width / 2)
        assert 0 < bed.solid.distance(strip) < 0.5
        for wires in (square(left - 4, y, 6), square(right + 4, y, 6)):
            assert not any(case.sheets[name].solid.intersects(wires) for name in STACK[2:6])


def test_no_cut_crosses_another_or_leaves_a_thin_wall_or_a_loose_piece(case):
    for name, sheet in case.sheets.items():
        lines = [shape.boundary for shape in (sheet.outline, *sheet.cuts)]
        assert all(line.is_simple and line.geom_type == "LineString" for line in lines), name
        ones, others = STRtree(lines).query(lines, "dwithin", THINNEST_WALL)
        assert list(ones) == list(others), name
        # Shaving half a wall off every edge would part a piece that hangs by less, and lose a thin spike.
        shaved = sheet.solid.buffer(-THINNEST_WALL / 2, join_style="mitre")
        assert shaved.geom_type == "Polygon" and len(shaved.interiors) == len(sheet.cuts), name
        assert shaved.buffer(THINNEST_WALL / 2, join_style="mitre").area > sheet.solid.area - 1, name


def test_engraving_stays_on_the_material_and_apart(case):
    for name, sheet in case.sheets.items():
        assert all(sheet.solid.contains(mark) for mark in sheet.marks), name
        assert not any(one.intersects(other) for one, other in combinations(sheet.marks, 2)), name


def test_the_screws_pass_through_every_layer_and_are_long_enough(case):
    screws = case.sheets["face"].centres("screw")
    assert all(case.sheets[name].centres("screw") == screws for name in STACK)
    assert max(right - left for left, right in pairwise(sorted({x for x, _ in screws}))) <= 120
    listed = re.findall(r"(\S+)\.svg +cut (\d+) from ([\d.]+) mm", case.printed)
    height = sum(int(copies) * float(thickness) for name, copies, thickness in listed if name in STACK)
    count, length = map(int, re.search(r"(\d+) M3 x (\d+)", case.printed).groups())
    assert count == len(screws) and height + 3 < length < height + 9


def test_the_parts_fit_inside(case):
    base, spacer, floor = (case.sheets[name] for name in ("base", "spacer", "floor"))
    pi_holes = shapely.multipoints(base.centres("pi"))
    assert size_of(pi_holes) == pytest.approx((58, 23), abs=0.01)
    pi = pi_holes.envelope.buffer(3.5, join_style="mitre")
    footprints = [max(shapely.get_parts(mark), key=lambda part: part.length).envelope for mark in base.marks]
    assert len(footprints) == 4 and any(footprint.hausdorff_distance(pi) < 0.01 for footprint in footprints)
    assert sum(pi.contains(vent) for vent in base.cuts_for("opening")) >= 5
    for one, other in combinations([*footprints, *floor.cuts_for("nut")], 2):
        assert one.distance(other) > 3
    for shape in (*footprints, *floor.cuts_for("nut"), *floor.cuts_for("opening"), *base.cuts_for("opening")):
        assert spacer.outline.convex_hull.contains(shape) and spacer.outline.distance(shape) > 1

    copies, thickness = map(float, re.search(r"spacer.svg +cut (\d+) from (\d)", case.printed).groups())
    length, height = size_of(case.sheets["socket-plate"].outline)
    assert 20 < height < copies * thickness < height + 0.5
    back = spacer.outline.bounds[1]
    gap = (spacer.outline.convex_hull - spacer.outline) & box(0, back + 1, 2000, back + 2)
    x = gap.centroid.x
    plate = box(x - length / 2, back + 3, x + length / 2, back + 3 + thickness)
    assert not spacer.outline.intersects(plate)
    for push in ((0.3, 0), (-0.3, 0), (0, 0.3), (0, -0.3)):
        assert spacer.outline.intersects(shapely.affinity.translate(plate, *push))
    socket = box(x - 9, back + 3 + thickness, x + 9, back + 23 + thickness)
    assert not any(socket.intersects(shape) for shape in (spacer.outline, *footprints))


@pytest.mark.parametrize("name", BUILT_IN)
def test_no_mark_is_left_off_the_face(name):
    layout = load_layout(StripSettings(layout=name))
    plan = plan_case(layout, Options(buttons=("Undo",)))
    marks = stack(plan)[0].engraved
    meanings, lanes = [mark.meaning for mark in marks], len(layout.lanes)
    lap = 60 if name == "classic" else 120
    for meaning in (*map(str, range(5, lap + 1, 5)), "S", "SS"):
        assert meanings.count(meaning) == lanes, meaning
    assert meanings.count("skunk line") == 2 * lanes
    assert meanings.count("game hole") == (0 if name == "classic" else lanes)
    assert meanings.count("five") == lanes * {"classic": 10, "long": 21, "long-3": 21, "panel": 20}[name]
    assert {"Start 1", f"Start {lanes}", "Undo"} <= set(meanings)

    holes = [(lane, n) for lane in layout.lanes for n in range(len(lane))]
    near = STRtree([Point(lane[n].x * plan.pitch, lane[n].y * plan.pitch) for lane, n in holes])
    for mark in marks:
        if mark.meaning.isdigit():
            assert holes[near.nearest(mark.shape.centroid)][1] + 1 in (
                int(mark.meaning),
                int(mark.meaning) - 60,
            )
        if mark.meaning == "direction":
            tip, tail, _, _ = shapely.points(mark.shape.exterior.coords)
            assert holes[near.nearest(tip)][1] == holes[near.nearest(tail)][1] + 1
    assert meanings.count("direction") == lanes * lap // 15
