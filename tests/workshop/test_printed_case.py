"""The printed case, read back from its STL files by trimesh, and sliced by PrusaSlicer."""

import re
import subprocess
from itertools import combinations

import ezdxf
import numpy as np
import pytest
import trimesh
from shapely import Point, affinity

from cribpi.config.layouts import load_layout
from cribpi.workshop.case import parts
from cribpi.workshop.case.plan import PRINTED, plan_case
from cribpi.workshop.case.printed import SHEET, PrintedCase, key_shape
from cribpi.workshop.case.shapes import disc, rectangle
from cribpi.workshop.case.solids import bore, slab, together
from cribpi_bridge.settings import StripSettings
from tests.support.programs import need
from tests.workshop.sheets import CONTROLS, run

VARIANTS = [
    ("classic", 220, False),
    ("classic", 180, True),
    ("long", 220, True),
    ("long-3", 256, False),
    ("panel", 220, True),
]


def printed(folder, *options, settings=""):
    result = run(folder, settings, "--for", "printer", *options)
    assert result.exit_code == 0, result.output
    return {path.stem: path for path in (folder / "case").iterdir()}


@pytest.mark.sweep
@pytest.mark.parametrize(("layout", "bed", "controls"), VARIANTS)
def test_each_file_is_one_closed_solid_that_lies_on_the_bed_and_needs_no_support(
    tmp_path, layout, bed, controls
):
    files = printed(tmp_path, "--layout", layout, "--bed", bed, settings=CONTROLS * controls)
    assert {"top-1", "top-2", "floor-2", "tub-2", "key", "test-piece"} <= files.keys()
    for name, path in files.items():
        mesh = trimesh.load_mesh(path)
        assert mesh.is_watertight and mesh.is_winding_consistent and mesh.volume > 0, name
        assert len(bodies(mesh)) == 1, name
        assert np.allclose(mesh.bounds[0], 0, atol=1e-3) and max(mesh.extents[:2]) <= bed - 10, name
        steep = (mesh.face_normals[:, 2] < -0.72) & (mesh.area_faces > 1e-3)
        hanging = set(np.round(mesh.triangles_center[steep][:, 2], 1)) - {0}
        assert hanging == ({0.4} if name.startswith(("top", "test")) else set()), name  # the skin's bridges


def bodies(mesh):
    group = np.arange(len(mesh.vertices))
    while True:
        joined = group.copy()
        np.minimum.at(joined, mesh.faces, group[mesh.faces].min(axis=1, keepdims=True))
        if (joined[joined] == group).all():
            return set(group)
        group = joined[joined]


@pytest.fixture(scope="module", params=VARIANTS, ids=str)
def case(request):
    layout, bed, controls = request.param
    options = PRINTED._replace(buttons=("Peg 1", "Peg 2", "Undo") * controls, display=controls)
    case = PrintedCase(plan_case(load_layout(StripSettings(layout=layout)), options), bed)
    case.solids = {
        piece.name: piece.solid for piece in case.pieces() if "-" in piece.name and piece.name[-1].isdigit()
    }
    case.whole = together(list(case.solids.values()))
    return case


def overlap(one, other):
    return (one ^ other).volume()


@pytest.mark.sweep
def test_the_parts_and_their_keys_fit_each_other(case):
    for one, other in combinations(case.solids.values(), 2):
        assert overlap(one, other) < 0.01
    for centres, bottom in (
        (case.top_keys, case.rim),
        (case.wall_keys, case.rim - 1.8),
        (case.base_keys, SHEET - 1.8),
    ):
        for centre in centres:
            key = key_shape(centre)
            assert overlap(slab(key, bottom, bottom + 1.8), case.whole) < 0.01
            for pull in (-0.5, 0.5):
                assert overlap(slab(affinity.translate(key, pull), bottom, bottom + 1.8), case.whole) > 0.5


@pytest.mark.sweep
def test_each_led_is_under_its_hole_and_a_thin_skin_with_a_wall_all_round(case):
    plan = case.plan
    leds = [(hole.x * plan.pitch, hole.y * plan.pitch) for hole in plan.layout.holes]

    def around_each(shape, bottom, top):
        return together([slab(shape(led), bottom, top) for led in leds])

    assert overlap(around_each(lambda led: rectangle(led, 5, 5), case.rim, case.rim + 2.2), case.whole) < 0.01
    beams = around_each(lambda led: disc(led, 3), case.rim, case.height + 1)
    assert overlap(beams, case.whole) == pytest.approx(0.4 * len(leds) * disc((0, 0), 3).area, rel=0.01)
    walls = around_each(
        lambda led: rectangle(led, 6.7, 6.7) - rectangle(led, 5.7, 5.7), case.rim + 1.6, case.height - 1
    )
    assert overlap(walls, case.whole) == pytest.approx(walls.volume(), rel=0.001)


