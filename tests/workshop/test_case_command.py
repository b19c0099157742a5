"""The options of `cribpi case`, what it refuses, and the pictures in its guide."""

import re
import subprocess
import sys
from collections import defaultdict
from math import dist
from pathlib import Path
from xml.etree import ElementTree

import pytest
import shapely
from shapely import Point, box

from cribpi.config.layouts import load_layout
from cribpi.workshop.case import CaseError
from cribpi.workshop.case.checks import check_case
from cribpi.workshop.case.face_marks import face_marks
from cribpi.workshop.case.layers import stack
from cribpi.workshop.case.lettering import lettering
from cribpi.workshop.case.plan import Options, plan_case
from cribpi_bridge.settings import StripSettings
from tests.support.serving import cribpi
from tests.workshop.sheets import CONTROLS, STACK, SVG, cut, run, shape_of, size_of, square

ROOT = Path(__file__).parents[2]


def test_buttons_and_the_display_have_openings_only_when_enabled(tmp_path):
    bare, _ = cut(tmp_path, "")
    assert set(bare["face"].uses) == {"hole", "screw"}
    sheets, _ = cut(tmp_path, CONTROLS.replace("[display]", "pins = [5, 6]\n[display]"))
    buttons, (window,) = sheets["face"].centres("button"), sheets["face"].cuts_for("opening")
    assert len(buttons) == 2
    x, y = window.centroid.coords[0]
    digits, board = box(x - 30.35, y - 7, x + 30.35, y + 7), box(x - 43.2, y - 7.5, x + 39.2, y + 7.5)
    for shape in (digits, *(Point(button).buffer(6) for button in buttons)):
        assert not any(sheets[name].solid.intersects(shape) for name in STACK[:6])
    assert not sheets["bed"].solid.intersects(board)
    assert sheets["floor"].solid.intersects(board) and sheets["baffle"].solid.intersects(board)


@pytest.mark.parametrize("mirror", [False, True])
def test_the_floor_shows_the_corner_where_a_panel_starts(mirror):
    layout = load_layout(StripSettings(layout="panel", mirror=mirror))
    (panel,) = plan_case(layout, Options()).carriers
    assert panel.leds[0] == (300 if mirror else 0, 0)


def test_the_kerf_is_allowed_for(tmp_path):
    exact, wide = (cut(tmp_path, "", kerf=kerf)[0]["baffle"] for kerf in (0, 0.4))
    assert size_of(shape_of(wide.cutting[-1]))[0] == pytest.approx(size_of(exact.outline)[0] + 0.4, abs=0.01)
    assert (exact.solid ^ wide.solid).area < 1


def test_the_pitch_and_depth_are_options(tmp_path):
    sheets, printed = cut(tmp_path, "", "--pitch", 16.67, "--depth", 33, "--socket-hole", 12)
    assert dist(*sheets["face"].centres("hole")[:2]) == pytest.approx(16.67, abs=0.01)
    assert size_of(*sheets["socket-plate"].cuts) == pytest.approx((12, 12), abs=0.01)
    assert "cut 11 from 3 mm" in printed


def own_layout(folder, *rows):
    lanes = (
        f'[[lanes]]\nrows = [{{ leds = "{60 * n}-{60 * n + 59}", start = {start}, end = {end} }}]\n'
        for n, (start, end) in enumerate(rows)
    )
    (folder / "own.toml").write_text("leds = 120\n" + "".join(lanes))
    return folder / "own.toml"


def test_a_slanting_layout_has_slanting_cells(tmp_path):
    layout = own_layout(tmp_path, ([0, 0], [47.2, 35.4]), ([47.2, 39.4], [0, 4]))
    sheets, _ = cut(tmp_path, "", "--layout", layout)
    for centre in sheets["face"].centres("hole"):
        assert not sheets["baffle"].solid.intersects(shapely.affinity.rotate(square(*centre, 5), 36.87))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--pitch", 6], "no room for a wall"),
        (["--pitch", 6.94], "LEDs 0 and 30 would overlap"),
        (["--pitch", 100], "the most is 1500 mm"),
        (["--depth", 12], "Use a larger depth"),
        (["--thickness", "nan"], "from 2 to 6"),
        (["--kerf", -1], "from 0 to 0.5"),
        (["--layout", "round"], "choose one of classic"),
        (["--layout", (([0, 0], [59, 0]), ([29.5, -20.5], [29.5, 38.5]))], "would overlap"),
        (["--strip-width", 5, "--layout", (([0, 0], [59, 0]), ([59, 0.6], [0, 0.6]))], "thinner than 1.2 mm"),
    ],
)
def test_what_cannot_make_a_case_is_refused_in_one_line(tmp_path, options, reason):
    options = [own_layout(tmp_path, *option) if isinstance(option, tuple) else option for option in options]
    result = run(tmp_path, "", *options)
    assert result.exit_code == 1 and reason in result.output and result.output.count("\n") == 1
    assert not (tmp_path / "case").exists()


