"""Explains a position, by comparing the best choice with the one that the player made or would most likely make."""

from collections.abc import Sequence

from cribpi.player import levels
from cribpi.player.card_reasons import card_reason, outlook
from cribpi.player.card_values import CardValues
from cribpi.player.position import Choice, Position
from cribpi.player.ranks import ranks_of
from cribpi.player.reasons import Explanation, are_the_same
from cribpi.player.tables import Tables
from cribpi.player.throw_reasons import chances_of_ending_early, throw_figures, throw_reason
from cribpi.rules.cards import Cards

_NO_GAP = 1e-5  # in the chance of winning


def explain(tables: Tables, position: Position, chosen: Cards = ()) -> Explanation:
    values = levels.values_of(tables, position)
    choices = values.choices()
    if isinstance(values, CardValues):
        odds = tables.habits.odds(values.play.pile, ranks_of(values.play.held))
        usual = sorted(
            values.play.legal, key=lambda each: (-values.play.pile[each.rank][0], -odds[each.rank])
        )
        rival = _rival(choices, [chosen, *((each,) for each in usual)])
        outlooks = [outlook(values, each) for each in choices]
        reason = None if rival is None else card_reason(values, outlooks[0], outlooks[rival])
        return Explanation([each.figures for each in outlooks], rival, reason)
    figures = [throw_figures(values, each) for each in choices]
    by_average = max(figures, key=lambda each: each.hand + (each.crib if position.dealer else -each.crib))
    unlike = (each.cards for each in choices if ranks_of(each.cards) != ranks_of(choices[0].cards))
    tempting = (
        cards
        for cards in (by_average.cards, levels.beginner(position))
        if ranks_of(cards) != ranks_of(choices[0].cards)
    )
    rival = _rival(choices, [chosen, *tempting, *unlike])
    reason = None if rival is None else throw_reason(values, position, choices[0], choices[rival])
    return Explanation(
        [*figures], rival, reason, chances_of_ending_early(tables, values, position, choices[0].cards)
    )


def _rival(choices: Sequence[Choice], likeliest_first: Sequence[Cards]) -> int | None:
    """Returns the place of the first of these that is worse than the best."""
    for cards in likeliest_first:
        for place, choice in enumerate(choices):
            if are_the_same(choice.cards, cards) and choices[0].chance - choice.chance > _NO_GAP:
                return place
    return None