@pytest.mark.sweep
def test_what_goes_inside_has_room_and_a_way_in(case):
    plan = case.plan
    inside = [slab(each.shape, SHEET, SHEET + each.part.height) for each in plan.on_the_base]
    inside += [slab(carrier.shape, case.rim - 0.2, case.rim + 1.4) for carrier in plan.carriers]
    x, back = plan.socket.centre[0], plan.outline.bounds[1]
    inside += [
        bore((x, back), SHEET + 10.5, 7.9, 8),
        bore((x, back + 2.5 + 10), SHEET + 10.5, parts.SOCKET.length, 20),
    ]
    pi = plan.on_the_base[-1]
    # The camera's cable.
    inside.append(slab(rectangle((pi.shape.bounds[2] + 4, pi.centre[1]), 2, 17), -1, SHEET + 1))
    # If one is a little long.
    inside += [slab(Point(screw).buffer(1.2), -1, case.rim + 3.3 + 0.8) for screw in case.screws]
    assert [overlap(each, case.whole) < 0.01 for each in inside] == [True] * len(inside)


@pytest.mark.sweep
def test_screws_clamp_each_length_of_the_top_to_two_of_the_tub(case):
    for seams in zip(case.seams, case.tub_seams, strict=True):
        assert sum(min(seams) + 8 < x < max(seams) - 8 for x, _ in case.screws) == 2


def test_the_usual_case_has_one_seam_which_is_on_a_line_between_fives():
    assert PrintedCase(plan_case(load_layout(StripSettings()), PRINTED), 220).seams == [145]


def test_the_top_is_not_printed_in_a_mirror():
    """A turn keeps a solid's handedness, so the face reads as it does in the assembled case."""
    top = next(PrintedCase(plan_case(load_layout(StripSettings()), PRINTED), 400).pieces())
    left, front, *_ = top.solid.trim_by_plane((0, 0, -1), -20).bounding_box()  # the tongue over the socket
    assert left < 100 and front > 0  # behind the first row, and on the left
    turned_back = top.printing.rotate((180, 0, 0))
    shift = np.subtract(top.solid.bounding_box(), turned_back.bounding_box())[:3]
    assert overlap(turned_back.translate(shift), top.solid) == pytest.approx(top.solid.volume(), rel=1e-6)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--for", "printer", "--bed", 100], "needs a bed of 106 mm"),
        (["--for", "printer", "--kerf", 0.1], "only for --for laser"),
        (["--bed", 200], "only for --for printer"),
    ],
)
def test_what_cannot_be_printed_is_refused(tmp_path, options, reason):
    result = run(tmp_path, "", *options)
    assert (result.exit_code, reason in result.output, (tmp_path / "case").exists()) == (1, True, False)


@pytest.mark.thorough
def test_prusaslicer_takes_the_test_piece_as_it_is(tmp_path):
    piece, slicer = printed(tmp_path)["test-piece"], need("prusa-slicer")
    assert "manifold = yes" in subprocess.check_output([slicer, "--info", piece], text=True)
    layers = ["--layer-height", "0.2", "--first-layer-height", "0.2"]
    subprocess.run(
        [slicer, "--export-gcode", *layers, "--output", tmp_path / "piece.gcode", piece],
        check=True,
        capture_output=True,
    )
    gcode = (tmp_path / "piece.gcode").read_text()
    assert re.findall(r";Z:([\d.]+)", gcode[: gcode.index(";TYPE:Bridge infill")])[-1] == "0.6"


def test_the_dxf_has_the_same_holes(tmp_path):
    assert run(tmp_path, "", "--dxf", "--kerf", 0).exit_code == 0
    drawing = ezdxf.readfile(tmp_path / "case" / "face.dxf")
    holes = {
        (each.dxf.center.x, -each.dxf.center.y)
        for each in drawing.query("CIRCLE[layer=='CUT']")
        if each.dxf.radius == 2.25
    }
    assert (holes, drawing.units) == (
        {(10 * hole.x, 10 * hole.y) for hole in load_layout(StripSettings()).holes},
        4,
    )
