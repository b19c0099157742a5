"""A deal that is being edited, as the page holds it, and what each edit makes of it."""

from typing import Literal

from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules import draft as drafts
from cribpi.rules.dealer_change import names_a_player
from cribpi.rules.deals import game_and_deal
from cribpi.rules.draft import Draft
from cribpi.rules.history import History


class Edit(Struct, frozen=True, tag="edit", tag_field="type", omit_defaults=True, forbid_unknown_fields=True):
    """Replaces some of the draft's actions, or its dealer, and says what is selected afterwards."""

    at: int = 0
    removed: int = 0
    added: do.GameActions = ()
    dealer: int | None = None
    cards_move: bool | None = None  # round with that dealer; None leaves it to what is known of them
    rule: Literal["dead", "by_turn"] | None = None  # for the card `at`
    selected: int | None = None
    adding: bool = False  # the selection is the gap before that action


class EditorState(Struct, frozen=True, forbid_unknown_fields=True):
    draft: Draft
    basis: Draft  # the deal as it was entered, to notice another phone changing it
    selected: int | None = None
    adding: bool = False


def begin(history: History, game: int, deal: int) -> EditorState:
    draft, _ = drafts.open_draft(history, game, deal)
    return EditorState(draft, draft)


def begin_at(history: History, entry: int) -> EditorState:
    draft, positions = drafts.open_draft(history, *game_and_deal(history.played[history.index_of(entry)]))
    return EditorState(draft, draft, positions.get(entry))


def edited(history: History, editing: EditorState, edit: Edit) -> EditorState:
    draft, basis, setup = editing.draft, editing.basis, history.match.setup
    if edit.dealer is not None:
        setup.check_seat(edit.dealer)
        cards_move = not names_a_player(basis.actions) if edit.cards_move is None else edit.cards_move
        draft = drafts.with_dealer(setup, draft, edit.dealer, edit.dealer - basis.dealer if cards_move else 0)
    elif edit.rule == "dead":
        draft = drafts.with_dead_card(history, draft, edit.at, edit.added)
    elif edit.rule == "by_turn":
        draft = drafts.by_turn_from(history, draft, edit.at)
    elif edit.removed or edit.added:
        draft = drafts.changed(history, draft, edit.at, edit.removed, edit.added)
    return EditorState(draft, basis, edit.selected, edit.adding)
