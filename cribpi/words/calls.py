"""Scores, called as a player would: "fifteen two, and a pair is four"."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from cribpi.rules.cards import Cards
from cribpi.rules.game import Counted, Renege
from cribpi.rules.near_misses import NearMiss
from cribpi.rules.scores import Kind, Score, total
from cribpi.words.language import N_, _, capitalised, ngettext, spoken
from cribpi.words.names import card_text

_LARGEST_IN_WORDS = 20
_OPENINGS: dict[Kind, str] = {
    "fifteen": N_("fifteen %(total)s"),
    "run": N_("a run of %(total)s"),
    "go": N_("one for the go"),
    "last_card": N_("one for last card"),
    "nobs": N_("one for his nob"),
    "heels": N_("two for his heels"),
    "number": N_("pegs %(total)s"),
    "claim": N_("pegs %(total)s"),
}
_NAMES: dict[Kind, str] = {
    "fifteen": N_("a fifteen"),
    "thirty_one": N_("thirty-one"),
    "run": N_("a run of %(points)s"),
    "flush": N_("a flush"),
    "nobs": N_("his nob"),
    "go": N_("the go"),
    "last_card": N_("last card"),
    "muggins": N_("muggins"),
    "penalty": N_("a renege"),
}
_PAIRS = {2: N_("a pair"), 6: N_("three of a kind"), 12: N_("four of a kind")}
_NEAR_MISSES = {
    "crib_flush": N_("A flush in the crib needs all five cards; four do not score."),
    "starter_flush": N_("No flush: every card in the hand must match, whatever the starter is."),
    "ace_low": N_("The ace is low, so K and A make no run."),
    "two_in_sequence": N_("No run: %(first)s and %(second)s need a third in sequence."),
    "broken_run": N_("No run: a repeated rank breaks it."),
}


class CountLine(NamedTuple):
    words: str
    cards: Cards
    running: int


def count_lines(scores: Sequence[Score]) -> Iterator[CountLine]:
    """Yields each combination with the total so far."""
    running = 0
    for score in scores:
        running += score.points
        words = _opening(score, running) if score.kind == "fifteen" else _name(score)
        yield CountLine(capitalised(words), score.cards, running)


def call(scores: Sequence[Score]) -> str:
    parts = []
    for index, score in enumerate(scores):
        running = total(scores[: index + 1])
        if not index or score.kind == "fifteen":
            parts.append(_opening(score, running))
        elif index == len(scores) - 1:
            parts.append(_("and %(what)s is %(total)s", what=_name(score), total=_number(running)))
        else:
            parts.append(_("%(what)s is %(total)s", what=_name(score), total=_number(running)))
    return ", ".join(parts) or _("no score")


def next_in_the_count(scores: Sequence[Score], new: int) -> str:
    """Calls the last so many combinations as they are found: "fifteen four", "and a pair is six"."""
    parts = []
    for end in range(len(scores) - new + 1, len(scores) + 1):
        score, running = scores[end - 1], total(scores[:end])
        if end == 1 or all(each.kind == "fifteen" for each in scores[:end]):
            parts.append(_opening(score, running))
        else:
            parts.append(_("and %(what)s is %(total)s", what=_name(score), total=_number(running)))
    return capitalised(", ".join(parts))


def verdict(counted: Counted, players: Sequence[str]) -> str:
    """Says how a claim compares with the cards. While muggins can be called, it gives only the claim itself."""
    name, missed = players[counted.seat], counted.missed
    if counted.claim is None:
        return ""
    if counted.open_to_muggins:
        return _("%(name)s claims %(claim)s.", name=name, claim=counted.claim)
    if counted.claim > counted.total:
        return _("It is %(total)s, not %(claim)s.", total=counted.total, claim=counted.claim)
    if not missed:
        if counted.muggins_by is not None:
            return _("No muggins: %(total)s was right.", total=counted.total)
        return _("%(total)s is right.", total=counted.total)
    if counted.muggins_by is not None:
        taker = players[counted.muggins_by]
        return ngettext("Muggins: %(name)s takes %(num)s point.", "Muggins: %(name)s takes %(num)s points.",
                        missed, name=taker)  # fmt: skip
    if counted.pegged == counted.total:
        return ngettext(
            "%(num)s point missed, but pegged anyway.", "%(num)s points missed, but pegged anyway.", missed
        )
    return ngettext("%(num)s point missed, and lost.", "%(num)s points missed, and lost.", missed)


def near_miss(miss: NearMiss) -> str:
    return _(
        _NEAR_MISSES[miss.kind], **dict(zip(("first", "second"), map(card_text, miss.cards), strict=False))
    )


def renege(slip: Renege, players: Sequence[str]) -> str:
    return _(
        "%(name)s could have played the %(card)s at %(count)s.",
        name=players[slip.seat],
        card=card_text(slip.card),
        count=slip.count,
    )


def _number(number: int) -> str:
    if not number and spoken() == "en":  # Other languages say "zero", as the library does.
        return "nothing"
    return _numbers_in_words(spoken())[number] if number <= _LARGEST_IN_WORDS else str(number)


@cache
def _numbers_in_words(language: str) -> list[str]:
    from unicode_rbnf import RbnfEngine  # kept off the start-up path

    engine = RbnfEngine.for_language(language)
    return [engine.format_number(number).text for number in range(_LARGEST_IN_WORDS + 1)]


def _name(score: Score) -> str:
    name = _PAIRS[score.points] if score.kind == "pair" else _NAMES[score.kind]
    return _(name, points=_number(score.points))


def _opening(score: Score, running: int) -> str:
    if score.kind in _OPENINGS:
        return _(_OPENINGS[score.kind], total=_number(running))
    return _("%(what)s for %(total)s", what=_name(score), total=_number(running))