@pytest.mark.parametrize(
    ("opening", "reason"),
    [(square(50, 20, 20) - square(50, 20, 10), "loose piece"), (box(50, -50, 55, 0), "too near its edge")],
)
def test_a_flawed_layer_is_caught(opening, reason):
    plan = plan_case(load_layout(StripSettings()), Options())
    with pytest.raises(CaseError, match=reason):
        check_case(plan, [stack(plan)[1]._replace(openings=[opening])])


def test_letters_are_upright_with_their_counters():
    assert len(lettering("8", (0, 0), 10).interiors) == 2
    letter = lettering("L", (0, 0), 10)
    assert size_of(letter)[1] == pytest.approx(10, abs=0.2)
    assert letter.centroid.x < 0 < letter.centroid.y


def test_other_commands_do_not_load_the_geometry():
    check = "import sys, cribpi.cli; sys.exit('shapely' in sys.modules or 'fontTools' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.thorough
def test_the_guide_shows_the_present_geometry(tmp_path):
    subprocess.run([sys.executable, ROOT / "tools" / "draw_case.py", "--out", tmp_path], check=True)
    shown = re.findall(r"images/(case-.*?\.svg)", (ROOT / "hardware" / "case.md").read_text(encoding="utf-8"))
    assert sorted(shown) == sorted(path.name for path in tmp_path.glob("*.svg"))
    for name in shown:
        drawn, kept = (outlines_in(folder / name) for folder in (tmp_path, ROOT / "hardware" / "images"))
        assert drawn == pytest.approx(kept, abs=0.2), "Run tools/draw_case.py"


def outlines_in(path):
    """Their bounds, since another version of shapely may start a ring at another corner."""
    bounds = []
    for element in ElementTree.parse(path).iter(f"{SVG}path"):
        points = [tuple(map(float, point)) for point in re.findall(r"([-\d.]+),([-\d.]+)", element.get("d"))]
        bounds += shapely.multipoints(points).bounds
    return bounds


def test_a_soldered_strip_goes_up_through_the_floor_and_the_second_lap_has_its_numbers():
    layers = {layer.name: layer for layer in stack(plan_case(load_layout(StripSettings()), Options()))}
    assert [size_of(well) for well in layers["floor"].openings] == [pytest.approx((8, 65.6), abs=0.01)] * 2
    numbers = [mark.meaning for mark in layers["face"].engraved if mark.meaning.isdigit()]
    assert sorted(map(int, numbers)) == sorted([*range(5, 121, 5)] * 2)


def test_each_dial_is_on_its_players_side_and_takes_the_place_of_their_button(tmp_path):
    config = tmp_path / "settings.toml"
    config.write_text("[dials]\nenabled = true\n[buttons]\nenabled = true\n[display]\nenabled = true")
    assert cribpi("case", "--out", tmp_path / "case", "--config", config).returncode == 0
    circles = ElementTree.parse(tmp_path / "case" / "face.svg").iterfind(".//{*}circle")
    ys = defaultdict(list)
    for circle in circles:
        ys[circle.get("class")].append(float(circle.get("cy")))
    first, second = ys["dial"]
    assert (first < min(ys["hole"]), second > max(ys["hole"]), len(ys["button"])) == (True, True, 1)


@pytest.mark.parametrize("controls", [False, True])
def test_an_inscription_has_a_band_of_its_own(controls):
    layout = load_layout(StripSettings())
    plan = plan_case(
        layout,
        Options(
            inscription="Dla Babci, na 80. urodziny – Łukasz",
            buttons=("Undo",) * controls,
            dials=("A", "B") * controls,
        ),
    )
    inscription, *others = face_marks(plan, [])
    check_case(plan, stack(plan))
    assert inscription.meaning == "inscription" and plan.bay.contains(inscription.shape)
    assert inscription.shape.bounds[1] > max(each.shape.bounds[3] for each in others)
    without = face_marks(plan_case(layout, plan.options._replace(inscription="")), [])
    assert [each.shape.bounds for each in others] == [each.shape.bounds for each in without]


@pytest.mark.parametrize(("text", "words"), [("祖母", "typeface has no"), ("Grandma " * 24, "too long")])
def test_an_inscription_that_cannot_be_engraved_is_refused(tmp_path, text, words):
    done = cribpi("case", "--out", tmp_path / "case", "--inscription", text)
    assert (done.returncode, words in done.stderr, (tmp_path / "case").exists()) == (1, True, False)
