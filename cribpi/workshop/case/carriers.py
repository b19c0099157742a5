"""What carries a layout's LEDs: straight pieces of strip, or one panel. A layout lists only the holes."""

from itertools import combinations, product
from math import dist
from typing import NamedTuple

from shapely import Polygon, box

from cribpi.board.layout import Hole, Layout
from cribpi.workshop.case import CaseError, parts
from cribpi.workshop.case.shapes import XY, bar, grown, rectangle, step

WELL = 8.0  # beyond the end of a strip, where its wires go down to the bay
_IN_LINE = 0.02  # pitches by which a hole may miss its place on a strip


class Carrier(NamedTuple):
    first_led: int
    heading: XY  # of the data
    leds: list[XY]  # starting at the first LED; those that have no hole too
    shape: Polygon
    wells: list[Polygon]  # openings below it, for its wires
    joints: list[Polygon]  # room above it, for solder


def carriers_of(layout: Layout, pitch: float, strip_width: float, baffle_reach: float) -> list[Carrier]:
    """Returns the strips or the panel.

    `baffle_reach` is how far from an LED's centre its cell and that cell's wall extend.
    """
    if columns := _panel_columns(layout):
        return [_panel(layout, columns, pitch)]
    strips = [_strip(run, pitch, strip_width, baffle_reach) for run in _straight_runs(layout)]
    for one, other in combinations(strips, 2):
        if grown(one.shape, -0.01).intersects(other.shape):
            raise CaseError(
                f"The strips that start at LEDs {one.first_led} and {other.first_led} would overlap: they are "
                f"{strip_width:g} mm wide. Use a larger pitch or a narrower strip, or move the rows apart."
            )
    return strips


def _panel_columns(layout: Layout) -> range | None:
    """Returns the x of each column, if the LEDs fill a grid that is wired column by column."""
    rows = sorted({round(hole.y, 2) for hole in layout.holes})
    if rows != list(range(len(rows))) or layout.leds % len(rows):
        return None
    for sense in (1, -1):
        starts = {round(hole.x - sense * (hole.led // len(rows)), 2) for hole in layout.holes}
        if len(starts) == 1:
            start = round(starts.pop())
            return range(start, start + sense * (layout.leds // len(rows)), sense)
    return None


def _panel(layout: Layout, columns: range, pitch: float) -> Carrier:
    rows = layout.leds // len(columns)
    # The data zigzags, so any one hole tells whether LED 0 is at the back or the front.
    known = min(layout.holes)
    column, place = divmod(known.led, rows)
    starts_at_back = (round(known.y) == place) == (column % 2 == 0)
    ys = range(rows) if starts_at_back else range(rows - 1, -1, -1)
    leds = [(x * pitch, y * pitch) for x, y in product(columns, ys)]
    left, top, length, width = (min(columns) - 0.5) * pitch, -pitch / 2, len(columns) * pitch, rows * pitch
    window = min(parts.PANEL_LEADS.length, length / 5), min(parts.PANEL_LEADS.width, width / 2)
    wells = [rectangle((left + length * share, top + width / 2), *window) for share in (0.14, 0.5, 0.86)]
    return Carrier(0, (columns.step, 0), leds, box(left, top, left + length, top + width), wells, [])


def _straight_runs(layout: Layout) -> list[list[Hole]]:
    runs: list[list[Hole]] = []
    for hole in sorted(layout.holes):
        if runs and _continues(runs[-1], hole):
            runs[-1].append(hole)
        else:
            runs.append([hole])
    return runs


def _continues(run: list[Hole], hole: Hole) -> bool:
    """Returns whether an uncut strip through the run would put this hole's LED under it."""
    first, onward = run[0], hole.led - run[0].led
    if len(run) == 1:
        return abs(dist((first.x, first.y), (hole.x, hole.y)) - onward) < _IN_LINE
    return dist(step((first.x, first.y), _heading(run), onward), (hole.x, hole.y)) < _IN_LINE


def _heading(run: list[Hole]) -> XY:
    first, last = run[0], run[-1]
    length = dist((first.x, first.y), (last.x, last.y))
    return ((last.x - first.x) / length, (last.y - first.y) / length) if length else (1, 0)


def _strip(run: list[Hole], pitch: float, width: float, baffle_reach: float) -> Carrier:
    first, heading = run[0], _heading(run)
    start = first.x * pitch, first.y * pitch
    leds = [step(start, heading, n * pitch) for n in range(run[-1].led - first.led + 1)]

    def beyond_each_end(near: float) -> list[Polygon]:
        far = pitch / 2 + WELL
        return [
            bar(step(end, heading, sense * near), step(end, heading, sense * far), width + 2 * parts.PLAY)
            for end, sense in ((leds[0], -1), (leds[-1], 1))
        ]

    shape = bar(step(leds[0], heading, -pitch / 2), step(leds[-1], heading, pitch / 2), width)
    return Carrier(first.led, heading, leds, shape, beyond_each_end(pitch / 2), beyond_each_end(baffle_reach))
