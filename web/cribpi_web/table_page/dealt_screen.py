"""What the table page shows to somebody who is playing the board. None of it is a card that they may not see."""

from typing import NamedTuple

from msgspec import Struct

from cribpi.player.position import without
from cribpi.player.seats import can_play
from cribpi.rules import actions as do
from cribpi.rules.cards import Card, Cards, count_of
from cribpi.rules.deals import PlayedDeal
from cribpi.rules.game import Game
from cribpi.rules.setup import BOARD, PERSON
from cribpi.rules.throws import throw_fits
from cribpi.storage.matches import StoredMatch
from cribpi.table import dealt_game
from cribpi.table.first_game import is_a_first_game
from cribpi.table.modes.dealt import DealtMode
from cribpi.table.reason_words import headline
from cribpi.table.submissions import Hint
from cribpi.words.language import _
from cribpi.words.names import hand_title
from cribpi_web.drawing.inline_cards import marked
from cribpi_web.http.position_addresses import study_address
from cribpi_web.table_page import pieces
from cribpi_web.table_page.keys import Key, Open, undo_key
from cribpi_web.table_page.lessons import scores_of
from cribpi_web.table_page.pieces import ShownPlayer, SideScore, SmallBoard, Tools
from cribpi_web.table_page.view import View


class DealCards(NamedTuple):
    """All the cards of a deal that is over."""

    hands: tuple[Cards, Cards]
    thrown: Cards
    starter: Card


def thirteen(stored: StoredMatch, game: int, deal: PlayedDeal) -> DealCards | None:
    """Returns all of a deal's cards, or None for one that was dealt on another board and is not complete."""
    cards = deal.cards
    if own := dealt_game.thrown_in(stored, game, cards):
        hands, starter = dealt_game.dealt_in(stored, game, deal.number)
        return DealCards(hands, (*own, *cards.crib), starter)
    throw = next(
        (each for each in stored.throws if (each.game, each.deal, each.seat) == (game, deal.number, PERSON)),
        None,
    )
    if throw and cards.starter and throw_fits(deal.before.setup, cards, throw.cards):
        theirs = without(cards.crib, throw.cards)
        return DealCards(
            ((*cards.hands[PERSON], *throw.cards), (*cards.hands[BOARD], *theirs)), cards.crib, cards.starter
        )
    return None


class HeldCard(NamedTuple):
    card: Card
    is_hinted: bool
    is_played: bool
    fits: bool
    action: Struct


class DealtScreen(NamedTuple):
    sides: list[tuple[SideScore, ShownPlayer]]  # the person's, then the board's
    board: SmallBoard
    tools: Tools
    backs: int  # the cards that the board holds
    starter: Card | None
    crib: Cards | None  # while it is being turned up
    pile: list[tuple[Card, int]]  # each with its seat
    running_count: int
    has_count_ended: bool
    call: str
    prompt: str
    study: str  # the address at which a hint is explained
    go: Key | None
    held: list[HeldCard]
    throw_label: str  # while two cards are to be chosen for the crib
    step: str
    offers_last_deal: bool
    is_to_choose: bool
    undo: Key | None
    hint_revision: int | None  # None while a hint would first have to ask about leaving the game unrated
    template: str = "dealt"


def dealt_screen(view: View, mode: DealtMode) -> DealtScreen:
    game, deal, stored = view.game, view.game.deal, view.stored
    own, is_to_choose = dealt_game.own_cards(stored), dealt_game.own_position(stored) is not None
    is_throwing, shows_last_card = game.phase == "starter", mode.shows_last_card(stored)
    is_turning_the_crib = bool(view.due and view.due.crib) and not shows_last_card
    pile = deal.pile or deal.last_pile  # a count that has ended stays in view until the next lead
    has_count_ended = not deal.pile and not shows_last_card
    hinted, is_learning = mode.hint.explanation.choices[0].cards if mode.hint else (), is_a_first_game(stored)
    hint = None if is_learning else mode.hint  # a learner's is part of the lesson
    throw_label = _("Throw to your crib") if deal.dealer == PERSON else _("Throw to the board’s crib")
    return DealtScreen(
        [(pieces.side_score(view, seat), pieces.player(view, seat)) for seat in (PERSON, BOARD)],
        pieces.small_board(view),
        pieces.tools(view),
        backs=game.hand_size(BOARD) - len(deal.hands[BOARD]) + 2 * (not deal.starter),
        starter=deal.starter,
        crib=deal.crib if is_turning_the_crib else None,
        pile=[(card, BOARD if card in deal.hands[BOARD] else PERSON) for card in pile],
        running_count=0 if has_count_ended else count_of(pile),
        has_count_ended=has_count_ended,
        call=hand_title(game.setup, deal.dealer, True) if is_turning_the_crib else view.news.beside_the_count,
        prompt=_hint_text(hint) if hint else _prompt(game, is_to_choose),
        study=study_address(hint.position) if hint else "",
        go=Key(_("Go"), do.Pass(PERSON), "urgent", once=True, shortcut="g")
        if dealt_game.must_say_go(stored)
        else None,
        held=[
            HeldCard(
                card,
                card in hinted,
                card not in own.held,
                can_play(game, (card,)),
                _action_for(game, card, is_learning),
            )
            for card in (own.kept if own.thrown or is_throwing else ())
        ],
        throw_label=throw_label if is_throwing else "",
        step=view.step,
        offers_last_deal=is_throwing and deal.number > 1,
        is_to_choose=is_to_choose,
        undo=undo_key_against_the_board(stored),
        hint_revision=None if is_rated(stored) else view.now.revision,
    )


def is_rated(stored: StoredMatch) -> bool:
    return stored.history.match.number not in stored.left_out


def undo_key_against_the_board(stored: StoredMatch) -> Key | None:
    if dealt_game.last_choice(stored) is None:
        return None
    return undo_key()._replace(action=Open("unrate")) if is_rated(stored) else undo_key()


def _action_for(game: Game, card: Card, is_learning: bool) -> Struct:
    """Returns what tapping a card does. A learner says what a card scores before it is pegged."""
    return (
        Open(f"card-points?card={card}") if is_learning and scores_of(game, card) else do.Play(PERSON, card)
    )


def _hint_text(hint: Hint) -> str:
    cards, reason = marked(hint.explanation.choices[0].cards), hint.explanation.reason
    words = (
        _("Throw %(cards)s.", cards=cards)
        if hint.position.is_a_throw
        else _("Play the %(card)s.", card=cards)
    )
    return f"{words} {headline(hint.position, reason)}." if reason else words


def _prompt(game: Game, is_to_choose: bool) -> str:
    if game.phase == "starter":
        if game.deal.dealer == PERSON:
            return _("Choose two cards for your crib.")
        return _("Choose two cards for the board’s crib.")
    if not is_to_choose:
        return ""
    return _("Your card") if game.deal.pile else _("Your lead")
