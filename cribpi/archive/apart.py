"""A version of a match that is kept beside the one with its id, after the two have parted."""

from msgspec.structs import replace

from cribpi.archive import adding
from cribpi.notation import comparing
from cribpi.notation.record import Record
from cribpi.rules.history import replay

MARK = "-apart-"


def have_parted(ours: Record, theirs: Record) -> bool:
    differ = comparing.shared_start(ours, theirs) < min(len(ours.actions), len(theirs.actions))
    return differ or not _is_one_match(ours, theirs)


def kept_apart(ours: Record, theirs: Record) -> Record:
    """Its id rests only on how they part, so it stays the same as either is played on. Games that both have count once."""
    shared = comparing.shared_start(ours, theirs) if _is_one_match(ours, theirs) else 0
    counted = range(1, len(replay(theirs.setup, theirs.actions[:shared]).match.results) + 1)
    parting = adding.fingerprint(replace(theirs, actions=theirs.actions[: shared + 1], date=""))
    return replace(
        theirs, uid=f"{original_id(theirs)[:40]}{MARK}{parting}", left_out=theirs.left_out | set(counted)
    )


def original_id(record: Record) -> str:
    return record.uid.partition(MARK)[0]


def _is_one_match(ours: Record, theirs: Record) -> bool:
    return not {"players", "rules"} & set(comparing.differences(ours, theirs))
