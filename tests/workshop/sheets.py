"""Reads back the files that `cribpi case` writes, and burns them with an imaginary beam."""

import re
from xml.etree import ElementTree

import shapely
from click.testing import CliRunner
from shapely import Point, Polygon, box

from cribpi.cli import main

SVG = "{http://www.w3.org/2000/svg}"
STACK = ("face", "diffuser", "baffle", "bed", "floor", "spacer", "base")
CONTROLS = "[buttons]\nenabled = true\n[display]\nenabled = true\n"


class Sheet:
    """What is left of a sheet once a beam of this width has followed every red line."""

    def __init__(self, path, kerf):
        self.svg = ElementTree.parse(path).getroot()
        self.engraving, self.cutting = self.svg.findall(f"{SVG}g")
        *inner, outer = self.cutting
        self.outline = shape_of(outer).buffer(-kerf / 2, join_style="mitre")
        self.uses = [line.get("class") for line in inner]
        self.cuts = [shape_of(line).buffer(kerf / 2, join_style="mitre") for line in inner]
        self.solid = self.outline.difference(shapely.union_all(self.cuts))
        self.marks = [shape_of(mark) for mark in self.engraving]
        shapely.prepare(self.solid)

    def cuts_for(self, use):
        return [cut for cut, its_use in zip(self.cuts, self.uses, strict=True) if its_use == use]

    def centres(self, use):
        return [(round(cut.centroid.x, 3), round(cut.centroid.y, 3)) for cut in self.cuts_for(use)]


def shape_of(element):
    if element.tag == f"{SVG}circle":
        return Point(float(element.get("cx")), float(element.get("cy"))).buffer(float(element.get("r")), 6)
    shape = Polygon()
    for ring in re.findall("M(.*?)Z", element.get("d")):
        shape ^= Polygon([tuple(map(float, point.split(","))) for point in ring.split()])
    return shape


def size_of(shape):
    left, top, right, bottom = shape.bounds
    return right - left, bottom - top


def square(x, y, side):
    return box(x - side / 2, y - side / 2, x + side / 2, y + side / 2)


def run(folder, settings, *options):
    (folder / "settings.toml").write_text(settings)
    arguments = ["case", "--out", folder / "case", "--config", folder / "settings.toml", *options]
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def cut(folder, settings, *options, kerf=0.15):
    result = run(folder, settings, "--kerf", kerf, *options)
    assert result.exit_code == 0, result.output
    return {path.stem: Sheet(path, kerf) for path in (folder / "case").iterdir()}, result.output
