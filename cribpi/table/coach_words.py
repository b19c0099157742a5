"""The coach's grades, in a player's words."""

from collections.abc import Sequence

from cribpi.player.grading import Grade, given_up
from cribpi.player.position import follow
from cribpi.table.reason_words import Draw, percent
from cribpi.words.language import _
from cribpi.words.names import cards_text

LUCKY_POINTS = 6
BETTER_BY = 0.02  # of a game


def where(grade: Grade, players: Sequence[str]) -> str:
    position, name = grade.position, players[grade.seat]
    if position.is_a_throw:
        owner = name if position.dealer else players[1 - grade.seat]
        what = _("%(name)s’s throw, with %(dealer)s dealing", name=name, dealer=owner)
    elif laid := follow(position).laid(position):
        what = _("%(name)s’s card after %(cards)s", name=name, cards=cards_text(laid))
    else:
        what = _("%(name)s’s lead", name=name)
    # The scores are given in the order of the seats.
    scores = "\u2060–\u2060".join(map(str, position.scores[:: -1 if grade.seat else 1]))
    return _("Deal %(number)s, %(what)s, at %(scores)s", number=grade.deal, what=what, scores=scores)


def skill_and_luck(grades: Sequence[Grade], luck: float, players: Sequence[str]) -> str:
    """Says who played better, and whom the cards favoured. `luck` is seat 0's, in points."""
    lost = [(each.throws or 0) + (each.cards or 0) for each in (given_up(grades, seat) for seat in (0, 1))]
    cards, choices = _("The cards were even"), _("both chose equally well")
    if abs(luck) >= LUCKY_POINTS:
        cards = _("The cards favoured %(name)s", name=players[luck < 0])
    if abs(lost[0] - lost[1]) >= BETTER_BY:
        choices = _("%(name)s chose better", name=players[lost[1] < lost[0]])
    return f"{cards}; {choices}."


def cost(grade: Grade, draw: Draw = cards_text) -> str:
    cards, cost = draw(grade.chosen), percent(grade.cost)
    if grade.position.is_a_throw:
        return _("Throwing %(cards)s cost %(cost)s in the chance of winning.", cards=cards, cost=cost)
    return _("Playing the %(card)s cost %(cost)s in the chance of winning.", card=cards, cost=cost)
