"""What this board has and what another version has, each in a few words."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from cribpi.notation.comparing import Difference, shared_start
from cribpi.notation.record import Record
from cribpi.rules.history import History, replay
from cribpi.rules.setup import Setup
from cribpi.words.language import N_, _
from cribpi.words.names import LEVEL_NAMES, cards_text, describe, players_of, side_name, standing

_RULES = {
    "dealer": N_("Dealer"), "target": N_("Play to"), "games": N_("Games in the match"), "variant": N_("Variant"),
    "flush": N_("Flush"), "nobs": N_("Nobs"), "missed": N_("Missed points"),
    "next_dealer": N_("Who deals the next game"), "head_start": N_("Head start"), "stinkhole": N_("Stinkhole"),
    "opponent": N_("Against the board"),
}  # fmt: skip
_VALUES: dict[Any, str] = {
    True: N_("on"), False: N_("off"), "six-card": N_("Six-card"), "five-card": N_("Five-card"),
    "given": N_("Are given"), "lost": N_("Are lost"), "muggins": N_("Muggins"),
    "loser": N_("The loser"), "alternate": N_("Take turns"), None: N_("off"), **LEVEL_NAMES,
}  # fmt: skip


def title(record: Record) -> str:
    sides = " · ".join(side_name(record.setup, side) for side in range(record.setup.sides))
    return f"{sides}, {record.date}" if record.date else sides


def matches(ours: Record, theirs: Record, differing: Sequence[Difference]) -> tuple[str, str]:
    def side(record: Record, other: Record) -> str:
        return " ".join(filter(None, (_part(kind, record, other) for kind in differing)))

    return side(ours, theirs), side(theirs, ours)


def lacking_match(theirs: Record, is_damaged: bool) -> tuple[str, str]:
    ours = _("This game’s record cannot be read.") if is_damaged else _("It was deleted.")
    return ours, _scores(replay(theirs.setup, theirs.actions))


def one_person(own: str, other: str) -> str:
    return _("Are %(own)s and %(other)s one person?", own=own, other=other)


def tallies(names: Sequence[str], ours: Sequence[int], theirs: Sequence[int]) -> tuple[str, str, str]:
    setup = Setup(tuple(names))
    return _("Wins on wood"), standing(setup, ours or [0] * setup.sides), standing(setup, theirs)


def _part(kind: Difference, record: Record, other: Record) -> str:
    match kind:
        case "players":
            return f"{_('Players')}: {', '.join(players_of(record.setup))}."
        case "rules":
            return _rules(record.setup, other.setup)
        case "play":
            return _play(record, other)
        case "date":
            return f"{_('Date')}: {record.date or '–'}."
        case "left_out":
            games = ", ".join(map(str, sorted(record.left_out)))
            return (
                _("Left out of the statistics: game %(games)s.", games=games)
                if games
                else _("Every game is rated.")
            )
        case "throws":
            return _throws(record, other)


def _rules(setup: Setup, other: Setup) -> str:
    def value(name: str, rule: object) -> str:
        if name == "dealer":
            return players_of(setup)[setup.dealer]
        if name == "head_start":
            return standing(setup, setup.head_start or [0] * setup.sides)
        return _(_VALUES[rule]) if isinstance(rule, bool | str | None) else str(rule)

    own, others = asdict(setup), asdict(other)
    return " ".join(
        f"{_(label)}: {value(name, own[name])}."
        for name, label in _RULES.items()
        if own[name] != others[name]
    )


def _play(record: Record, other: Record) -> str:
    history, shared = replay(record.setup, record.actions), shared_start(record, other)
    if shared >= min(len(record.actions), len(other.actions)):
        ending = _("It stops earlier.") if shared == len(record.actions) else _("It goes further.")
        return f"{_scores(history)} {ending}"
    step = history.played[shared]
    return (
        _scores(history)
        + " "
        + _(
            "The first difference is in game %(game)s, deal %(deal)s: %(entry)s.",
            game=step.before.number,
            deal=step.before.game.deal.number,
            entry=describe(step.action, players_of(record.setup)),
        )
    )


def _scores(history: History) -> str:
    match = history.match
    games = [standing(match.setup, result.scores) for result in match.results]
    if match.game.phase != "over":
        games.append(_("%(scores)s, unfinished", scores=standing(match.setup, match.game.scores)))
    return "; ".join(games) + "."


def _throws(record: Record, other: Record) -> str:
    noted = [
        _(
            "%(name)s threw %(cards)s in deal %(deal)s.",
            name=players_of(record.setup)[throw.seat],
            cards=cards_text(throw.cards),
            deal=throw.deal,
        )
        for throw in record.throws
        if throw not in other.throws
    ]
    return " ".join(noted) or _("That throw is not noted.")
