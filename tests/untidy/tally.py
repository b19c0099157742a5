"""The judge's verdict on each deal, and their sums by kind of mishap."""

from dataclasses import dataclass, field
from math import ceil, nan

from tests.untidy.kinds import KINDS
from tests.untidy.script import HELD_OUT, NO_MISHAP


@dataclass
class Verdict:
    seed: int
    deal: int
    kind: str
    ended_right: bool = False  # before any correction
    wrong_unasked: bool = False
    taps: int = 0  # with answers, corrections and a go that wins
    winning_gos: int = 0
    questions: int = 0
    revisions: int = 0
    delays: list[float] = field(default_factory=list)  # of played cards that the camera entered
    delays_from_letting_go: list[float] = field(default_factory=list)
    entered: list = field(default_factory=list)  # these two only for a deal that was corrected
    true: list = field(default_factory=list)

    @property
    def unaided(self) -> bool:
        return self.ended_right and not self.taps

    @property
    def failed(self) -> bool:
        return not self.unaided or self.wrong_unasked or (self.kind == NO_MISHAP and self.revisions > 0)


class Tally:
    def __init__(self, verdicts):
        self.deals = len(verdicts)
        self.unaided = sum(each.unaided for each in verdicts)
        self.wrong_unasked = sum(each.wrong_unasked for each in verdicts)
        self.taps = sum(each.taps for each in verdicts)
        self.winning_gos = sum(each.winning_gos for each in verdicts)
        self.questions = sum(each.questions for each in verdicts)
        self.revisions = sum(each.revisions for each in verdicts)
        self.delay = _p95([seconds for each in verdicts for seconds in each.delays])
        self.delay_from_letting_go = _p95([s for each in verdicts for s in each.delays_from_letting_go])


def by_kind(verdicts) -> dict[str, Tally]:
    groups = {
        kind: [each for each in verdicts if each.kind == kind] for kind in (NO_MISHAP, *KINDS, HELD_OUT)
    }
    return {kind: Tally(group) for kind, group in {**groups, "all": verdicts}.items() if group}


def report(verdicts) -> str:
    row = "{:<18}{:>6}{:>9}{:>15}{:>6}{:>11}{:>11}{:>11}{:>13}".format
    lines = [
        row(
            "kind",
            "deals",
            "unaided",
            "wrong unasked",
            "taps",
            "questions",
            "revisions",
            "p95 rest",
            "p95 let go",
        )
    ]
    for kind, each in by_kind(verdicts).items():
        counts = each.deals, each.unaided, each.wrong_unasked, each.taps, each.questions, each.revisions
        lines.append(row(kind, *counts, f"{each.delay:.2f} s", f"{each.delay_from_letting_go:.2f} s"))
    total = Tally(verdicts)
    lines.append(
        f"{total.unaided / total.deals:.1%} right with no tap; {total.taps / total.deals:.3f} taps a deal; "
        f"{total.winning_gos} of the taps were a go that won."
    )
    return "\n".join(lines)


def _p95(values):
    return sorted(values)[ceil(0.95 * len(values)) - 1] if values else nan
