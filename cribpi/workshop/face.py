"""The template as plain shapes, in millimetres."""

from itertools import pairwise
from math import hypot
from typing import Literal, NamedTuple

from cribpi.board import markings
from cribpi.board.layout import Layout

Paper = Literal["a4", "letter"]

MARGIN = 22.0
SCALE_BAR = 100.0
LONGEST_SIDE = 6500  # of one that is tiled over pages: the long layout at the widest pitch fits


class Circle(NamedTuple):
    x: float
    y: float
    radius: float


class Segment(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float


class Text(NamedTuple):
    text: str
    x: float  # of its middle
    y: float
    size: float


class Face(NamedTuple):
    width: float
    height: float
    holes: list[Circle]
    lines: list[Segment]
    texts: list[Text]


def draw_face(layout: Layout, pitch: float) -> Face:
    def at(x: float, y: float) -> tuple[float, float]:
        return MARGIN + x * pitch, MARGIN + y * pitch

    width, height = (size * pitch + 2 * MARGIN for size in markings.size_of(layout))
    radius, size = min(2.0, pitch * 0.25), min(3.0, pitch * 0.34)
    holes = [Circle(*at(hole.x, hole.y), radius) for hole in layout.holes]
    corners = [(0.5, 0.5), (width - 0.5, 0.5), (width - 0.5, height - 0.5), (0.5, height - 0.5), (0.5, 0.5)]
    lines = [Segment(*one, *other) for one, other in pairwise(corners)]
    texts = []
    for x, y, _ in holes:  # a cross for the centre punch
        lines += [
            Segment(x - radius / 2, y, x + radius / 2, y),
            Segment(x, y - radius / 2, x, y + radius / 2),
        ]
    for number, lane in enumerate(layout.lanes, 1):
        for one, other in zip(lane[4::5], lane[5::5], strict=False):
            if one.y == other.y:
                lines.append(
                    Segment(*at((one.x + other.x) / 2, one.y - 0.3), *at((one.x + other.x) / 2, one.y + 0.3))
                )
        texts += [Text(mark.text, *at(mark.x, mark.y), size) for mark in markings.numbers(layout, lane, 0.55)]
        for mark in markings.skunk_lines(lane, 121):
            lines.append(Segment(*at(mark.x, mark.y - 0.45), *at(mark.x, mark.y + 0.45)))
            texts.append(Text(mark.text, *at(mark.x + 0.25, mark.y - 0.42), size * 0.8))
        first, second = lane[:2]
        back = 11 / pitch / hypot(second.x - first.x, second.y - first.y)
        start = at(first.x - (second.x - first.x) * back, first.y - (second.y - first.y) * back)
        texts.append(Text(f"Start {number}", *start, 3.0))
    din = min(layout.holes)
    texts.append(Text(f"LED {din.led}", *at(din.x, din.y - 0.55), size))
    return Face(width, height, holes, lines, texts)


def scale_bar(x: float, y: float) -> tuple[list[Segment], Text]:
    ticks = [Segment(x + mm, y - 1.5, x + mm, y) for mm in range(0, int(SCALE_BAR) + 1, 10)]
    return [Segment(x, y, x + SCALE_BAR, y), *ticks], Text(
        "This bar is 100 mm", x + SCALE_BAR / 2, y + 3, 2.8
    )
