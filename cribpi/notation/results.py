"""A result from another table: a match whose only entry is its final score."""

import hashlib
from collections.abc import Sequence

from msgspec.structs import replace

from cribpi.notation.error_codes import RESULT_PLAYERS, RESULT_SCORES
from cribpi.notation.record import Record
from cribpi.rules import actions as do
from cribpi.rules.pegs import SHORT_GAME
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import HIGHEST_TARGET, LOWEST_TARGET, Setup, checked, folded_name, sides_for

USUAL_TARGETS = (HIGHEST_TARGET, SHORT_GAME)
ANY_TARGET = range(LOWEST_TARGET, HIGHEST_TARGET + 1)
_PREFIX = "result-"


def result_record(
    players: Sequence[str], scores: Sequence[int], date: str, targets: Sequence[int] = USUAL_TARGETS
) -> Record:
    """Returns a result as a match. `players` are in playing order, so the first and third of four are partners.

    The same game gets the same id and the same seats, whichever way round it is given.
    """
    if len(scores) != sides_for(len(players)):
        raise Refusal(RESULT_PLAYERS)
    check_final(scores, targets)
    names = checked(Setup(tuple(players))).players
    sides = [sorted(names[side :: len(scores)], key=folded_name) for side in range(len(scores))]
    ranked = sorted(zip(scores, sides, strict=True), key=lambda each: (-each[0], folded_name(each[1][0])))
    seated = tuple(name for partners in zip(*(side for _, side in ranked), strict=True) for name in partners)
    final = tuple(score for score, _ in ranked)
    digest = hashlib.sha256(do.to_json((date, [*map(folded_name, seated)], final))).hexdigest()[:16]
    return Record(Setup(seated, target=final[0]), (do.SetScores(final),), f"{_PREFIX}{digest}-1", date)


def check_final(scores: Sequence[int], targets: Sequence[int]) -> None:
    *losers, winner = sorted(scores)
    if winner not in targets or not all(0 <= score < winner for score in losers):
        raise Refusal(RESULT_SCORES, scores="–".join(map(str, scores)))


def is_a_result(uid: str) -> bool:
    return uid.startswith(_PREFIX) and uid.rpartition("-")[2].isdecimal()


def copy_number(uid: str) -> int:
    """Returns which of a day's identical games this result is, counting from 1."""
    return int(uid.rpartition("-")[2])


def as_copy(record: Record, number: int) -> Record:
    return replace(record, uid=f"{record.uid.rpartition('-')[0]}-{number}")
