"""Measures the reader on a folder of photos, by source.

The folder's `labels.tsv` has a heading, then a line for each photo: its path under the folder in `file`,
and its cards, with spaces between them, in `cards`. A photo's source is the folder that it is in.
"""

import csv
import resource
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2

from cribpi_bridge.vision.recognition.reader import Reader

LONG_SIDE = 1600
HEADINGS = ["Source", "Photos", "Cards", "Found", "Sure", "Of sure, right", "Not there", "Photos exact"]


class Result(NamedTuple):
    file: Path
    cards: set[str]
    named: set[str]
    sure: set[str]
    seconds: float
    full_size: bool


def read_photos(folder: Path, reader: Reader) -> Iterator[Result]:
    with (folder / "labels.tsv").open(encoding="utf-8", newline="") as labels:
        rows = list(csv.DictReader(labels, delimiter="\t"))
    for row in rows:
        photo = cv2.imread(str(folder / row["file"]))
        if photo is None:
            raise FileNotFoundError(f"{folder / row['file']} is missing, or is no picture.")
        scale = LONG_SIDE / max(photo.shape)
        if scale < 1:
            photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        started = time.process_time()
        readings = reader.read(photo)
        seconds = time.process_time() - started
        named, sure = {one.card for one in readings}, {one.card for one in readings if one.sure}
        yield Result(Path(row["file"]), set(row["cards"].split()), named, sure, seconds, scale <= 1)


def report(results: list[Result]) -> Iterator[str]:
    """A Markdown table, then the cost, then each photo that was not read exactly."""
    sources = defaultdict(list)
    for result in results:
        sources[str(result.file.parent)].append(result)
    rows = [[source, *_figures(some)] for source, some in [*sources.items(), ("All", results)]]
    for row in (HEADINGS, ["---"] * len(HEADINGS), *rows):
        yield f"| {' | '.join(row)} |"
    yield ""
    if seconds := [result.seconds for result in results if result.full_size]:
        median, slowest = statistics.median(seconds), max(seconds)
        yield f"A {LONG_SIDE} px photo took {median:.2f} s of one core at the median, and {slowest:.2f} s at most."
    yield f"Peak memory was {_peak_megabytes():.0f} MB."
    yield from (_mistakes(result) for result in results if result.named != result.cards)


def _figures(results: list[Result]) -> list[str]:
    cards = sum(len(result.cards) for result in results)
    sure_and_right = sum(len(result.sure & result.cards) for result in results)
    return [
        str(len(results)),
        str(cards),
        _share(sum(len(result.named & result.cards) for result in results), cards),
        _share(sure_and_right, cards),
        _share(sure_and_right, sum(len(result.sure) for result in results)),
        str(sum(len(result.named - result.cards) for result in results)),
        _share(sum(result.named == result.cards for result in results), len(results)),
    ]


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def _mistakes(result: Result) -> str:
    missed = [f"missed {card}" for card in sorted(result.cards - result.named)]
    added = [
        f"named {card} ({'sure' if card in result.sure else 'unsure'})"
        for card in sorted(result.named - result.cards)
    ]
    return f"{result.file}: {', '.join(missed + added)}"


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
