"""Who is ahead, in a line."""

from collections.abc import Sequence

from cribpi.rules.setup import Setup
from cribpi.words.language import _, ngettext
from cribpi.words.names import side_name


def tally(wins: Sequence[int]) -> str:
    return "–".join(map(str, wins))


def streak(setup: Setup, winners: Sequence[int]) -> str:
    """Describes a run of wins. `winners` is one side, once for each win in a row."""
    if len(winners) < 2:
        return ""
    name = side_name(setup, winners[0])
    return ngettext(
        "%(name)s: %(num)s win in a row", "%(name)s: %(num)s wins in a row", len(winners), name=name
    )


def summary(
    setup: Setup,
    tonight: Sequence[int],
    all_time: Sequence[int],
    skunks: Sequence[int],
    winners: Sequence[int],
) -> str:
    parts = [
        _("Tonight %(wins)s", wins=tally(tonight)) if any(tonight) else "",
        _("All time %(wins)s", wins=tally(all_time)) if any(all_time) else "",
        _("Skunks %(wins)s", wins=tally(skunks)) if any(skunks) else "",
        streak(setup, winners),
    ]
    return " · ".join(filter(None, parts))
