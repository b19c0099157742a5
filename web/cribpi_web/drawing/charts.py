"""Line charts as SVG geometry, sized for a phone."""

from collections.abc import Sequence
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 42, 328, 10, 160  # of the plot, in a picture 340 by 196
MOST_POINTS = 200


class Chart(NamedTuple):
    lines: list[str]
    ends: list[tuple[float, float]]
    y_ticks: list[tuple[str, float]]
    x_ticks: list[tuple[str, float]]


def line_chart(
    series: Sequence[Sequence[float]],
    y_ticks: dict[float, str],
    x_ticks: dict[int, str],
    stepped: bool = False,
) -> Chart:
    low, high, last = min(y_ticks), max(y_ticks), max(len(series[0]) - 1, 1)

    def x(index: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * index / last, 1)

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    def line(values: Sequence[float]) -> str:
        shown = [*range(0, len(values) - 1, 1 + len(values) // MOST_POINTS), len(values) - 1]
        step = "H{}V{}" if stepped else "L{} {}"
        return f"M{LEFT} {y(values[0])}" + "".join(step.format(x(at), y(values[at])) for at in shown)

    return Chart(
        [line(values) for values in series],
        [(x(len(values) - 1), y(values[-1])) for values in series],
        [(label, y(value)) for value, label in y_ticks.items()],
        [(label, x(index)) for index, label in _spaced(x_ticks, last)],
    )


def _spaced(ticks: dict[int, str], last: int) -> list[tuple[int, str]]:
    """Returns the ticks without those that would print over their neighbour."""
    kept: list[tuple[int, str]] = []
    for index, label in ticks.items():
        if not kept or index - kept[-1][0] >= last / 16:
            kept.append((index, label))
    return kept
