"""An explanation of the engine's, in a player's words. Chances are always in per cent, and points are named as points."""

from collections.abc import Callable

from cribpi.player.position import KEPT, Position, follow
from cribpi.player.ranks import RANKS, VALUES
from cribpi.player.reasons import CardFigures, Explanation, Reason
from cribpi.rules.cards import Cards, card
from cribpi.rules.scores import Score
from cribpi.words.language import N_, _, listed, ngettext, spoken
from cribpi.words.names import cards_text

Draw = Callable[[Cards], str]

_MEANS = {
    "hand": N_(
        "Throwing %(best)s leaves a hand of %(one)s points on average, against %(other)s after %(rival)s."
    ),
    "own_crib": N_(
        "With %(best)s, your crib makes %(one)s points on average, against %(other)s with %(rival)s."
    ),
    "their_crib": N_(
        "With %(best)s, their crib makes %(one)s points on average, against %(other)s with %(rival)s."
    ),
    "pegs": N_(
        "After throwing %(best)s you peg %(one)s points on average, against %(other)s after %(rival)s."
    ),
    "gives": N_(
        "After throwing %(best)s they peg %(one)s points on average, against %(other)s after %(rival)s."
    ),
    "reply": N_(
        "Their reply to the %(best)s scores %(one)s points on average, against %(other)s on the %(rival)s."
    ),
    "answer": N_(
        "After the %(best)s your next card can score %(one)s points on average, against %(other)s after the %(rival)s."
    ),
    "we_peg": N_(
        "After the %(best)s you peg %(one)s points on average in the rest of the play, against %(other)s after the %(rival)s."
    ),
    "they_peg": N_(
        "After the %(best)s they peg %(one)s points on average in the rest of the play, against %(other)s after the %(rival)s."
    ),
    "net": N_(
        "Over the rest of the play, your pegging less theirs averages %(one)s points after the %(best)s, against %(other)s after the %(rival)s."
    ),
}
_CHANCES = {
    "hand": N_(
        "Throwing %(best)s leaves a hand of at least %(points)s in %(one)s of deals, against %(other)s after %(rival)s."
    ),
    "own_crib": N_(
        "With %(best)s, your crib makes at least %(points)s in %(one)s of deals, against %(other)s with %(rival)s."
    ),
    "their_crib": N_(
        "With %(best)s, their crib makes at least %(points)s in %(one)s of deals, against %(other)s with %(rival)s."
    ),
    "pegs": N_(
        "After throwing %(best)s you peg at least %(points)s in %(one)s of deals, against %(other)s after %(rival)s."
    ),
    "gives": N_(
        "After throwing %(best)s they peg at least %(points)s in %(one)s of deals, against %(other)s after %(rival)s."
    ),
    "we_peg": N_(
        "After the %(best)s you peg at least %(points)s in %(one)s of deals, against %(other)s after the %(rival)s."
    ),
    "they_peg": N_(
        "After the %(best)s they peg at least %(points)s in %(one)s of deals, against %(other)s after the %(rival)s."
    ),
    "reply_wins": N_(
        "Their reply to the %(best)s scores enough to win in %(one)s of deals, against %(other)s on the %(rival)s."
    ),
    "answer_wins": N_(
        "After the %(best)s your next card scores enough to win in %(one)s of deals, against %(other)s after the %(rival)s."
    ),
    "go": N_(
        "After the %(best)s they must say go in %(one)s of deals, against %(other)s after the %(rival)s."
    ),
}
_HEADLINES = {
    "hand": N_("Keep the better hand"),
    "own_crib": N_("Feed your own crib"),
    "their_crib": N_("Give their crib less"),
    "pegs": N_("Keep cards that peg"),
    "gives": N_("Keep cards that are safe to play"),
    "wins_now": N_("Peg out"),
    "now": N_("Take the points"),
    "reply": N_("Leave them less to score"),
    "reply_wins": N_("Do not let them peg out"),
    "answer": N_("Set up your next card"),
    "answer_wins": N_("Set up the winning card"),
    "go": N_("Play for the go"),
    "we_peg": N_("Play for points"),
    "they_peg": N_("Play safe"),
    "net": N_("Think of the rest of the play"),
}
_COMBINATIONS = {
    "fifteen": N_("%(cards)s make fifteen."),
    "pair": N_("%(cards)s score as pairs."),
    "run": N_("%(cards)s are a run."),
    "flush": N_("%(cards)s are a flush."),
}


def headline(position: Position, reason: Reason | None) -> str:
    return _(_HEADLINES[_kind(position, reason)]) if reason else _("There is little in it")


