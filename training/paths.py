"""Lines and curves written as text."""

from functools import cache

import numpy as np

_STEPS = np.linspace(0, 1, 10)[1:, None]
_BEZIER = np.hstack([(1 - _STEPS) ** 2, 2 * _STEPS * (1 - _STEPS), _STEPS**2])


def curve(start: object, pull: object, end: object) -> np.ndarray:
    """The points after `start` on a curve that bends towards `pull`."""
    return _BEZIER @ np.array([start, pull, end], float)


@cache
def strokes(path: str) -> list[np.ndarray]:
    """Reads "0,0 5,0 ~9,0 9,4 | 0,9 9,9": `~` marks a point that pulls a curve, and `|` lifts the pen."""
    return [_stroke(part.split()) for part in path.split("|")]


def _stroke(words: list[str]) -> np.ndarray:
    points: list[np.ndarray] = []
    pull = None
    for word in words:
        point = np.array(word.lstrip("~").split(","), float)
        if word.startswith("~"):
            pull = point
        elif pull is None:
            points.append(point)
        else:
            points.extend(curve(points[-1], pull, point))
            pull = None
    return np.array(points)
