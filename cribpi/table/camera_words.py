"""The camera's questions, answers and reasons, in the table's words."""

from collections.abc import Sequence

from cribpi.camera.moves import Answer, Question, RevisionReason
from cribpi.rules import actions as do
from cribpi.words.language import _
from cribpi.words.names import card_text, describe


def reason_text(reason: RevisionReason, players: Sequence[str]) -> str:
    old, new = _card(reason.old), _card(reason.new)
    match reason.kind:
        case "taken_back":
            return _("%(name)s took back the %(card)s", name=_name(reason.old, players), card=old)
        case "missed":
            return _("I had missed the %(card)s", card=new)
        case "misread":
            return _("The %(wrong)s was the %(card)s", wrong=old, card=new)
        case "not_played" if isinstance(reason.old, do.Starter):
            return _("The %(card)s was not the starter", card=old)
        case "not_played":
            return _("The %(card)s does not count", card=old)
        case "dealer":
            return _("%(name)s deals", name=_name(reason.new, players))
    return _("I had the cards in the wrong order")


def question_text(question: Question, players: Sequence[str]) -> str:
    about = question.about
    match question.kind:
        case "cleared":
            return _("The table was cleared. Did the %(card)s begin a new deal?", card=_card(about))
        case "opening":
            return _("The %(card)s was out already. Is it this deal’s starter?", card=_card(about))
        case "gathering":
            return _("Gather the last game’s cards first.")
        case "unsure":
            return _("I am not sure of the last cards. Play on: the show will settle them.")
        case "setting_up":
            return _("The camera’s set-up page is open, so cards do not count.")
        case "slip":
            return _("Was the %(card)s tapped by mistake?", card=_card(about))
        case "missed" if isinstance(about, do.Starter):
            return _("I missed the starter. Tap it.")
        case "missed" if isinstance(about, do.CribCard):
            return _("I missed a card in the show. Tap it.")
        case "missed" if question.is_needed:
            return _("I missed a card of %(name)s’s. Tap it.", name=_name(about, players))
        case "missed":
            return _("I missed a card of %(name)s’s. Play on.", name=_name(about, players))
        case "which" if isinstance(about, do.Starter):
            return _("Which card was led?")
        case "which" if about:
            return _("Which card came after the %(card)s?", card=_card(about))
    return _("Which is right?")


def answer_text(question: Question, answer: Answer, players: Sequence[str]) -> str:
    if answer.says:
        return describe(answer.says, players)
    if question.kind == "slip":
        return _("Yes, take it out")
    if question.kind == "opening":
        return _("No, it does not count")
    return _("Same deal") if question.kind == "cleared" else _("No such card")


def _card(action: do.GameAction | None) -> str:
    return card_text(action.card) if isinstance(action, do.CardAction) else ""


def _name(action: do.GameAction | None, players: Sequence[str]) -> str:
    return players[getattr(action, "seat", 0)]
