"""Results as CSV that a spreadsheet opens as it should."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from cribpi.storage.match_lists import MatchSummary
from cribpi.words.language import _
from cribpi.words.names import side_name
from cribpi_web.http.languages import decimal_mark, speaking

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(
    r"[\W\d_]|(true|false|prawda|fałsz)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d",
    re.IGNORECASE,
)


def results_csv(matches: Iterable[MatchSummary | int], language: str) -> Iterator[str]:
    """Yields one row for each side of each game, a match at a time. One that cannot be read comes as its id."""
    # Where the decimal mark is a comma, spreadsheets expect semicolons.
    delimiter = ";" if decimal_mark(language) == "," else ","

    def lines(rows: Iterable[list[object]]) -> str:
        text = io.StringIO()
        with speaking(language):
            csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
        return text.getvalue()

    yield "\ufeff" + lines(_headings())  # without the mark, Excel reads UTF-8 as a code page
    yield from (lines(_rows(match)) for match in matches)


def _headings() -> Iterator[list[object]]:
    yield [_("Date"), _("Match"), _("Game"), _("Player"), _("Against"), _("Score"), _("Won"), _("Skunked"),
           _("Points"), _("Spread"), _("Rated")]  # fmt: skip


def _rows(match: MatchSummary | int) -> Iterator[list[object]]:
    if isinstance(match, int):
        yield ["", match, "", _("This game’s record cannot be read."), *[""] * 7]
        return
    names = [side_name(match.setup, side) for side in range(match.setup.sides)]
    for game, result in enumerate(match.results, 1):
        for side, name in enumerate(names):
            against = ", ".join(names[:side] + names[side + 1 :])
            yield [match.date, match.id, game, as_text(name), as_text(against), result.scores[side],
                   int(side == result.winner), result.skunks[side], result.club_points(side), result.spread(side),
                   int(game not in match.left_out)]  # fmt: skip


def as_text(name: str) -> str:
    return "'" + name if _NOT_PLAIN_TEXT.match(name) else name
