"""The coach's grades and reasons, in a player's words."""

from collections.abc import Sequence

from cribpi.player.grading import Grade, given_up
from cribpi.player.position import follow
from cribpi.player.reasons import Kind, Reason
from cribpi.rules.cards import Cards
from cribpi.words.language import N_, _, listed, ngettext, spoken
from cribpi.words.names import cards_text

LUCKY_POINTS = 6
BETTER_BY = 0.02  # of a game

_REASONS: dict[Kind, str] = {
    "goes_out": N_("The %(better)s wins the game at once."),
    "scores": N_("The %(better)s scores %(gain)s at once, against %(other)s for the %(worse)s."),
    "safer": N_(
        "Of the unseen cards, %(other)s score on the %(worse)s, and only %(gain)s on the %(better)s."
    ),
    "trap": N_("If the %(better)s draws the %(reply)s for %(other)s, the %(answer)s scores %(gain)s back."),
    "likelier_go": N_(
        "The %(better)s takes the count to %(gain)s, where fewer cards fit, so a go is more likely."
    ),
    "keeps_pair": N_("It keeps the %(worse)s with its pair, to answer a pair with three of a kind."),
    "keeps_low": N_("It keeps the %(worse)s back, and a low card is more likely to fit near 31."),
    "looks_ahead": N_(
        "The %(better)s does better in the rest of the play, over all the hands that it may meet."
    ),
    "sure_points": N_("It keeps %(gain)s points whatever is cut, with only %(other)s to go."),
    "hand": N_("The hand is then worth %(gain)s on average, against %(other)s."),
    "own_crib": N_("The crib is then worth %(gain)s on average, against %(other)s."),
    "their_crib": N_("It gives the other player’s crib %(gain)s on average, against %(other)s."),
    "the_score": N_(
        "It gains little or nothing on average, but at this score, and with the play, it wins more often."
    ),
}


def reason_text(reason: Reason, better: Cards, worse: Cards) -> str:
    if reason.kind == "safer" and len(reason.on_better) < len(reason.on_worse):
        return f"{_open_to(worse, reason.on_worse)} {_open_to(better, reason.on_better)}"
    return _(
        _REASONS[reason.kind],
        better=cards_text(better),
        worse=cards_text(worse),
        gain=_figure(reason.better),
        other=_figure(reason.worse),
        reply=cards_text(reason.on_better[:1]),
        answer=cards_text(reason.on_better[1:]),
    )


def where(grade: Grade, players: Sequence[str]) -> str:
    position, name = grade.position, players[grade.seat]
    if position.is_a_throw:
        owner = name if position.dealer else players[1 - grade.seat]
        what = _("%(name)s’s throw, with %(dealer)s dealing", name=name, dealer=owner)
    elif laid := follow(position).laid(position):
        what = _("%(name)s’s card after %(cards)s", name=name, cards=cards_text(laid))
    else:
        what = _("%(name)s’s lead", name=name)
    scores = "\u2060–\u2060".join(map(str, position.scores))
    return _("Deal %(number)s, %(what)s, at %(scores)s", number=grade.deal, what=what, scores=scores)


def advice(grade: Grade) -> str:
    better, worse = cards_text(grade.better), cards_text(grade.chosen)
    if grade.position.is_a_throw:
        return _("Throw %(better)s, not %(worse)s", better=better, worse=worse)
    return _("The %(better)s was better than the %(worse)s", better=better, worse=worse)


def cost(grade: Grade) -> str:
    games = max(round(100 * grade.cost), 1)
    return ngettext(
        "Missing it cost about %(num)s game in 100.", "Missing it cost about %(num)s games in 100.", games
    )


def skill_and_luck(grades: Sequence[Grade], luck: float, players: Sequence[str]) -> str:
    """`luck` is seat 0's, in points."""
    lost = [(each.throws or 0) + (each.cards or 0) for each in (given_up(grades, seat) for seat in (0, 1))]
    cards, choices = _("The cards were even"), _("both chose equally well")
    if abs(luck) >= LUCKY_POINTS:
        cards = _("The cards favoured %(name)s", name=players[luck < 0])
    if abs(lost[0] - lost[1]) >= BETTER_BY:
        choices = _("%(name)s chose better", name=players[lost[1] < lost[0]])
    return f"{cards}; {choices}."


def _open_to(played: Cards, replies: Cards) -> str:
    card = cards_text(played)
    if not replies:
        return _("No card scores on the %(card)s.", card=card)
    tens = [each for each in replies if each.value == 10]
    names = [cards_text((each,)) for each in replies if len(tens) < 4 or each not in tens]
    names += [_("ten-card")] * (len(tens) == 4)
    return _("On the %(card)s, any %(ranks)s would score.", card=card, ranks=listed(names, "or"))


def _figure(number: float) -> str:
    if isinstance(number, int):
        return str(number)
    from babel.numbers import format_decimal  # kept off the start-up path

    return format_decimal(number, "0.0", spoken())
