"""One player's turn in a `play` line: a go, or cards with or without the running count."""

import re
from collections.abc import Sequence

from cribpi.notation.error_codes import CARD_OR_COUNT, RUNNING_COUNT
from cribpi.notation.line import TextLine
from cribpi.rules import actions as do
from cribpi.rules import engine, play
from cribpi.rules.card_parser import read_card, read_cards
from cribpi.rules.game import Game
from cribpi.rules.refusals import Refusal, Unreadable

# A number at the end. It is marked as the count by brackets, by "=" or "for", or by being more than any card.
# In brackets, its points may follow it, as in (15-2).
_LAST_NUMBER = re.compile(
    r"(.+?)(?:\s*(\(|\[|=|\bfor\b)\s*|\s+)([0-9]{1,2})(?:\s*(?:[-–]|for)\s*[0-9]{1,2}(?=\s*[)\]]))?\s*[)\]]?",
    re.IGNORECASE,
)


def read_turn(part: TextLine, players: Sequence[str], game: Game | None = None) -> list[do.GameAction]:
    """Reads one player's turn. With the `game` so far, a running count is checked."""
    if len(part.words) == 1 and part.take("go"):
        return [do.Go()]
    seat = part.seat(players)
    if part.take("go"):
        part.end()
        return [do.Pass(seat)]
    if part.take_last("out of turn"):
        return [do.Play(seat, part.cards(1)[0], out_of_turn=True)]
    text = part.text
    if game and (found := _LAST_NUMBER.fullmatch(text)):
        cards: list[do.GameAction] = [do.Play(seat, card) for card in read_cards(found[1])]
        count, said = _count_after(game, cards), int(found[3])
        if found[2] or said > 10:
            if said != count:
                raise Unreadable(RUNNING_COUNT, said=said, count=count)
            return cards
        if said == count:
            if _count_after(game, [*cards, do.Play(seat, read_card(found[3]))], strict=False):
                raise Unreadable(CARD_OR_COUNT, text=found[3])
            return cards
    if re.fullmatch("[0-9]{2}", text) and text != "10":
        raise Unreadable("unknown_card", text=text)
    plays: list[do.GameAction] = [do.Play(seat, card) for card in part.cards()]
    return [*_short_hands(game, plays), *plays] if game else plays


def _count_after(game: Game, cards: Sequence[do.GameAction], strict: bool = True) -> int:
    """Returns the count that the last card made. Unless `strict`, it is 0 for cards that cannot be played."""
    try:
        for action in (*_short_hands(game, cards), *cards):
            game, _ = engine.apply(game, action)
    except Refusal:
        if strict:
            raise
        return 0
    return sum(card.value for card in game.deal.pile or game.deal.last_pile)


def _short_hands(game: Game, cards: Sequence[do.GameAction]) -> list[do.GameAction]:
    """Returns the short hand that a last card out of turn implies: the one player before it must have had a card too few."""
    if game.phase != "play" or game.deal.count >= play.FIRST_PASS or len(cards) != 1:
        return []
    [card], waiting = cards, play.waiting(game)
    left = [game.hand_size(seat) - len(game.deal.hands[seat]) for seat in waiting]
    is_skipped = isinstance(card, do.Play) and left == [1, 1] and card.seat == waiting[1]
    return [do.ShortHand(waiting[0])] if is_skipped else []
