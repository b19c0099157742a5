"""A nudge for a player whose count is short."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from cribpi.rules.scores import Kind, Score
from cribpi.words.language import _, listed, ngettext


def what_is_missing(scores: Sequence[Score], missed: int) -> str:
    """Names what was missed only if no other combinations are worth the same."""
    parts: list[tuple[Kind, int]] = []
    for score in scores:
        # Three of a kind is three pairs, and players often see only some of them.
        parts += [("pair", 2)] * (score.points // 2) if score.kind == "pair" else [(score.kind, score.points)]
    ways = {
        some
        for size in range(1, len(parts) + 1)
        for some in combinations(parts, size)
        if sum(points for _kind, points in some) == missed
    }
    if len(ways) == 1:
        kinds = Counter(kind for kind, _points in ways.pop())
        return _(
            "Look again: %(what)s.", what=listed([_more(kind, number) for kind, number in kinds.items()])
        )
    return ngettext(
        "Look again: there is %(num)s more point.", "Look again: there are %(num)s more points.", missed
    )


def _more(kind: Kind, number: int) -> str:
    match kind:
        case "fifteen":
            return ngettext("%(num)s more fifteen", "%(num)s more fifteens", number)
        case "pair":
            return ngettext("%(num)s more pair", "%(num)s more pairs", number)
        case "run":
            return ngettext("%(num)s more run", "%(num)s more runs", number)
    return _("a flush") if kind == "flush" else _("his nob")
