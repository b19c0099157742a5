"""The rulings that the table can make on a renege, each with what it would do to the scores."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules.draft_scoring import rescore
from cribpi.rules.refusals import Refusal
from cribpi.words.language import _, ngettext
from cribpi.words.news import outcome_text
from cribpi_web.table_page import edits
from cribpi_web.table_page.keys import Open
from cribpi_web.table_page.view import View


class Ruling(NamedTuple):
    label: str
    note: str  # with what it would do to the scores
    action: Struct


def on_a_renege(view: View) -> list[Ruling]:
    slip, steps = view.game.deal.reneges[0], view.history.deal_steps()
    passed = next(step for step in steps if step.after.game.deal.passed_at[slip.seat] == slip.count)
    go_back = _ruling(view, _("Go back"), _("Play on from the go."), do.Rewind(passed.entry))
    # After the win nothing can be pegged, and the card stands unless it is ruled out.
    if view.game.phase == "over":
        return [go_back, *_dead_card_rulings(view)]
    return [
        go_back,
        _ruling(view, _("Peg the penalty"), _("The card stands."), do.SettleRenege(penalty=True)),
        *_dead_card_rulings(view),
        _ruling(view, _("Let it stand"), "", do.SettleRenege(penalty=False)),
    ]


def _ruling(view: View, label: str, note: str, command: do.Command) -> Ruling:
    after = histories.apply(view.history, command).match.game
    return Ruling(label, f"{note} {outcome_text(view.game, after)}", command)


def _dead_card_rulings(view: View) -> Iterator[Ruling]:
    """Yields the possible rulings on a renege.

    One ruling covers every reneged card. If later entries would not fit or would be lost, it opens the editor.
    """
    if not (cards := len(_reneged_entries(view))):
        return
    note = ngettext("It counts only in the hand.", "They count only in the hand.", cards)
    labels = {
        "penalty": ngettext("The card is dead", "The cards are dead", cards),
        "plain": _("Dead, with no penalty"),
    }
    for ruling, label in labels.items():
        rescored = rescore(view.history, with_dead_cards(view, ruling == "penalty").draft)
        if rescored.command and not rescored.lost:
            yield _ruling(view, label, note, rescored.command)
        else:
            yield Ruling(label, note, Open(f"deal?dead={ruling}"))


def _reneged_entries(view: View) -> list[int]:
    """Returns the entries of the reneged cards that were played, as opposed to found in the show."""
    laid = (view.cards.hands[slip.seat][slip.place] for slip in view.game.deal.reneges)
    return [each.entry for each in laid if each in view.cards.played]


def with_dead_cards(view: View, penalty: bool) -> edits.EditorState:
    if not (entries := _reneged_entries(view)):
        raise Refusal("no_renege")
    editing = edits.begin_at(view.history, entries[0])
    ruling: do.GameActions = (do.SettleRenege(penalty),)
    for entry in reversed(entries):  # so that the earlier cards keep their positions
        at = edits.begin_at(view.history, entry).selected or 0
        editing, ruling = edits.edited(view.history, editing, edits.Edit(at, added=ruling, rule="dead")), ()
    return editing