def reason_text(position: Position, explained: Explanation, draw: Draw = cards_text) -> str:
    reason, best = explained.reason, explained.choices[0].cards
    if explained.rival is None:
        return _("No other choice would change your chance of winning.")
    rival = explained.choices[explained.rival].cards
    if not reason:
        return _("No one thing sets %(best)s apart from %(rival)s.", best=draw(best), rival=draw(rival))
    sentences = [
        _concession(explained, draw),
        combination_text(reason.combination, draw) if reason.combination else "",
        _figures(position, reason, draw(best), draw(rival)),
        _line(reason, draw(best), draw(rival), draw),
    ]
    return " ".join(filter(None, sentences))


def combination_text(score: Score, draw: Draw = cards_text) -> str:
    is_one_pair = score.kind == "pair" and len(score.cards) == 2
    return _(
        N_("%(cards)s are a pair.") if is_one_pair else _COMBINATIONS[score.kind], cards=draw(score.cards)
    )


def inferences(position: Position, draw: Draw = cards_text) -> list[str]:
    """Returns what the engine knows of the opponent's hand from the play."""
    if position.is_a_throw:
        return []
    play, found = follow(position), []
    theirs, passes = play.their_cards, [turn.pile for turn in play.theirs if not turn.card]
    if passes and len(theirs) < KEPT:
        pile = min(passes, key=lambda each: each.count)
        ranks = listed([draw((card(rank),)) for rank in RANKS if VALUES[rank] <= pile.room], "or")
        found.append(
            _("They could not play at %(count)s, so they hold no %(ranks)s.", count=pile.count, ranks=ranks)
        )
    if position.flush and len(theirs) == KEPT and theirs[0].suit and len({each.suit for each in theirs}) == 1:
        found.append(_("Their cards, %(cards)s, are a flush.", cards=draw(theirs)))
    return found


def percent(chance: float, digits: int = 1) -> str:
    return _decimal(100 * chance, digits) + "%"


def points_text(points: float) -> str:
    return ngettext("%(num)s point", "%(num)s points", int(points))


def _concession(explained: Explanation, draw: Draw) -> str:
    """Answers the first question that a player asks of a card that passes points up."""
    best, rival = explained.choices[0], explained.choices[explained.rival or 0]
    if isinstance(best, CardFigures) and isinstance(rival, CardFigures) and rival.points > best.points:
        return _(
            "The %(card)s scores %(points)s now, but costs more later.",
            card=draw(rival.cards),
            points=points_text(rival.points),
        )
    return ""


def _kind(position: Position, reason: Reason) -> str:
    return ("own_crib" if position.dealer else "their_crib") if reason.part == "crib" else reason.part


def _figures(position: Position, reason: Reason, best: str, rival: str) -> str:
    kind = _kind(position, reason)
    if kind == "wins_now":
        return _(
            "The %(best)s scores %(points)s, and wins the game at once.",
            best=best,
            points=points_text(reason.best),
        )
    if kind == "now":
        one, other = points_text(reason.best), points_text(reason.rival)
        return _(
            "The %(best)s scores %(one)s now, against %(other)s for the %(rival)s.",
            best=best,
            rival=rival,
            one=one,
            other=other,
        )
    if reason.at_least is None and kind in _MEANS:
        return _(
            _MEANS[kind],
            best=best,
            rival=rival,
            one=_decimal(reason.best, 1),
            other=_decimal(reason.rival, 1),
        )
    one, other, points = percent(reason.best, 0), percent(reason.rival, 0), points_text(reason.at_least or 0)
    return _(_CHANCES[kind], best=best, rival=rival, one=one, other=other, points=points)


def _line(reason: Reason, best: str, rival: str, draw: Draw) -> str:
    if not (line := reason.line):
        return ""
    reply = draw((line.reply,))
    if reason.part in ("reply", "reply_wins"):
        return _(
            "On the %(card)s, their %(reply)s would score %(points)s.",
            card=rival,
            reply=reply,
            points=points_text(line.given),
        )
    assert line.answer, "an answer is the reason only where it scores"
    return _(
        "If they play the %(reply)s on the %(card)s, your %(answer)s scores %(points)s.",
        reply=reply,
        card=best,
        answer=draw((line.answer,)),
        points=points_text(line.taken),
    )


def _decimal(number: float, digits: int) -> str:
    from babel.numbers import format_decimal  # kept off the start-up path

    return format_decimal(round(number, digits) + 0.0, "0." + "0" * digits if digits else "0", spoken())
