"""*Count it for me*: the cards of one hand in a deal by numbers. The page holds them, and only the total is entered."""

from typing import Annotated, NamedTuple

from markupsafe import Markup
from msgspec import Meta, Struct

from cribpi.board.colours import Colour
from cribpi.rules import show
from cribpi.rules.cards import Card, Cards, check_one_deck
from cribpi.rules.game import Counted
from cribpi.rules.refusals import Refusal
from cribpi.words.language import _
from cribpi.words.names import hand_title
from cribpi.words.problems import explain
from cribpi_web.table_page import pads
from cribpi_web.table_page.keys import Key, pad_html, rank_stages
from cribpi_web.table_page.view import View

_AHand = Annotated[Cards, Meta(max_length=5)]


class CardEdit(
    Struct, frozen=True, tag="edit", tag_field="type", omit_defaults=True, forbid_unknown_fields=True
):
    """Adds a card, or puts a photo's cards in place of all. With neither, it removes the last card."""

    card: Card | None = None
    cards: _AHand = ()


class CountRequest(Struct, forbid_unknown_fields=True):
    editing: _AHand = ()  # the cards so far, with the starter last
    edit: CardEdit | None = None


class AssistedCount(NamedTuple):
    title: str
    colour: Colour
    cards: Cards
    size: int  # with the starter
    prompt: str
    problem: str
    counted: Counted | None
    pad: Markup
    erase: Key
    takes_a_photo: bool


def assisted_count(view: View, hand: show.Due, asked: CountRequest, reads_photos: bool) -> AssistedCount:
    size, problem, counted = len(hand.cards) + hand.lacking + 1, "", None
    cards = _edited(asked)[:size]
    try:
        check_one_deck(cards)
    except Refusal as refusal:
        cards, problem = cards[:-1] if asked.edit and asked.edit.card else (), explain(refusal)
    erase = Key("⌫", CardEdit(), "quiet double", name=_("Remove the last card"), shortcut="backspace")
    if len(cards) == size:
        game = show.with_cards(view.game, cards[:-1], cards[-1])
        counted = show.preview(game)
        pad = pads.confirm_pad(game, counted.total, as_a_number=True)
    else:
        pad = pad_html("count-for-me", rank_stages(CardEdit, False, also=[erase], for_the_crib=True))
    prompt = (
        _("Now tap the starter.") if len(cards) == size - 1 else _("Tap the cards, and then the starter.")
    )
    title = hand_title(view.setup, hand.seat, hand.crib)
    return AssistedCount(
        title, view.colour_of(hand.seat), cards, size, prompt, problem, counted, pad, erase, reads_photos
    )


def _edited(asked: CountRequest) -> Cards:
    if not (edit := asked.edit):
        return asked.editing
    return (*asked.editing, edit.card) if edit.card else edit.cards or asked.editing[:-1]
