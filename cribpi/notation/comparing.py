"""How two records of one match differ."""

from typing import Literal

from msgspec.structs import replace

from cribpi.notation.record import Record
from cribpi.notation.writer import write_action
from cribpi.rules.setup import folded_name

Difference = Literal["players", "rules", "play", "date", "left_out", "throws"]


def differences(ours: Record, theirs: Record) -> list[Difference]:
    differs: dict[Difference, bool] = {
        "players": _names(ours) != _names(theirs),
        "rules": replace(ours.setup, players=()) != replace(theirs.setup, players=()),
        "play": entries(ours) != entries(theirs),
        "date": bool(theirs.date) and ours.date != theirs.date,
        "left_out": ours.left_out != theirs.left_out,
        "throws": set(ours.throws) != set(theirs.throws),
    }
    return [kind for kind in differs if differs[kind]]


def goes_further(ours: Record, theirs: Record) -> bool:
    """Whether theirs is this very match, played on."""
    is_this_match = not {"players", "rules"} & set(differences(ours, theirs))
    return is_this_match and len(theirs.actions) > shared_start(ours, theirs) == len(ours.actions)


def shared_start(ours: Record, theirs: Record) -> int:
    """How many entries they agree on before they part."""
    pairs = list(zip(entries(ours), entries(theirs), strict=False))
    return next((at for at, (one, other) in enumerate(pairs) if one != other), len(pairs))


def other_names(ours: Record, theirs: Record) -> dict[int, str]:
    """By seat, the names in theirs that may be the same person's, renamed."""
    own, other = _names(ours), _names(theirs)
    is_same_company = any(a == b for a, b in zip(own, other, strict=False)) or entries(ours) == entries(
        theirs
    )
    if len(own) != len(other) or not is_same_company:
        return {}
    return {
        seat: name
        for seat, name in enumerate(theirs.setup.players)
        if other[seat] not in own and own[seat] not in other
    }


def entries(record: Record) -> list[str]:
    """As text, which drops what makes no difference, such as "nobs": false."""
    return list(map(write_action, record.actions))


def _names(record: Record) -> list[str]:
    return list(map(folded_name, record.setup.players))
