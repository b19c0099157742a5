"""Reads a layout file: see docs/settings.md."""

import re
from collections.abc import Sequence
from importlib.resources import files
from itertools import chain
from math import isfinite
from pathlib import Path
from typing import Annotated, get_args

from msgspec import Meta, Struct

from cribpi.board.layout import Hole, Lane, Layout
from cribpi.board.parts import LayoutName
from cribpi.config.toml_files import ConfigError, read_text, read_toml
from cribpi_bridge.settings import StripSettings

MOST_LEDS = 1000
BUILT_IN = get_args(LayoutName)
_LANE_SIZES = (60, 61, 120, 121)  # one or two laps, with or without a game hole


class _Row(Struct, forbid_unknown_fields=True):
    leds: str
    start: tuple[float, float]
    end: tuple[float, float]


class _Lane(Struct, forbid_unknown_fields=True):
    rows: list[_Row]


class _File(Struct, forbid_unknown_fields=True):
    leds: Annotated[int, Meta(ge=1, le=MOST_LEDS)]
    lanes: Annotated[list[_Lane], Meta(min_length=2, max_length=3)]
    track: str = ""
    leds_per_metre: Annotated[float, Meta(ge=10, le=500)] = 100
    format: Annotated[int, Meta(ge=1, le=1)] = 1


def is_file_name(layout: str) -> bool:
    return layout.lower().endswith(".toml")


def load_layout(strip: StripSettings) -> Layout:
    name = strip.layout
    try:
        if name.lower() in BUILT_IN:
            text = (files("cribpi.board") / "layouts" / f"{name.lower()}.toml").read_text(encoding="utf-8")
        elif is_file_name(name):
            text = read_text(Path(name))
        else:
            raise ConfigError(
                f"choose one of {', '.join(BUILT_IN)}, or give a file whose name ends in .toml."
            )
        return read_layout(text, strip.mirror, strip.reverse, strip.spare_at_turns)
    except ConfigError as mistake:
        raise ConfigError(f"layout {name}: {mistake}") from None


def read_layout(text: str, mirror: bool = False, reverse: bool = False, spare_at_turns: int = 0) -> Layout:
    file = read_toml(text, _File)
    rows = [
        [
            _read_row(row, f"lanes no. {lane_number} rows no. {number}", file.leds)
            for number, row in enumerate(lane.rows, 1)
        ]
        for lane_number, lane in enumerate(file.lanes, 1)
    ]
    lanes = [tuple(chain.from_iterable(lane)) for lane in rows]
    _check_lanes(lanes)
    track = _read_track(file, lanes)
    turns = _turns(list(chain.from_iterable(rows))) if spare_at_turns else []
    leds = file.leds + spare_at_turns * len(turns)
    xs, ys = [hole.x for hole in chain(*lanes)], [hole.y for hole in chain(*lanes)]
    left, right, top = min(xs), max(xs), min(ys)

    def as_built(hole: Hole) -> Hole:
        led = hole.led + spare_at_turns * sum(turn <= hole.led for turn in turns)
        return Hole(
            leds - 1 - led if reverse else led, right - hole.x if mirror else hole.x - left, hole.y - top
        )

    built = tuple(tuple(map(as_built, lane)) for lane in lanes)
    return Layout(leds, built, tuple(map(as_built, track)), file.leds_per_metre)


def _read_leds(text: str, where: str, count: int) -> list[int]:
    leds: list[int] = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,6})\s*(?:[-–]\s*([0-9]{1,6})\s*)?", part)
        if not found:
            raise ConfigError(
                f'{where}: write LEDs as numbers and ranges, such as "0-29" or "0, 15, 16", not “{part}”.'
            )
        first, last = int(found[1]), int(found[2] or found[1])
        if max(first, last) >= count:
            raise ConfigError(
                f"{where}: there is no LED {max(first, last)}; they are numbered 0 to {count - 1}."
            )
        leds += range(first, last + 1) if first <= last else range(first, last - 1, -1)
    return leds


def _read_row(row: _Row, where: str, count: int) -> list[Hole]:
    if not all(isfinite(n) and abs(n) <= MOST_LEDS for n in (*row.start, *row.end)):
        raise ConfigError(f"{where}: start and end are in LED pitches, from -{MOST_LEDS} to {MOST_LEDS}.")
    leds = _read_leds(row.leds, where, count)
    (x, y), (end_x, end_y), steps = row.start, row.end, max(len(leds) - 1, 1)
    return [Hole(led, x + (end_x - x) * n / steps, y + (end_y - y) * n / steps) for n, led in enumerate(leds)]


def _check_lanes(lanes: Sequence[Lane]) -> None:
    leds: dict[int, str] = {}
    places: dict[tuple[float, float], str] = {}
    for number, lane in enumerate(lanes, 1):
        if len(lane) not in _LANE_SIZES:
            raise ConfigError(
                f"lane {number} has {len(lane)} holes. It needs 60 or 120, and may add one game hole."
            )
        for index, hole in enumerate(lane, 1):
            name = f"hole {index} of lane {number}"
            if (first := leds.setdefault(hole.led, name)) != name:
                raise ConfigError(f"LED {hole.led} is both {first} and {name}.")
            if (first := places.setdefault((round(hole.x, 1), round(hole.y, 1)), name)) != name:
                raise ConfigError(f"{first} and {name} are in the same place.")


def _read_track(file: _File, lanes: Sequence[Lane]) -> Lane:
    holes = {hole.led: hole for hole in chain(*lanes)}
    leds = _read_leds(file.track, "track", file.leds) if file.track else []
    if leds and (len(leds) not in _LANE_SIZES or len(set(leds) & holes.keys()) != len(leds)):
        raise ConfigError(
            "track: it needs 60 or 120 different LEDs, each a hole of a lane, and may add a game hole."
        )
    return tuple(holes[led] for led in leds)


def _turns(rows: Sequence[Sequence[Hole]]) -> list[int]:
    """Returns the LEDs with which the strip starts a new row."""
    spans = [sorted(hole.led for hole in row) for row in rows]
    if any(span[-1] - span[0] + 1 != len(span) for span in spans):
        raise ConfigError("spare_at_turns needs a layout in which each row is one piece of strip.")
    return sorted(span[0] for span in spans)[1:]
