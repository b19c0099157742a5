"""What the table page shows to somebody who is playing the board. None of it is a card that they may not see."""

from typing import NamedTuple

from cribpi.player.position import without
from cribpi.player.seats import can_play
from cribpi.rules.cards import Card, Cards, count_of
from cribpi.rules.deals import PlayedDeal
from cribpi.rules.setup import BOARD, PERSON
from cribpi.rules.throws import throw_fits
from cribpi.storage.matches import StoredMatch
from cribpi.table import against
from cribpi.table.coach_words import reason_text
from cribpi.table.snapshot import Snapshot
from cribpi.words.language import _
from cribpi.words.names import cards_text
from cribpi_web.table_page.keys import Key, Open, undo_key


class Thirteen(NamedTuple):
    """All the cards of a deal that is over."""

    hands: tuple[Cards, Cards]
    thrown: Cards
    starter: Card


def thirteen(stored: StoredMatch, game: int, deal: PlayedDeal) -> Thirteen | None:
    """None for a deal that was dealt on another board and is not complete."""
    cards = deal.cards
    if own := against.thrown_in(stored, game, cards):
        hands, starter = against.dealt_in(stored, game, deal.number)
        return Thirteen(hands, (*own, *cards.crib), starter)
    throw = next(
        (each for each in stored.throws if (each.game, each.deal, each.seat) == (game, deal.number, PERSON)),
        None,
    )
    if throw and cards.starter and throw_fits(deal.before.setup, cards, throw.cards):
        theirs = without(cards.crib, throw.cards)
        return Thirteen(
            ((*cards.hands[PERSON], *throw.cards), (*cards.hands[BOARD], *theirs)), cards.crib, cards.starter
        )
    return None


class Solo:
    def __init__(self, now: Snapshot, stored: StoredMatch) -> None:
        self._now, self._stored, self._game = now, stored, stored.history.match.game
        self.own, self.hinted = against.own_cards(stored), now.hint.cards if now.hint else ()
        self.is_to_choose = against.own_position(stored) is not None
        self.is_rated = stored.history.match.number not in stored.left_out
        self.can_undo = against.last_choice(stored) is not None

    @property
    def pile(self) -> Cards:
        """A count that has ended stays in view until the next lead."""
        return self._game.deal.pile or self._game.deal.last_pile

    @property
    def count(self) -> int:
        return count_of(self.pile)

    @property
    def backs(self) -> int:
        deal = self._game.deal
        return self._game.hand_size(BOARD) - len(deal.hands[BOARD]) + 2 * (not deal.starter)

    def fits(self, card: Card) -> bool:
        return can_play(self._game, (card,))

    @property
    def prompt(self) -> str:
        game, hint = self._game, self._now.hint
        if hint:
            cards = cards_text(hint.cards)
            words = (
                _("Throw %(cards)s.", cards=cards)
                if game.phase == "starter"
                else _("Play the %(card)s.", card=cards)
            )
            if not hint.reason:
                return words
            if game.phase == "starter":
                words = _("Throw %(better)s, not %(worse)s", better=cards, worse=cards_text(hint.rival)) + "."
            return f"{words} {reason_text(hint.reason, hint.cards, hint.rival)}"
        if game.phase == "starter":
            if game.deal.dealer == PERSON:
                return _("Choose two cards for your crib.")
            return _("Choose two cards for the board’s crib.")
        if not self.is_to_choose:
            return ""
        return _("Your card") if game.deal.pile else _("Your lead")

    @property
    def undo_key(self) -> Key:
        return undo_key()._replace(action=Open("unrate")) if self.is_rated else undo_key()
