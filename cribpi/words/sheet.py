"""The score sheet: every entry of a game, with what it pegged."""

from collections.abc import Iterator
from typing import NamedTuple

from cribpi.rules import actions as do
from cribpi.rules.cards import Card
from cribpi.rules.deals import PlayedDeal
from cribpi.rules.game import Counted
from cribpi.rules.steps import Step
from cribpi.words import calls
from cribpi.words.language import _, capitalised
from cribpi.words.names import cards_text, describe, players_of
from cribpi.words.news import step_call, why_not


class SheetLine(NamedTuple):
    step: Step
    what: str
    call: str
    gains: tuple[int, ...]  # by side
    scores: tuple[int, ...]


def deal_title(deal: PlayedDeal) -> str:
    if deal.may_span_deals:
        return _("Pegged as points")
    name = players_of(deal.before.setup)[deal.cards.dealer]
    return _("Deal %(number)s: %(name)s deals", number=deal.number, name=name)


def sheet_lines(deal: PlayedDeal, now: Counted | None) -> Iterator[SheetLine]:
    """Yields a deal's lines. `now` is the game's latest count, which stays unexplained while it is open to muggins."""
    for step in deal.steps:
        before, after = step.before.game, step.after.game
        what = describe(step.action, players_of(after.setup))
        gains = tuple(new - old for old, new in zip(before.scores, after.scores, strict=True))
        yield SheetLine(step, what, _call(step, what, now), gains, after.scores)


def _call(step: Step, what: str, now: Counted | None) -> str:
    counted = step.after.game.counted
    if isinstance(step.action, do.Show):
        hidden = not counted or (counted.open_to_muggins and counted is now)
        return capitalised(calls.call(counted.scores)) if counted and not hidden else ""
    said = step_call(step)
    if isinstance(step.action, do.Play):
        said = capitalised(said.removeprefix(players_of(step.after.setup)[step.action.seat] + ": "))
    return ". ".join(filter(None, ["" if said == what else said, why_not(step)]))


def short_lines(deal: PlayedDeal, now: Counted | None) -> list[SheetLine]:
    """Returns a deal's lines for a phone, where the cards of a hand or crib share one line with its count."""
    lines: list[SheetLine] = []
    cards: list[Card] = []
    for line in sheet_lines(deal, now):
        action = line.step.action
        if (
            cards
            and isinstance(action, do.HandCard | do.CribCard | do.Show)
            and _same_hand(lines[-1].step, line.step)
        ):
            lines.pop()
        else:
            cards = []
        if isinstance(action, do.HandCard | do.CribCard):
            cards.append(action.card)
            hand = do.ShowHand(action.seat) if isinstance(action, do.HandCard) else do.ShowCrib()
            line = line._replace(what=describe(hand, players_of(line.step.after.setup)), call="")
        if cards:
            line = line._replace(what=f"{line.what}: {cards_text(cards)}")
        elif isinstance(action, do.Play) and line.call[:1].isdigit():
            line = line._replace(call=_("Count %(call)s", call=line.call))
        lines.append(line)
    return lines


def _same_hand(one: Step, other: Step) -> bool:
    return getattr(one.action, "seat", None) == getattr(other.action, "seat", None)
