"""What the table page shows while the camera enters the cards: its question, or the cards in this count."""

from typing import NamedTuple

from cribpi.camera.moves import Answer, Question
from cribpi.rules import play
from cribpi.rules.cards import Cards
from cribpi.table import camera_words
from cribpi.table.modes.camera import CameraMode
from cribpi_web.table_page.view import View

MOST_CARDS_SHOWN = 6


class CameraPanel(NamedTuple):
    """It takes the place of a pad, and has a key that brings the pad back."""

    question: str
    answers: list[tuple[Answer, str]]
    pile: Cards
    has_undo: bool


def needed_question(view: View) -> Question | None:
    """Returns the question that the camera cannot go on without."""
    question = _question(view)
    return question if question and question.is_needed else None


def request_text(view: View) -> str:
    """Returns what the camera asks the players to do, where that has no answers to choose from."""
    question = _question(view)
    return camera_words.question_text(question, view.players) if question and not question.answers else ""


def camera_panel(view: View) -> CameraPanel | None:
    if not isinstance(view.now.mode, CameraMode):
        return None
    question, has_undo = needed_question(view), view.own_seat is None
    if question and question.answers:
        answers = [
            (each, camera_words.answer_text(question, each, view.players)) for each in question.answers
        ]
        return CameraPanel(camera_words.question_text(question, view.players), answers, (), has_undo)
    needs_a_key = view.by_number or play.go_would_win(view.game) or (question and question.kind == "missed")
    if needs_a_key or not view.has_pad:
        return None
    return CameraPanel("", [], view.game.deal.pile[-MOST_CARDS_SHOWN:], has_undo)


def _question(view: View) -> Question | None:
    mode = view.now.mode
    return mode.question if isinstance(mode, CameraMode) and view.viewer.plays else None
