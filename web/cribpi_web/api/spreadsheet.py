"""Results as CSV that a spreadsheet opens as it should."""

import csv
import io
import re
from collections.abc import Iterable

from cribpi.storage.listing import Listed
from cribpi.words.language import _
from cribpi.words.names import side_name
from cribpi_web.http.languages import decimal_mark

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(
    r"[\W\d_]|(true|false|prawda|fałsz)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d",
    re.IGNORECASE,
)


def results_csv(matches: Iterable[Listed], language: str) -> str:
    """One row for each side of each game."""
    text = io.StringIO()
    text.write("\ufeff")  # without it Excel reads UTF-8 as a code page
    # Where the decimal mark is a comma, spreadsheets expect semicolons.
    writer = csv.writer(
        text, delimiter=";" if decimal_mark(language) == "," else ",", quoting=csv.QUOTE_NONNUMERIC
    )
    writer.writerow(
        [_("Date"), _("Match"), _("Game"), _("Player"), _("Against"), _("Score"), _("Won"), _("Skunked"),
         _("Points"), _("Spread"), _("Rated")]
    )  # fmt: skip
    for match in matches:
        names = [side_name(match.setup, side) for side in range(match.setup.sides)]
        for game, result in enumerate(match.results, 1):
            for side, name in enumerate(names):
                against = ", ".join(names[:side] + names[side + 1 :])
                writer.writerow(
                    [match.date, match.id, game, as_text(name), as_text(against), result.scores[side],
                     int(side == result.winner), result.skunks[side], result.club_points(side), result.spread(side),
                     int(game not in match.left_out)]
                )  # fmt: skip
    return text.getvalue()


def as_text(name: str) -> str:
    return "'" + name if _NOT_PLAIN_TEXT.match(name) else name
