"""Text as outlines, from a font that is installed with cribpi, so that a cutter needs no fonts."""

from functools import cache, reduce
from importlib.resources import files
from io import BytesIO

from fontTools.misc.bezierTools import quadraticPointAtT
from fontTools.pens.basePen import decomposeQuadraticSegment
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont
from shapely import Polygon, affinity, union_all
from shapely.geometry.base import BaseGeometry

from cribpi.workshop.case import CaseError
from cribpi.workshop.case.shapes import XY, middle

_ALONG_A_CURVE = (1 / 3, 2 / 3, 1)


def lettering(text: str, centre: XY, height: float) -> BaseGeometry:
    """Returns text as an outline. `height` is that of a capital letter."""
    letters, width = [], 0.0
    for character in text:
        outline, advance = _glyph(character)
        letters.append(affinity.translate(outline, width))
        width += advance
    line = union_all(letters)
    scale = height / _font()["OS/2"].sCapHeight
    x, y = centre[0] - middle(line)[0] * scale, centre[1] + height / 2
    return affinity.affine_transform(line, [scale, 0, 0, -scale, x, y])  # a font's y runs upwards


@cache
def _font() -> TTFont:
    return TTFont(BytesIO((files("font_source_sans_pro") / "files/SourceSansPro-Semibold.ttf").read_bytes()))


@cache
def _glyph(character: str) -> tuple[BaseGeometry, float]:
    """Returns a letter's outline, and how far on the next letter starts."""
    if ord(character) not in _font().getBestCmap():
        raise CaseError(f"The case’s typeface has no {character!r}.")
    glyphs = _font().getGlyphSet()
    glyph = glyphs[_font().getBestCmap()[ord(character)]]
    pen = DecomposingRecordingPen(glyphs)
    glyph.draw(pen)
    contours: list[list[XY]] = []
    for stroke, points in pen.value:
        match stroke:
            case "moveTo":
                contours.append([*points])
            case "lineTo":
                contours[-1] += points
            case "qCurveTo":
                for control, end in decomposeQuadraticSegment(points):
                    start = contours[-1][-1]
                    contours[-1] += [quadraticPointAtT(start, control, end, t) for t in _ALONG_A_CURVE]
    # A contour inside another is a hole, as in a 0.
    shapes: list[BaseGeometry] = [Polygon(), *map(Polygon, contours)]
    return reduce(lambda shape, other: shape ^ other, shapes), glyph.width
