"""What the study page shows of a position and of its explanation."""

from typing import NamedTuple

from cribpi.player.grading import SMALL
from cribpi.player.position import Position, follow
from cribpi.player.ranks import ranks_of
from cribpi.player.reasons import CardFigures, Explanation, ThrowFigures
from cribpi.rules.cards import Card, Cards
from cribpi.rules.setup import HIGHEST_TARGET
from cribpi.table import reason_words
from cribpi.table.reason_words import percent
from cribpi.words.language import _
from cribpi_web.drawing.inline_cards import marked
from cribpi_web.http.position_addresses import study_address

_LEADING_ROWS = 3
_OFTEN = 0.2  # the chance of the game ending before a count, from which that is worth saying


class StudyCard(NamedTuple):
    card: Card
    fits: bool
    is_raised: bool


class Situation(NamedTuple):
    position: Position
    summary: str
    pile: Cards
    earlier: Cards  # of counts that have ended
    running_count: int
    held: list[StudyCard]


class ChoiceRow(NamedTuple):
    figures: ThrowFigures | CardFigures
    link: str  # compares the best with this choice
    is_compared: bool


class ShownAnswer(NamedTuple):
    verdict: str
    headline: str
    reason: str
    notes: list[str]
    leading: list[ChoiceRow]
    rows: list[ChoiceRow]


def situation(position: Position, raised: Cards = ()) -> Situation:
    mine, theirs = position.scores
    summary = (
        _("You have %(mine)s, and the crib. They have %(theirs)s.", mine=mine, theirs=theirs)
        if position.dealer
        else _("You have %(mine)s. They have %(theirs)s, and the crib.", mine=mine, theirs=theirs)
    )
    if position.target != HIGHEST_TARGET:
        summary += " " + _("The game is to %(target)s.", target=position.target)
    house_rules = (
        (not position.flush, _("A flush does not count.")),
        (not position.nobs, _("His nob does not count.")),
        (position.stinkhole, _("The stinkhole rule is on.")),
    )
    summary = " ".join([summary, *(words for is_on, words in house_rules if is_on)])
    play = None if position.is_a_throw else follow(position)
    cards, pile = (play.held, play.laid(position)) if play else (position.hand, ())
    held = [
        StudyCard(card, not play or card in play.legal, raised.count(card) > cards[:place].count(card))
        for place, card in enumerate(cards)
    ]
    earlier = position.played[: len(position.played) - len(pile)]
    return Situation(position, summary, pile, earlier, play.pile.count if play else 0, held)


def answer(position: Position, explained: Explanation, chosen: Cards, **more: object) -> ShownAnswer:
    rival = None if explained.rival is None else explained.choices[explained.rival]
    # Throws of the same ranks are listed once, unless their suits matter.
    different = {
        (ranks_of(each.cards), round(each.chance, 3)): each
        for each in (*reversed(explained.choices), *filter(None, [rival]), explained.choices[0])
    }
    ranked = sorted(different.values(), key=explained.choices.index)
    rows = [
        ChoiceRow(each, study_address(position, each.cards, compare=True, **more), each is rival)
        for each in ranked
    ]
    return ShownAnswer(
        _verdict(explained, chosen),
        reason_words.headline(position, explained.reason),
        reason_words.reason_text(position, explained, marked),
        [*reason_words.inferences(position, marked), *_ending_notes(explained)],
        [
            row
            for place, row in enumerate(rows)
            if place < _LEADING_ROWS or row.is_compared or not position.is_a_throw
        ],
        rows,
    )


def _verdict(explained: Explanation, chosen: Cards) -> str:
    if not (made := explained.figures_of(chosen)):
        return ""
    if (cost := explained.choices[0].chance - made.chance) < SMALL:
        return _("%(cards)s is right.", cards=marked(chosen))
    return _("%(cards)s costs %(cost)s in the chance of winning.", cards=marked(chosen), cost=percent(cost))


def _ending_notes(explained: Explanation) -> list[str]:
    hand, crib = explained.ends_early or (0, 0)
    if hand >= _OFTEN:
        return [
            _(
                "The game ends before your hand is counted in about %(chance)s of deals.",
                chance=percent(hand, 0),
            )
        ]
    if crib >= _OFTEN:
        return [
            _(
                "The game ends before the crib is counted in about %(chance)s of deals.",
                chance=percent(crib, 0),
            )
        ]
    return []
