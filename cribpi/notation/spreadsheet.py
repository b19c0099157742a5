"""Reads a spreadsheet of results that was saved as CSV: cribpi's own download, or a plain list of games."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby, islice, product
from typing import NamedTuple

from msgspec.structs import replace

from cribpi.notation.dates import DayOrder, day_order_of, read_date
from cribpi.notation.error_codes import (
    BAD_DATE,
    BAD_LINE,
    BAD_ROW,
    BOARD_GAMES_SKIPPED,
    EMPTY_CELL,
    LONG_LINE,
    MANY_ROWS,
    MISSING_COLUMN,
    NO_RESULTS,
    NUMBER_EXPECTED,
    PART_OF_A_GAME,
    REPEATED_COLUMN,
    UNEVEN_SIDES,
)
from cribpi.notation.header import at_line
from cribpi.notation.reader import LONGEST_LINE, Played, Warn
from cribpi.notation.record import Record
from cribpi.notation.results import ANY_TARGET, as_copy, result_record
from cribpi.rules.history import replay
from cribpi.rules.refusals import Problem, Unreadable

LINES_ABOVE_THE_HEADER = 50
MOST_ROWS = 100_000
_SEPARATORS = ",;\t"
_PLAIN = ("Date", "Player 1", "Score 1", "Player 2", "Score 2")
_OWN = ("Date", "Match", "Game", "Player", "Score")
_POLISH = {
    "data": "date",
    "gracz": "player",
    "wynik": "score",
    "mecz": "match",
    "gra": "game",
    "wrankingu": "rated",
}
_COLUMNS = {name.lower().replace(" ", ""): name for name in (*_PLAIN, *_OWN, "Rated")}
_PARTNERS = re.compile(r"\s+(?:and|i)\s+|\s*[&+/,]\s*", re.IGNORECASE)
_YEAR_AT_EITHER_END = re.compile(r"[0-9]{2}-[0-9]{2}-[0-9]{2}")
_THE_BOARD = ("The board", "Plansza")
_NAMELESS = re.compile(r"Gracz ([1-4])")


class HeaderRow(NamedTuple):
    line: int
    separator: str
    columns: list[str]  # as they are named here, or empty for one that is not used


class _Row(NamedTuple):
    line: int
    cells: dict[str, str]

    def text(self, column: str) -> str:
        if not (text := self.cells.get(column, "")):
            raise Unreadable(EMPTY_CELL, column=column)
        return text

    def number(self, column: str) -> int:
        if not (found := re.fullmatch(r"([0-9]{1,4})(?:[.,]0+)?", self.text(column))):
            raise Unreadable(NUMBER_EXPECTED, text=self.text(column)[:20])
        return int(found[1])


def find_header(lines: Iterable[str]) -> HeaderRow | None:
    """Returns None for a file that is no spreadsheet of results."""
    for (number, line), separator in product(
        enumerate(islice(lines, LINES_ABOVE_THE_HEADER), 1), _SEPARATORS
    ):
        cells = next(
            csv.reader([line[:LONGEST_LINE].replace("\0", "")], delimiter=separator, skipinitialspace=True),
            [],
        )
        columns = [_column(cell) for cell in cells]
        if len(set(filter(None, columns))) >= 3:
            with at_line(number):
                _check_columns(columns)
            return HeaderRow(number, separator, columns)
    return None


def read_spreadsheet(lines: Iterable[str], header: HeaderRow, warn: Warn | None = None) -> Iterator[Played]:
    """Yields each game as a result. Two identical rows are two games."""
    rows, copies = list(_rows(lines, header)), Counter[str]()
    if not rows:
        raise Unreadable(NO_RESULTS)
    order = day_order_of(row.cells.get("Date", "") for row in rows)
    for record in (
        _own_games(rows, order, warn)
        if "Match" in header.columns and "Player" in header.columns
        else _plain_games(rows, order)
    ):
        copies[record.uid] += 1
        yield as_copy(record, copies[record.uid]), replay(record.setup, record.actions)


def _column(cell: str) -> str:
    name = "".join(filter(str.isalnum, cell.lower()))
    word = name.rstrip("12")
    return _COLUMNS.get(_POLISH.get(word, word) + name[len(word) :], "")


def _check_columns(columns: Sequence[str]) -> None:
    for name in _OWN if {"Match", "Player"} <= set(columns) else _PLAIN:
        if columns.count(name) != 1:
            raise Unreadable(REPEATED_COLUMN if name in columns else MISSING_COLUMN, column=name)


def _rows(lines: Iterable[str], header: HeaderRow) -> Iterator[_Row]:
    def below_the_header() -> Iterator[str]:
        for number, line in islice(enumerate(lines, 1), header.line, None):
            if len(line) > LONGEST_LINE:
                raise Unreadable(BAD_LINE, line=number, reason=Unreadable(LONG_LINE, most=LONGEST_LINE))
            yield line.replace("\ufeff", "").rstrip("\x1a") + "\n"

    reader, start, kept = (
        csv.reader(below_the_header(), delimiter=header.separator, skipinitialspace=True, strict=True),
        header.line + 1,
        0,
    )
    try:
        for cells in reader:
            used = {name: cell.strip() for name, cell in zip(header.columns, cells, strict=False) if name}
            if any(used.values()) and [*map(_column, cells)] != header.columns:  # two downloads may be joined
                if (kept := kept + 1) > MOST_ROWS:
                    raise Unreadable(MANY_ROWS, most=MOST_ROWS)
                yield _Row(start, used)
            start = header.line + reader.line_num + 1
    except csv.Error:
        raise Unreadable(BAD_LINE, line=start, reason=Unreadable(BAD_ROW)) from None


def _plain_games(rows: Sequence[_Row], order: DayOrder) -> Iterator[Record]:
    for row in rows:
        with at_line(row.line):
            sides = [row.text("Player 1"), row.text("Player 2")]
            players, scores = _players(sides), [row.number("Score 1"), row.number("Score 2")]
            if players == sides and any(map(_PARTNERS.search, sides)):
                raise Unreadable(UNEVEN_SIDES)
            record = result_record(players, scores, _date(row.text("Date"), order))
        yield record


def _own_games(rows: Sequence[_Row], order: DayOrder, warn: Warn | None) -> Iterator[Record]:
    has_warned = False
    for _, group in groupby(rows, lambda row: [row.cells.get(name) for name in ("Date", "Match", "Game")]):
        first, *_ = sides = list(group)
        if not first.cells.get("Game"):  # the download's note of a match that could not be read
            continue
        if any(side.cells.get("Player") in _THE_BOARD for side in sides):
            if warn and not has_warned:
                warn(Problem(BOARD_GAMES_SKIPPED))
            has_warned = True
            continue
        with at_line(first.line):
            if len(sides) not in (2, 3):
                raise Unreadable(PART_OF_A_GAME)
            day = first.cells["Date"] and _date(first.cells["Date"], order)
            players = _players([side.text("Player").removeprefix("'") for side in sides])
            players = [
                _NAMELESS.sub(r"Player \1", name) if _NAMELESS.fullmatch(name) else name for name in players
            ]
            record = result_record(players, [side.number("Score") for side in sides], day, ANY_TARGET)
        yield replace(record, left_out=frozenset({1} if first.cells.get("Rated") == "0" else ()))


def _date(text: str, order: DayOrder) -> str:
    """Reads a result's date. A result is in the past, so 14/3/75 is in 1975."""
    if _YEAR_AT_EITHER_END.fullmatch(text):
        raise Unreadable(BAD_DATE, text=text)
    day = date.fromisoformat(read_date(text, order))
    is_a_century_out = str(day.year) not in text and day.year > date.today().year + 1
    return day.replace(year=day.year - 100 * is_a_century_out).isoformat()


def _players(sides: Sequence[str]) -> list[str]:
    """Returns the players in playing order. Two sides are pairs only if both name two people."""
    pairs = [_PARTNERS.split(side) for side in sides]
    if [len(each) for each in pairs] == [2, 2]:
        return [name for partners in zip(*pairs, strict=True) for name in partners]
    return list(sides)
